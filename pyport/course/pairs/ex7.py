"""Exercise 7. The domains include ties, clusters of one, and repeated singular values."""

from pathlib import Path

import numpy as np

from pyport.course import ex7
from pyport.course.arrays import Matrix
from pyport.course.pairs.domains import uses_every_label
from pyport.parity import Pair

_CLUSTERS = {"k": (1, 4), "n": (1, 4)}


def _ties_are_mirrored(X: Matrix, centroids: Matrix) -> bool:
    """Allow only ties with equal offsets in each coordinate; `norm` rounds the others apart."""
    offsets = np.abs(X[:, np.newaxis] - centroids)
    distances = (offsets**2).sum(axis=2)
    tied = distances <= distances.min(axis=1, keepdims=True) * (1 + 1e-9)
    nearest = offsets[np.arange(len(X)), distances.argmin(axis=1)]
    return bool((offsets == nearest[:, np.newaxis])[tied].all())


def _every_step_is_defined(X: Matrix, initial_centroids: Matrix, max_iters: int) -> bool:
    centroids = initial_centroids
    for _ in range(max_iters):
        if not _ties_are_mirrored(X, centroids):
            return False
        centroids, _idx = ex7.run_k_means(X, centroids, 1)
        if np.isnan(centroids).any():
            return False
    return True


def _in_its_own_basis(U: Matrix, X: Matrix) -> dict[str, Matrix]:
    """Return what is the same for any signs, and any basis of a repeated value's subspace."""
    Z = X @ U
    return {"inner_products": U.T @ U, "covariance": Z.T @ Z / len(X)}


def pairs(folder: Path) -> list[Pair]:
    # The course leaves open what becomes of an empty cluster, so no domain has one.
    return [
        Pair(
            folder / "findClosestCentroids.m",
            ex7.find_closest_centroids,
            {"X": "float[m,n]", "centroids": "float[k,n]"},
            {"idx": "index"},
            _CLUSTERS,
            assume=_ties_are_mirrored,
            # Too close a call for single precision.
            examples=[(np.zeros((1, 1)), np.array([[1 + 1e-8], [-1]]))],
        ),
        Pair(
            folder / "computeCentroids.m",
            ex7.compute_centroids,
            {"X": "float[m,n]", "idx": "index(k)[m]", "K": "size(k)"},
            dims=_CLUSTERS,
            assume=lambda idx, k: uses_every_label(idx, k),
            cases=2000,
        ),
        Pair(
            folder / "kMeansInitCentroids.m",
            ex7.k_means_init_centroids,
            {"X": "float[m,n]", "K": "int in 1..m"},
            cases=1000,
        ),
        Pair(
            folder / "runkMeans.m",
            ex7.run_k_means,
            {
                "X": "float[m,n]",
                "initial_centroids": "float[k,n]",
                "max_iters": "int in 1..4",
                "plot_progress": "const(False)",
            },
            {"centroids": "value", "idx": "index"},
            {"m": (2, 12), "n": (1, 3), "k": (1, 3)},
            assume=_every_step_is_defined,
            cases=1000,
        ),
        Pair(
            folder / "pca.m",
            ex7.pca,
            {"X": "float[m,n]"},
            {"U": _in_its_own_basis, "S": "value"},
            examples=[(np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]]),)],
            cases=2000,
        ),
        Pair(
            folder / "projectData.m",
            ex7.project_data,
            {"X": "float[m,n]", "U": "float[n,n]", "K": "int in 1..n"},
            cases=2000,
        ),
        Pair(
            folder / "recoverData.m",
            ex7.recover_data,
            {"Z": "float[m,k]", "U": "float[k+spare,k+spare]", "K": "size(k)"},
            dims={"k": (1, 4), "spare": (0, 4)},
        ),
    ]
