# K(x, x') = tanh(v x·x' + c), where v is gamma. Its matrix is not positive semidefinite,
# so the answer is a stationary point, not a proved optimum.
title: The sigmoid kernel tanh(γ x·x′ + coef0)
data:
  file: moons.txt
kernel: {type: sigmoid, gamma: 1, coef0: -2}
C: 10
