"""Exercise 7: k-means and principal component analysis. Clusters are numbered from 0."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from pyport.course.arrays import Indices, Matrix, as_indices, as_matrix


def find_closest_centroids(X: ArrayLike, centroids: ArrayLike) -> Indices:
    """Return the number of each example's nearest centroid; the first of them in a tie."""
    X = as_matrix("X", X)
    distances = cdist(X, as_matrix("centroids", centroids, columns=X.shape[1]), "sqeuclidean")
    # Octave's min passes over NaN, the centroid of an empty cluster; argmin would pick it.
    idx: Indices = np.where(np.isnan(distances), np.inf, distances).argmin(axis=1)
    return idx


def compute_centroids(X: ArrayLike, idx: ArrayLike, K: int) -> Matrix:
    """Return the mean of each cluster's examples. An empty cluster gets NaN."""
    X = as_matrix("X", X)
    idx = as_indices("idx", idx, K, len(X))
    centroids = np.full((K, X.shape[1]), np.nan)
    for k in np.unique(idx):
        centroids[k] = X[idx == k].mean(axis=0)
    return centroids


def k_means_init_centroids(
    X: ArrayLike, K: int, *, rng: np.random.Generator | None = None
) -> Matrix:
    """Return `K` different rows of `X`, picked at random."""
    X = as_matrix("X", X)
    if not 1 <= K <= len(X):
        raise ValueError(f"K must be from 1 to the {len(X)} examples of X, but it is {K}")
    rng = rng or np.random.default_rng()
    return X[rng.permutation(len(X))[:K]]


def run_k_means(
    X: ArrayLike, initial_centroids: ArrayLike, max_iters: int, plot_progress: bool = False
) -> tuple[Matrix, Indices]:
    """Assign examples and move centroids `max_iters` times.

    Return the centroids, and the assignment before their last move. `plot_progress` is ignored.
    """
    if max_iters < 1:
        raise ValueError(f"max_iters must be at least 1, but it is {max_iters}")
    centroids = as_matrix("initial_centroids", initial_centroids)
    for _ in range(max_iters):
        idx = find_closest_centroids(X, centroids)
        centroids = compute_centroids(X, idx, len(centroids))
    return centroids, idx


def pca(X: ArrayLike) -> tuple[Matrix, Matrix]:
    """Return centred data's principal directions as columns, and their variances as a diagonal."""
    X = as_matrix("X", X)
    U, variances, _ = np.linalg.svd(X.T @ X / len(X))
    return U, np.diag(variances)


def project_data(X: ArrayLike, U: ArrayLike, K: int) -> Matrix:
    """Return the coordinates of each example along the first `K` columns of `U`."""
    directions = _leading_columns(U, K)
    return as_matrix("X", X, columns=len(directions)) @ directions


def recover_data(Z: ArrayLike, U: ArrayLike, K: int) -> Matrix:
    """Return the points that have the coordinates `Z` along the first `K` columns of `U`."""
    directions = _leading_columns(U, K)
    return as_matrix("Z", Z, columns=K) @ directions.T


def _leading_columns(U: ArrayLike, K: int) -> Matrix:
    U = as_matrix("U", U)
    if not 1 <= K <= U.shape[1]:
        raise ValueError(f"K must be from 1 to the {U.shape[1]} columns of U, but it is {K}")
    return U[:, :K]
