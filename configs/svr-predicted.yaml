# With four features there is no curve to draw, but each row's distance from the diagonal is its residual.
title: Predicted against actual yield
data:
  file: reactor.csv
  split: {test_fraction: 0.25, seed: 1}
  scale: standard
model: epsilon-svr
kernel: {type: rbf, gamma: 0.1}
C: 100
epsilon: 6
figure:
  extra:
    learning: {kind: learning-curve, score: rmse, title: More rows close the gap}
