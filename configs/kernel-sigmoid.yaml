# K(x, x') = tanh(v x·x' + c). Its matrix is not positive semidefinite,
# so the answer is a stationary point, not a proved optimum.
title: The sigmoid kernel tanh(v x·x′ + c)
data:
  file: moons.txt
kernel: {type: sigmoid, gamma: 0.5, coef0: -1}
C: 10
