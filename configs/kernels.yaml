title: Four kernels on the same data
data:
  file: moons.txt
C: 10
figure:
  hide: [support_vectors]
  panels:
    kernel:
      - linear
      - {type: polynomial, degree: 3}
      - {type: rbf, sigma: 1}
      - {type: sigmoid, gamma: 1, coef0: -2}
