# The second experiment of the linear SVM article. Its dual has no upper bound on alpha and is
# unbounded on this data, so max_alpha gives the limit of the soft margin as C grows.
# The data is from chapter 5 of Peter Harrington's Machine Learning in Action.
title: Linear SVM on overlapping classes (testSet.txt)
data:
  file: testSet.txt
  url: https://raw.githubusercontent.com/pbharrin/machinelearninginaction/6d71774805b945016a57df97c2f59d8cf2b4b1fd/Ch05/testSet.txt
  sha256: b5ea1d28596a36a05d1a63b54fcd5b843e22a5c68ff04ce1f35e2c4495bef466
  labels: {0: -1, 1: 1}
C: max_alpha
figure:
  style: article
  xlim: [-4, 4]
  ylim: [-4, 16]
  extra:
    points: {style: article, xlim: [-4, 4], ylim: [-4, 16], points_only: true}
    annotated: {}
published:
  source: An independent rendering by GNU Octave, not the article's own picture, which is lost
  image:
    file: article-nonseparable.octave.png
    axes: [-4, 4, -4, 16]
    color: blue
