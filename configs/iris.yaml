# R. A. Fisher, "The use of multiple measurements in taxonomic problems" (1936), measured by
# Edgar Anderson. The file holds the values of R's datasets package.
title: Fisher's iris, three classes and four features
data:
  file: iris.csv
kernel: {type: rbf, gamma: 0.25}
C: 1
