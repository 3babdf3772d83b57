# The largest public set of the benchmark: UCI Adult, in LIBSVM's encoding, 32,561 rows of 123 features.
title: Adult income (a9a), RBF kernel
data:
  file: a9a.svm
  url: https://raw.githubusercontent.com/dtera/fl_xgboost/0abd2e16afeea63f53ff249f4e0ad15a8e5d663c/data/a9a
  sha256: 7ba53cccb27e2e525f0fb173e1f446d49856e3fb007eb43be4ec6d0f5b3335ca
kernel: {type: rbf, gamma: 0.05}
C: 1
