# At most the share ν of the rows lies outside the region, and at least that share supports it.
title: A one-class SVM and its outliers
data:
  file: islands.csv
  label_column: none
model: one-class
kernel: {type: rbf, gamma: 0.4}
nu: 0.12
figure:
  extra:
    nu:
      title: ν sets the share of outliers
      panels: {nu: [0.05, 0.2, 0.5]}
      hide: [support_vectors]
