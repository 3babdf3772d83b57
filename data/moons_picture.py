"""Draw moons.png, the picture on which the README and the tutorial try svmlab match.

It is made the way that most published ones are, by scikit-learn and matplotlib, and says nothing of its settings.
Run it from this folder.
"""
import matplotlib.pyplot as plt
import numpy as np
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

rows = np.loadtxt("moons.txt")
X, y = rows[:, :2], rows[:, 2]
model = make_pipeline(StandardScaler(), SVC(gamma=2, C=10)).fit(X, y)

figure, axes = plt.subplots(figsize=(5.6, 4), layout="constrained")
grid = dict(ax=axes, eps=0.4, grid_resolution=400, response_method="decision_function")
DecisionBoundaryDisplay.from_estimator(model, X, levels=[-99, 0, 99], colors=["#dbe7f3", "#fde6d0"], **grid)
DecisionBoundaryDisplay.from_estimator(model, X, plot_method="contour", levels=[0], colors="black", **grid)
for label, marker in (-1, "o"), (1, "^"):
    axes.scatter(*X[y == label].T, marker=marker, s=24)
axes.set(xlabel="$x_1$", ylabel="$x_2$", title="An SVM on two moons")
figure.savefig("moons.png", dpi=100, metadata={"Software": None})
