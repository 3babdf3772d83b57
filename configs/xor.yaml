# No line separates XOR; the kernel (x·x' + 1)² does, with g(x) = −x₁x₂.
title: XOR with a polynomial kernel
data:
  points: [[-1, -1, -1], [-1, 1, 1], [1, -1, 1], [1, 1, -1]]
kernel: {type: polynomial, degree: 2}
C: inf
figure:
  xlim: [-2, 2]
  ylim: [-2, 2]
  aspect: equal
published:
  source: Haykin, Neural Networks, the XOR example
  values:
    alpha: [1/8, 1/8, 1/8, 1/8]
