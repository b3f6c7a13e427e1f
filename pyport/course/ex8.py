"""Exercise 8: anomaly detection and a recommender."""

import numpy as np
from numpy.typing import ArrayLike

from pyport.course.arrays import Matrix, Vector, as_indices, as_matrix, as_vector, roll_up, unroll

THRESHOLD_STEPS = 1000


def estimate_gaussian(X: ArrayLike) -> tuple[Vector, Vector]:
    """Return the mean and the variance of each feature. The variance divides by m."""
    X = as_matrix("X", X)
    return X.mean(axis=0), X.var(axis=0)


def multivariate_gaussian(X: ArrayLike, mu: ArrayLike, Sigma2: ArrayLike) -> Vector:
    """Return the normal density at each row of `X`. A vector `Sigma2` is a diagonal."""
    X = as_matrix("X", X)
    n = X.shape[1]
    centred = X - as_vector("mu", mu, n)
    if np.shape(Sigma2) in {(n,), (n, 1), (1, n)}:
        Sigma2 = np.diagflat(Sigma2)
    Sigma2 = as_matrix("Sigma2", Sigma2, n, n)
    try:
        root = np.linalg.cholesky(Sigma2)
    except np.linalg.LinAlgError:
        raise ValueError("Sigma2 must be positive definite; does every feature vary?") from None
    distances = np.sum(np.linalg.solve(root, centred.T) ** 2, axis=0)
    log_volume = np.log(np.sqrt(2 * np.pi) * root.diagonal()).sum()
    densities: Vector = np.exp(-distances / 2 - log_volume)
    return densities


def select_threshold(yval: ArrayLike, pval: ArrayLike) -> tuple[float, float]:
    """Return the lowest threshold with the best F1 score, and that score.

    A density below the threshold flags an anomaly. Both are 0 if no threshold finds any.
    """
    pval = as_vector("pval", pval)
    anomalous = as_indices("yval", yval, 2, len(pval)) == 1
    epsilons = np.linspace(pval.min(), pval.max(), THRESHOLD_STEPS + 1)
    flagged = np.searchsorted(np.sort(pval), epsilons)
    hits = np.searchsorted(np.sort(pval[anomalous]), epsilons)
    useful = hits > 0
    if not useful.any():
        return 0.0, 0.0
    precision = hits[useful] / flagged[useful]
    recall = hits[useful] / anomalous.sum()
    F1 = 2 * precision * recall / (precision + recall)
    return float(epsilons[useful][F1.argmax()]), float(F1.max())


def cofi_cost_func(
    params: ArrayLike,
    Y: ArrayLike,
    R: ArrayLike,
    num_users: int,
    num_movies: int,
    num_features: int,
    lambda_: float,
) -> tuple[float, Vector]:
    """Return the collaborative filtering cost over the ratings marked in `R`, and its gradient.

    `params` and the gradient are both laid out as `unroll(X, Theta)`: movies, then users.
    """
    X, Theta = roll_up("params", params, (num_movies, num_features), (num_users, num_features))
    Y = as_matrix("Y", Y, num_movies, num_users)
    R = as_matrix("R", R, num_movies, num_users)
    errors = (X @ Theta.T - Y) * R
    J = (np.sum(errors**2) + lambda_ * (np.sum(X**2) + np.sum(Theta**2))) / 2
    return float(J), unroll(errors @ Theta + lambda_ * X, errors.T @ X + lambda_ * Theta)


def normalize_ratings(Y: ArrayLike, R: ArrayLike) -> tuple[Matrix, Vector]:
    """Subtract from each movie's ratings their mean, which is NaN if it has none.

    Entries not marked in `R` become 0.
    """
    Y = as_matrix("Y", Y)
    rated = as_matrix("R", R, *Y.shape) != 0
    with np.errstate(invalid="ignore"):
        Ymean = Y.sum(axis=1, where=rated) / rated.sum(axis=1)
    return np.where(rated, Y - Ymean[:, np.newaxis], 0.0), Ymean
