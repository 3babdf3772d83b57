# The book works this example by hand, so its whole numbers are exact, not rounded: hence tolerance 0.
title: Li Hang, example 7.2
data:
  points: [[3, 3, 1], [4, 3, 1], [1, 1, -1]]
C: inf
figure:
  xlim: [-1, 6]
  ylim: [-0.5, 4.5]
  aspect: equal
published:
  source: Li Hang, Statistical Learning Methods, example 7.2
  tolerance: 0
  values:
    alpha: [1/4, 0, 1/4]
    w: [1/2, 1/2]
    b: -2
