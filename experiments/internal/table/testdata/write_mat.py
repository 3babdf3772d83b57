"""Writes one small data set into the given folder, in each way that SciPy's savemat can."""
import os
import sys

import numpy as np
from scipy.io import savemat
from scipy.sparse import csc_matrix

X = np.array([[1, 0, 0], [0, 2.5, 0], [0, 0, -3], [4, 0, 0]])
y = np.array([1, 2, 2, 1])
texts = y.astype(str)

plain = {
    "full": {"X": X, "y": y},
    "transposed": {"X": X.T, "y": y[:, None]},
    "sparse": {"X": csc_matrix(X), "y": y.astype(np.int16)},
    "sparse-transposed": {"fea": csc_matrix(X.T), "gnd": csc_matrix(y[:, None] * 1.0)},
    "characters": {"meas": X.astype(np.float32), "species": texts},
    "one-hot": {"inputs": X.T, "targets": np.eye(2)[y - 1].T},
    "with-test": {"Xtest": X[:2], "ytest": y[:2], "Xtrain": X, "ytrain": y, "C": 1.0},
    "with-means": {"A": X, "b": y, "mu": X.mean(axis=0)},
}
nested = {
    "cells": {"A": X, "kinds": texts.astype(object), "names": np.array(["u", "v", "w"], object)},
    "cells-of-numbers": {"X": X, "y": y.astype(np.uint64).astype(object)},
    "structure": {"data": {"X": X, "y": y}},
    "beside-others": {"X": X, "y": y, "z": X * 1j, "cube": np.zeros((2, 2, 2)), "empty": [], "note": "größe"},
}
for name, variables in {**plain, **nested}.items():
    path = os.path.join(sys.argv[1], name)
    savemat(path + "-v6.mat", variables)
    savemat(path + "-v7.mat", variables, do_compression=True)
    if name in plain:
        savemat(path + "-v4.mat", variables, format="4")
