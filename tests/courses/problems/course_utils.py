"""Given to the students of the notebook on logistic regression."""

import numpy as np

STEP = 0.1


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def with_bias(x):
    return np.column_stack([np.ones(len(x)), x])
