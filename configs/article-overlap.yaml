# The article's second experiment on generated data, so that it runs with no download.
# data/generate makes overlap.txt from a seed; article-nonseparable.yaml uses the real data.
title: Linear SVM on a generated stand-in for testSet.txt
data:
  file: overlap.txt
  labels: {0: -1, 1: 1}
C: max_alpha
figure:
  style: article
  title: A generated stand-in for testSet.txt
  xlim: [-4, 4]
  ylim: [-4, 16]
  extra:
    points:
      style: article
      title: A generated stand-in for testSet.txt
      xlim: [-4, 4]
      ylim: [-4, 16]
      points_only: true
    annotated: {}
