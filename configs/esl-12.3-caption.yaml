# The caption's setting gives the printed training error, but not the printed curve.
title: ESL figure 12.3, RBF, at the caption's C = 1
data:
  file: esl-mixture.csv
  url: https://raw.githubusercontent.com/empathy87/The-Elements-of-Statistical-Learning-Python-Notebooks/1e2db4997082d00435d8cd006be7b0bcff5f0b5f/data/mixture.txt
  sha256: c53b2d51b7f2d5b48ffe861eec99103392135588e67b4b1e8ca135ad15f83aa1
kernel: {type: rbf, gamma: 1}
C: 1
figure:
  xlim: [-2.7885, 4.4384]
  ylim: [-2.1941, 3.05]
published:
  source: Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, figure 12.3, bottom
  values:
    train_error_rate: 0.160
  image:
    file: esl-12.3-rbf.jpeg
    url: https://raw.githubusercontent.com/elliotchung/esl/bc00cd96aa5d313003e25960dad827024b39108c/figures/_page_443_Figure_5.jpeg
    sha256: 6f85d4927b7578681e3672b4cb24764a756438ab73ae9fe485985aeec9660ca3
    axes: [-2.7885, 4.4384, -2.1941, 3.05] # no ticks: the data's range plus 4% a side
    color: black
    known_mismatch: The caption says C = 1, but the curve is that of C = 2.
