"""Exercise 5: bias and variance. `X` and `Xval` include the column of ones."""

import numpy as np
from numpy.typing import ArrayLike

from pyport.course.arrays import Matrix, Vector, as_matrix, as_vector, without_bias
from pyport.course.ex1 import compute_cost

LAMBDAS = (0.0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)


def linear_reg_cost_function(
    X: ArrayLike, y: ArrayLike, theta: ArrayLike, lambda_: float
) -> tuple[float, Vector]:
    """Return the regularised least-squares cost and gradient. The bias is not penalised."""
    X, y = _examples(X, y)
    m, n = X.shape
    theta = as_vector("theta", theta, n)
    penalised = without_bias(theta)
    J = compute_cost(X, y, theta) + lambda_ / (2 * m) * float(penalised @ penalised)
    return J, (X.T @ (X @ theta - y) + lambda_ * penalised) / m


def train_linear_reg(X: ArrayLike, y: ArrayLike, lambda_: float) -> Vector:
    """Return the theta of least regularised cost; the shortest one if there are several."""
    X, y = _examples(X, y)
    if lambda_ < 0:
        raise ValueError(f"lambda_ must not be negative, but it is {lambda_}")
    # The penalty is the squared error on extra examples that pull each weight to 0.
    pulls = np.sqrt(lambda_) * np.eye(X.shape[1])[1:]
    theta, *_ = np.linalg.lstsq(np.vstack([X, pulls]), np.append(y, np.zeros(len(pulls))))
    return np.asarray(theta, dtype=np.float64)


def learning_curve(
    X: ArrayLike, y: ArrayLike, Xval: ArrayLike, yval: ArrayLike, lambda_: float
) -> tuple[Vector, Vector]:
    """Return the training and validation errors after the first 1, 2, ... m examples."""
    X, y = _examples(X, y)
    errors = [_errors(X[:count], y[:count], Xval, yval, lambda_) for count in range(1, len(X) + 1)]
    error_train, error_val = np.transpose(errors)
    return error_train, error_val


def poly_features(X: ArrayLike, p: int) -> Matrix:
    """Return the powers 1 to `p` of one feature as columns."""
    return as_vector("X", X)[:, np.newaxis] ** np.arange(1, p + 1)


def validation_curve(
    X: ArrayLike, y: ArrayLike, Xval: ArrayLike, yval: ArrayLike
) -> tuple[Vector, Vector, Vector]:
    """Return ten values of lambda, and the training and validation errors with each."""
    X, y = _examples(X, y)
    errors = [_errors(X, y, Xval, yval, lambda_) for lambda_ in LAMBDAS]
    error_train, error_val = np.transpose(errors)
    return np.array(LAMBDAS), error_train, error_val


def _examples(X: ArrayLike, y: ArrayLike) -> tuple[Matrix, Vector]:
    X = as_matrix("X", X)
    return X, as_vector("y", y, len(X))


def _errors(
    X: Matrix, y: Vector, Xval: ArrayLike, yval: ArrayLike, lambda_: float
) -> tuple[float, float]:
    """Train with the penalty, then measure both errors without it."""
    Xval = as_matrix("Xval", Xval, columns=X.shape[1])
    yval = as_vector("yval", yval, len(Xval))
    theta = train_linear_reg(X, y, lambda_)
    return compute_cost(X, y, theta), compute_cost(Xval, yval, theta)
