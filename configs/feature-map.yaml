# The kernel (x·x')² is the dot product of z = (x₁², x₂², √2 x₁x₂). The support vectors here are
# on the axes or mirror each other, so the last coordinate gets no weight: the kernel machine on the left
# and the linear machine on the right are the same classifier, with the same margin.
# The mirrored pair is one point in z, so the right panel counts one support vector fewer.
title: A feature map makes an ellipse straight
data:
  points: [
    [1.3, 0, -1], [0, -0.95, -1], [0.3, 0.2, -1], [-0.6, 0.45, -1], [-0.95, -0.2, -1], [0.7, -0.5, -1],
    [-0.2, 0.75, -1], [-0.45, -0.6, -1], [0.85, 0.35, -1], [-0.1, -0.3, -1], [0.5, 0.65, -1], [-1.1, 0.15, -1],
    [1.4, 1.05, 1], [-1.4, 1.05, 1], [2.15, 0.3, 1], [-2.05, -0.65, 1], [0.35, 1.65, 1], [-0.8, 1.55, 1],
    [1.05, -1.45, 1], [-0.2, -1.8, 1], [1.85, -0.9, 1], [-1.5, -1.35, 1], [-2.25, 0.5, 1], [1.2, 1.65, 1],
    [1.95, 1.15, 1], [0.7, -1.75, 1], [-1.8, 1.4, 1], [2.2, -0.75, 1]]
kernel: {type: polynomial, degree: 2, coef0: 0}
C: inf
figure:
  feature_map: [x1^2, x2^2]
