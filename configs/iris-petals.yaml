# Two of the four measurements of iris.yaml, so that the decision regions can be drawn.
title: Fisher's iris by its petals
data:
  file: iris.csv
  features: [petal length (cm), petal width (cm)]
kernel: {type: rbf, gamma: 0.5}
C: 1
