title: The linear kernel on iris, by nested cross-validation
data: {file: iris.csv, scale: standard}
kernel: linear
cross_validation: {folds: 5, nested: 3, seed: 1}
sweep:
  C: {log10: [-1, 2]}
figure: none
