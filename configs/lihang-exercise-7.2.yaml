# The solution's whole numbers are exact, not rounded: hence tolerance 0.
title: Li Hang, exercise 7.2
data:
  points: [[1, 2, 1], [2, 3, 1], [3, 3, 1], [2, 1, -1], [3, 2, -1]]
C: inf
figure:
  aspect: equal
published:
  source: Datawhale's solutions to Li Hang, Statistical Learning Methods, exercise 7.2
  tolerance: 0
  values:
    w: [-1, 2]
    b: -2
