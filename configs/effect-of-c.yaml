# A small C buys a wide margin with much slack; a large C narrows the margin to save slack.
title: The effect of C on margin and slack
data:
  points: [
    [0.6, 3.1, -1], [0.8, 1.2, -1], [1.0, 4.3, -1], [1.5, 2.3, -1], [1.9, 0.6, -1], [1.9, 3.4, -1],
    [2.5, 1.6, -1], [3.0, 0.5, -1], [3.9, 0.9, -1], [2.7, 2.5, -1], [2.8, 3.7, -1],
    [2.4, 5.3, 1], [3.6, 5.4, 1], [4.0, 4.1, 1], [4.8, 5.0, 1], [4.4, 3.0, 1], [5.4, 3.9, 1],
    [5.1, 1.9, 1], [5.9, 2.7, 1], [5.8, 5.2, 1], [4.0, 2.1, 1]]
C: 0.5 # for result.json; each panel has its own
figure:
  panels: {C: [0.05, 0.5, 100]}
  show: [slack]
