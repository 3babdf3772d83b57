# K(x, x') = (x·x' + 1)^q. Two hooked classes need at least a cubic.
title: The polynomial kernel (x·x′ + 1)³
data:
  file: moons.txt
kernel: {type: polynomial, degree: 3}
C: 10
