# K(x, x') = exp(−‖x − x'‖²/σ²): the denominator is σ², not the 2σ² of many texts.
title: The RBF kernel exp(−||x − x′||²/σ²)
data:
  file: moons.txt
kernel: {type: rbf, sigma: 1}
C: 10
figure:
  extra:
    widths:
      title: A narrow RBF kernel fits each point; a wide one is nearly linear
      panels: {kernel.sigma: [0.25, 1, 4]}
      hide: [support_vectors]
