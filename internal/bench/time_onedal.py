"""Times oneDAL's fit alone: python time_onedal.py FILE C GAMMA RUNS. Prints the median seconds and the objective."""
import statistics
import sys
import time

from sklearn.datasets import load_svmlight_file
from sklearn.metrics.pairwise import rbf_kernel
from sklearnex.svm import SVC

path, bound, gamma, runs = sys.argv[1], float(sys.argv[2]), float(sys.argv[3]), int(sys.argv[4])
x, y = load_svmlight_file(path)
x = x.toarray()
seconds = []
for _ in range(runs):
    start = time.perf_counter()
    model = SVC(C=bound, gamma=gamma, tol=1e-3, cache_size=2000).fit(x, y)
    seconds.append(time.perf_counter() - start)
beta = model.dual_coef_[0]
objective = beta @ rbf_kernel(model.support_vectors_, gamma=gamma) @ beta / 2 - abs(beta).sum()
print(statistics.median(seconds), objective)
