title: ESL figure 12.2, linear, C = 10000
data:
  file: esl-mixture.csv
  url: https://raw.githubusercontent.com/empathy87/The-Elements-of-Statistical-Learning-Python-Notebooks/1e2db4997082d00435d8cd006be7b0bcff5f0b5f/data/mixture.txt
  sha256: c53b2d51b7f2d5b48ffe861eec99103392135588e67b4b1e8ca135ad15f83aa1
C: 10000
figure:
  xlim: [-2.7885, 4.4384]
  ylim: [-2.1941, 3.05]
published:
  source: Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, figure 12.2, top
  values:
    train_error_rate: 0.270
  image:
    file: esl-12.2-linear.jpeg
    url: https://raw.githubusercontent.com/elliotchung/esl/bc00cd96aa5d313003e25960dad827024b39108c/figures/_page_440_Figure_2.jpeg
    sha256: f24b62d7ff21bcc70cf7241ab1e5eac21b4e2bdad3faf366a04a74f3fb473dd6
    axes: [-2.7885, 4.4384, -2.1941, 3.05] # no ticks: the data's range plus 4% a side
    color: black
