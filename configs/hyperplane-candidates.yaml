# Many lines separate these classes. The optimal one is farthest from the nearest points.
title: Many hyperplanes separate; one has the widest margin
data:
  file: separable.txt
C: inf
figure:
  show: [candidates]
  hide: [support_vectors]
