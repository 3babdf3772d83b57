title: The RBF kernel on overlap, by nested cross-validation
data: {file: overlap.txt, scale: standard}
kernel: rbf
cross_validation: {folds: 5, nested: 3, seed: 1}
sweep:
  C: {log10: [-1, 2]}
  kernel.gamma: {log10: [-2, 1]}
figure: none
