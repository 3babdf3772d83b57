title: The polynomial kernel on moons, by nested cross-validation
data: {file: moons.txt, scale: standard}
kernel: polynomial
cross_validation: {folds: 5, nested: 3, seed: 1}
sweep:
  C: {log10: [-1, 2]}
  kernel.degree: [2, 3]
figure: none
