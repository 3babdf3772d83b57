# The canonical form y(w·x + b) ≥ 1. The support vectors lie on g(x) = ±1 and alone fix the hyperplane.
title: The canonical margin and its support vectors
data:
  file: separable.txt
C: inf
figure:
  show: [margin_arrow, w]
