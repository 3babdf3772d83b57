"""Models fitted by scikit-learn, and wrong ones that are far enough from them to be told apart."""
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from scipy.spatial import KDTree
from sklearn import svm


@dataclass(frozen=True)
class Settings:
    task: str
    kernel: str
    C: float
    gamma: float
    degree: int
    nu: float
    scaled: bool


def random_settings(random, task, linear=False):
    kernels = ["rbf"] if task == "one class" else ["linear"] if linear else ["linear", "rbf", "rbf", "poly"]
    return Settings(task, str(random.choice(kernels)),
                    float(random.choice([10, 100] if linear else [0.3, 1, 1, 10, 50])),
                    float(random.choice([0.1, 0.5, 1, 2])), int(random.choice([2, 3])),
                    float(random.choice([0.1, 0.2, 0.4])), bool(random.random() < 0.4))


class Model:
    """A fitted model, seen as a function of the plot's two coordinates. Shift and level spoil it."""

    def __init__(self, settings, points, classes):
        s, self.settings, self.shift, self.level = settings, settings, np.zeros(2), 0.0
        x = points[:, :1] if s.task == "regression" else points
        self.mean, self.sd = (x.mean(0), x.std(0)) if s.scaled else (0 * x[0], 0 * x[0] + 1)
        kernel = dict(kernel=s.kernel, gamma=s.gamma, degree=s.degree, coef0=1, tol=1e-6, max_iter=500_000)
        if s.task == "regression":
            self.svm, classes = svm.SVR(C=s.C, epsilon=0.1, **kernel), points[:, 1]
        elif s.task == "one class":
            self.svm = svm.OneClassSVM(nu=s.nu, **kernel)
        else:
            self.svm = svm.SVC(C=s.C, **kernel)
        self.svm.fit((x - self.mean) / self.sd, classes)
        self.converged = self.svm.fit_status_ == 0

    def predict(self, points):
        return self.svm.predict((points[:, :len(self.mean)] - self.mean) / self.sd)

    def values(self, points):
        """The decision value; for three classes the class; for a regression the height above the curve."""
        points = points - self.shift
        if self.settings.task == "regression":
            across, where = np.unique(points[:, 0], return_inverse=True)
            return points[:, 1] - self.predict(across[:, None])[where] - self.level
        if self.settings.task == "three classes":
            return self.predict(points)
        return self.svm.decision_function((points - self.mean) / self.sd) - self.level

    def regions(self, points):
        values = self.values(points)
        return values if self.settings.task == "three classes" else (values > 0).astype(int)

    def spoilt(self, **change):
        model = object.__new__(Model)
        model.__dict__ = self.__dict__ | change
        return model

    def as_json(self):
        """The kernel expansion of each pair of classes, positive for the first of a pair of three."""
        s, fit = self.settings, self.svm
        machines = [dict(coefs=fit.dual_coef_[0].tolist(), b=fit.intercept_[0])]
        if s.task == "three classes":
            owner = np.repeat(range(3), fit.n_support_)
            machines = [dict(classes=[i, j], b=b, coefs=((owner == i) * fit.dual_coef_[j - 1]
                                                         + (owner == j) * fit.dual_coef_[i]).tolist())
                        for (i, j), b in zip(combinations(range(3), 2), fit.intercept_)]
        return dict(kernel=s.kernel, gamma=s.gamma, degree=s.degree, mean=self.mean.tolist(), sd=self.sd.tolist(),
                    vectors=fit.support_vectors_.tolist(), machines=machines, shift=self.shift.tolist(),
                    level=self.level)


def boundary(model, view, size):
    """Points of the model's boundary within the view, in pixels of a frame of the given size."""
    steps = np.linspace(0, 1, 160)
    share = np.stack(np.meshgrid(steps, steps), -1)
    regions = model.regions((view[0] + share * (view[1] - view[0])).reshape(-1, 2)).reshape(share.shape[:2])
    across, up = regions[:, 1:] != regions[:, :-1], regions[1:] != regions[:-1]
    return size * np.r_[(share[:, 1:] + share[:, :-1])[across], (share[1:] + share[:-1])[up]] / 2


def wrong_models(random, right, points, classes, view, size, apart):
    """Models that leave a fifth of the right boundary more than `apart` pixels away, by name.

    "settings" is the nearest such model among several with one setting changed.
    """
    drawn = boundary(right, view, size)

    def gap(model):
        ours = boundary(model, view, size)
        return np.quantile(KDTree(ours).query(drawn)[0], 0.8) if len(ours) and model.converged else 0

    s = right.settings
    changes = [dict(scaled=not s.scaled), dict(gamma=s.gamma * 3), dict(gamma=s.gamma / 3), dict(C=s.C / 10),
               dict(C=s.C / 300), dict(kernel="linear") if s.kernel != "linear" else dict(kernel="rbf")]
    others = [Model(replace(s, **change), points, classes) for change in changes[:3 if s.task == "one class" else 6]]
    far = [(pixels, model) for model in others if (pixels := gap(model)) > apart]
    wrong = {"settings": min(far, key=lambda pair: pair[0])[1]} if far else {}
    turn = random.uniform(0, 2 * np.pi)
    spoilt = {"shifted": right.spoilt(shift=1.6 * apart * np.array([np.cos(turn),
                                                                    np.sin(turn)]) * (view[1] - view[0]) / size)}
    if s.task == "two classes":
        spoilt["on the margin"] = right.spoilt(level=float(random.choice([-1, 1])))
    return wrong | {name: model for name, model in spoilt.items() if gap(model) > apart}
