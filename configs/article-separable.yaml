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
published:
  source: An independent rendering by GNU Octave, not the article's own picture, which is lost
  image:
    file: article-separable.octave.png
    axes: [0, 7, 0, 7]
    color: blue
