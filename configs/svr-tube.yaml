# Rows inside the tube cost nothing, so only those on its edge or beyond it are support vectors.
title: Support vector regression and its ε-tube
data:
  file: wave.csv
model: epsilon-svr
kernel: {type: rbf, gamma: 0.3}
C: 10
epsilon: 0.2
figure:
  show: [slack]
  extra:
    widths:
      title: A wider tube needs fewer support vectors
      panels: {epsilon: [0.05, 0.2, 0.5]}
