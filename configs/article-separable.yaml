# The first experiment of the linear SVM article: three points, no upper bound on alpha.
title: Linear SVM on three separable points
data:
  points: [[3, 3, 1], [4, 3, 1], [1, 1, -1]]
C: max_alpha
figure:
  style: article
  xlim: [0, 7]
  ylim: [0, 7]
  boundary_xlim: [0, 4]
  extra:
    annotated:
      show: [margin_arrow, w]
      xlim: [-1, 6]
      ylim: [-0.5, 4.5]
