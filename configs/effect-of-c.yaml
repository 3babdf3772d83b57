# A small C buys a wide margin with much slack; a large C narrows the margin to save slack.
title: The effect of C on margin and slack
data:
  file: mingled.txt
C: 1
figure:
  panels: {C: [0.05, 1, 100]}
  show: [slack]
