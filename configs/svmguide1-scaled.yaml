# The guide's second attempt: the same settings, with each feature scaled to [-1, 1].
title: svmguide1, scaled, with default settings
data:
  file: svmguide1
  url: https://raw.githubusercontent.com/nicolaspanel/node-svm/38f0718e25ecf449c9e0636de50c0a677ae84266/examples/datasets/svmguide1.ds
  sha256: 2b9ab55b6236f62cee6b7739b52f9e7cb033771f39b9c22c1f1790d80ef14d7f
  test:
    file: svmguide1.t
    url: https://raw.githubusercontent.com/nicolaspanel/node-svm/38f0718e25ecf449c9e0636de50c0a677ae84266/examples/datasets/svmguide1.t.ds
    sha256: f9c2fd4c725172aeb4476fc1e2327d537f7fbc2f53f49dfd073f80efbe1ba8f7
  scale: minmax
kernel: {type: rbf, gamma: 0.25}
C: 1
figure: none
published:
  source: Hsu, Chang and Lin, A Practical Guide to Support Vector Classification, as quoted by its readers
  values:
    # The exact optimum gives 96.125%, one test row of 4,000 fewer. The tolerance allows that one row and no more.
    test_accuracy: {value: 0.9615, tolerance: 0.0003}
