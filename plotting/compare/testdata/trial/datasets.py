"""Random data of the kinds that books and courses plot."""
import numpy as np
from sklearn import datasets


def clusters(random, rows, classes):
    turn = random.uniform(0, 2 * np.pi) + 2 * np.pi * np.arange(classes) / classes
    centres = random.uniform(1.2, 2.6) * np.c_[np.cos(turn), np.sin(turn)]
    y = np.arange(rows) % classes
    return centres[y] + random.normal(size=(rows, 2)) @ (np.eye(2) + random.normal(0, 0.25, (2, 2))), y


def two_classes(random, rows):
    seed, kind = int(random.integers(1 << 30)), random.choice(["clusters", "clusters", "moons", "circles", "xor",
                                                               "even"])
    if kind == "clusters":
        return clusters(random, rows, 2)
    if kind == "moons":
        return datasets.make_moons(rows, noise=random.uniform(0.08, 0.3), random_state=seed)
    if kind == "circles":
        return datasets.make_circles(rows, noise=random.uniform(0.06, 0.2), factor=0.45, random_state=seed)
    if kind == "xor":
        x = random.normal(size=(rows, 2))
        return x, (x[:, 0] * x[:, 1] > 0).astype(int)
    x = random.uniform(-1, 1, (rows, 2))
    return x, (x[:, 1] + random.normal(0, 0.1, rows) > 0.5 * np.sin(random.uniform(1, 4) * x[:, 0])).astype(int)


def few_points(random):
    """A worked example: three to eight points, often whole numbers, that a line parts."""
    rows = int(random.integers(3, 9))
    if random.random() < 0.6:
        x = np.c_[np.divmod(random.choice(36, rows, replace=False), 6)].astype(float)
    else:
        x = random.uniform(0, 5, (rows, 2))
    along = x @ random.normal(size=2)
    return x, (along > np.median(along)).astype(int)


def lattice(random, classes):
    """Measurements to one decimal place, so that markers coincide and overlap."""
    if random.random() < 0.5:
        x, y = clusters(random, 50 * classes, classes)
        return np.round(4 + x * random.uniform(0.2, 0.6, 2), 1), y
    x, y = datasets.load_iris(return_X_y=True)
    kept = y != (-1 if classes == 3 else random.choice([0, 2]))
    return x[kept][:, np.sort(random.choice(4, 2, replace=False))], y[kept] - y[kept].min()


def curve(random, rows):
    """One feature and a target, as two columns."""
    x = np.linspace(0, 5, rows) if random.random() < 0.3 else random.uniform(0, 5, rows)
    y = np.sin(random.uniform(0.4, 2) * x + random.uniform(0, 6)) + random.normal(0, 0.3) * x
    return np.c_[x, y + random.normal(0, random.uniform(0.1, 0.35), rows)], np.zeros(rows, int)


def draw_data(random, task, kind, rows):
    """Return the plotted points and their classes."""
    classes = 3 if task == "three classes" else 2
    if task == "regression":
        return curve(random, min(rows, 200))
    if kind == "few":
        return few_points(random)
    if kind == "lattice":
        x, y = lattice(random, classes)
    elif classes == 3:
        x, y = clusters(random, rows, 3)
    else:
        x, y = two_classes(random, rows)
    return x, 0 * y if task == "one class" else y
