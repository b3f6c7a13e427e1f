"""Exercise 2: logistic regression."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit, log_expit

from pyport.course.arrays import Indices, Matrix, Vector, as_matrix, as_vector, without_bias

MAP_DEGREE = 6


def sigmoid(z: ArrayLike) -> NDArray[np.float64]:
    """Return the logistic function of each element."""
    return expit(np.asarray(z, dtype=np.float64))


def cross_entropy(z: NDArray[np.float64], y: NDArray[np.float64]) -> float:
    """Return the total loss of the scores `z`; it stays finite where the sigmoid rounds to 1."""
    return -float(np.sum(y * log_expit(z) + (1 - y) * log_expit(-z)))


def cost_function(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> tuple[float, Vector]:
    """Return the mean cross-entropy of logistic regression, and its gradient."""
    X = as_matrix("X", X)
    m, n = X.shape
    y = as_vector("y", y, m)
    z = X @ as_vector("theta", theta, n)
    return cross_entropy(z, y) / m, X.T @ (sigmoid(z) - y) / m


def cost_function_reg(
    theta: ArrayLike, X: ArrayLike, y: ArrayLike, lambda_: float
) -> tuple[float, Vector]:
    """Return the logistic cost and gradient, with a penalty on all weights but the bias."""
    X = as_matrix("X", X)
    m = len(X)
    J, grad = cost_function(theta, X, y)
    penalised = without_bias(as_vector("theta", theta))
    return J + lambda_ / (2 * m) * float(penalised @ penalised), grad + lambda_ / m * penalised


def predict(theta: ArrayLike, X: ArrayLike) -> Indices:
    """Return 1 for each example whose probability is at least one half, otherwise 0."""
    X = as_matrix("X", X)
    probabilities = sigmoid(X @ as_vector("theta", theta, X.shape[1]))
    return (probabilities >= 0.5).astype(np.intp)


def map_feature(X1: ArrayLike, X2: ArrayLike) -> Matrix:
    """Return the 28 monomials of two features up to degree 6, one row an example."""
    X1 = as_vector("X1", np.atleast_1d(X1))
    X2 = as_vector("X2", np.atleast_1d(X2), len(X1))
    return np.column_stack(
        [X1 ** (i - j) * X2**j for i in range(MAP_DEGREE + 1) for j in range(i + 1)]
    )
