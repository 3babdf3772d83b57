# The grid search of Hsu, Chang and Lin's practical guide: 110 settings, 5 folds each.
title: svmguide1, the guide's grid search
data:
  file: svmguide1
  url: https://raw.githubusercontent.com/nicolaspanel/node-svm/38f0718e25ecf449c9e0636de50c0a677ae84266/examples/datasets/svmguide1.ds
  sha256: 2b9ab55b6236f62cee6b7739b52f9e7cb033771f39b9c22c1f1790d80ef14d7f
  test:
    file: svmguide1.t
    url: https://raw.githubusercontent.com/nicolaspanel/node-svm/38f0718e25ecf449c9e0636de50c0a677ae84266/examples/datasets/svmguide1.t.ds
    sha256: f9c2fd4c725172aeb4476fc1e2327d537f7fbc2f53f49dfd073f80efbe1ba8f7
  scale: minmax
kernel: {type: rbf, gamma: 2}
solver: {tolerance: 1e-3} # LIBSVM's default, which the guide used
cross_validation: {folds: 5, seed: 1}
sweep:
  C: {log2: [-5, 15], step: 2}
  kernel.gamma: {log2: [3, -15], step: 2}
