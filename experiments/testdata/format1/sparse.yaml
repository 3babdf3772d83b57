# Three unit vectors: each pair's g is 1 at one, −1 at the other and 0 at the third.
data: sparse.svm
kernel: {type: rbf, gamma: 1}
C: inf
figure: none
