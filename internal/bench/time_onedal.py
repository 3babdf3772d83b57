"""Times oneDAL's fit alone: python time_onedal.py FILE C GAMMA RUNS PATIENCE.

Prints the median seconds and the objective, summed over the pairs of classes.
"""
import itertools
import statistics
import sys
import time

import numpy as np
from sklearn.datasets import load_svmlight_file
from sklearn.metrics.pairwise import rbf_kernel
from sklearnex.svm import SVC

path = sys.argv[1]
bound, gamma, runs, patience = map(float, sys.argv[2:])
x, y = load_svmlight_file(path)
x = x.toarray()
seconds = []
while len(seconds) < runs and sum(seconds) < patience:
    start = time.perf_counter()
    model = SVC(C=bound, gamma=gamma, tol=1e-3, cache_size=2000).fit(x, y)
    seconds.append(time.perf_counter() - start)

# Against class b, the coefficients of class a < b are in row b - 1, and those of b in row a.
classes = np.searchsorted(model.classes_, y[model.support_])
objective = 0
for a, b in itertools.combinations(range(len(model.classes_)), 2):
    beta = np.where(classes == a, model.dual_coef_[b - 1], 0) + np.where(classes == b, model.dual_coef_[a], 0)
    vectors, beta = model.support_vectors_[beta != 0], beta[beta != 0]
    objective += beta @ rbf_kernel(vectors, gamma=gamma) @ beta / 2 - abs(beta).sum()
print(statistics.median(seconds), objective)
