"""Exercise 1: linear regression."""

import numpy as np
from numpy.typing import ArrayLike

from pyport.course.arrays import Matrix, Vector, as_matrix, as_vector


def warm_up_exercise() -> Matrix:
    """Return the 5×5 identity matrix."""
    return np.eye(5)


def compute_cost(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> float:
    """Return half the mean squared error of the linear model `X @ theta`."""
    X = as_matrix("X", X)
    m, n = X.shape
    residuals = X @ as_vector("theta", theta, n) - as_vector("y", y, m)
    return float(residuals @ residuals / (2 * m))


def compute_cost_multi(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> float:
    """Return the cost for several features, which the vectorised formula already covers."""
    return compute_cost(X, y, theta)


def gradient_descent(
    X: ArrayLike, y: ArrayLike, theta: ArrayLike, alpha: float, num_iters: int
) -> tuple[Vector, Vector]:
    """Fit a line; `X` is a column of ones beside one feature."""
    return gradient_descent_multi(as_matrix("X", X, columns=2), y, theta, alpha, num_iters)


def gradient_descent_multi(
    X: ArrayLike, y: ArrayLike, theta: ArrayLike, alpha: float, num_iters: int
) -> tuple[Vector, Vector]:
    """Take `num_iters` steps downhill; return theta and the cost after each step."""
    X = as_matrix("X", X)
    m, n = X.shape
    y = as_vector("y", y, m)
    theta = as_vector("theta", theta, n).copy()
    J_history = np.empty(num_iters)
    for step in range(num_iters):
        theta -= alpha / m * (X.T @ (X @ theta - y))
        J_history[step] = compute_cost(X, y, theta)
    return theta, J_history


def feature_normalize(X: ArrayLike) -> tuple[Matrix, Vector, Vector]:
    """Scale each column to mean 0 and standard deviation 1; a constant column becomes NaN."""
    X = as_matrix("X", X)
    mu = X.mean(axis=0)
    # Octave's std divides by m - 1, and gives 0 for a single value.
    sigma = X.std(axis=0, ddof=1) if len(X) > 1 else np.zeros_like(mu)
    return (X - mu) / sigma, mu, sigma


def normal_eqn(X: ArrayLike, y: ArrayLike) -> Vector:
    """Solve least squares in closed form, also when features are redundant."""
    X = as_matrix("X", X)
    y = as_vector("y", y, len(X))
    cutoff = X.shape[1] * np.finfo(float).eps  # Octave's; NumPy's default is 1e-15
    theta: Vector = np.linalg.pinv(X.T @ X, rcond=cutoff) @ X.T @ y
    return theta
