"""Support vector machines, trained by simplified sequential minimal optimisation (SMO)."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from pyport.course.arrays import Indices, Matrix, Vector, as_indices, as_matrix, as_vector

Kernel: TypeAlias = Callable[[Vector, Vector], float]

CANDIDATES = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0)


class Model(TypedDict):
    """A trained machine, under the field names of the course's struct."""

    X: Matrix  # the support vectors
    y: Vector  # their labels, as -1 and 1
    kernelFunction: Kernel
    b: float
    alphas: Vector
    w: Vector  # the boundary's normal, if the kernel is linear


def linear_kernel(x1: ArrayLike, x2: ArrayLike) -> float:
    """Return the dot product of two examples."""
    x1 = as_vector("x1", x1)
    return float(x1 @ as_vector("x2", x2, len(x1)))


def gaussian_kernel(x1: ArrayLike, x2: ArrayLike, sigma: float) -> float:
    """Return 1 for equal examples, falling off over a distance of about `sigma`."""
    x1 = as_vector("x1", x1)
    difference = x1 - as_vector("x2", x2, len(x1))
    return float(_bell(difference @ difference, sigma))


def _bell(squared_distances: ArrayLike, sigma: float) -> Matrix:
    return np.exp(-np.asarray(squared_distances, dtype=np.float64) / (2 * sigma**2))


def kernel_matrix(kernel: Kernel, A: Matrix, B: Matrix) -> Matrix:
    """Return the kernel of each row of `A` with each row of `B`.

    Any function serves. `linear_kernel` and `partial(gaussian_kernel, sigma=...)` are vectorised.
    """
    if kernel is linear_kernel:
        return A @ B.T
    if isinstance(kernel, partial) and kernel.func is gaussian_kernel:
        return _bell(cdist(A, B, "sqeuclidean"), **kernel.keywords)
    return cdist(A, B, kernel)


def svm_train(
    X: ArrayLike,
    Y: ArrayLike,
    C: float,
    kernel_function: Kernel,
    tol: float = 1e-3,
    max_passes: int = 5,
    *,
    rng: np.random.Generator | None = None,
) -> Model:
    """Train on labels 0 and 1, until `max_passes` sweeps in a row move no multiplier by `tol`."""
    X = as_matrix("X", X)
    y = 2.0 * as_indices("Y", Y, 2, len(X)) - 1
    if len(X) < 2:
        raise ValueError(f"X must hold at least two examples, but its shape is {X.shape}")
    K = kernel_matrix(kernel_function, X, X)
    if not (np.isfinite(K).all() and C > 0 and tol > 0):
        raise ValueError("training needs finite kernel values, and positive C and tol")

    rng = rng or np.random.default_rng()
    dual = _Dual(K, y, C, tol)
    quiet_passes = 0
    while quiet_passes < max_passes:
        quiet_passes += 1
        for i in range(len(X)):
            if dual.is_violated_at(i) and dual.improve(i, _other_than(i, len(X), rng)):
                quiet_passes = 0

    support = dual.alphas > 0
    return Model(
        X=X[support],
        y=y[support],
        kernelFunction=kernel_function,
        b=dual.b,
        alphas=dual.alphas[support],
        w=X.T @ (dual.alphas * y),
    )


def _other_than(i: int, count: int, rng: np.random.Generator) -> int:
    j = i
    while j == i:
        j = int(rng.integers(count))
    return j


class _Dual:
    """The dual problem, with the multipliers and the bias found so far."""

    def __init__(self, K: Matrix, y: Vector, C: float, tol: float) -> None:
        self.K, self.y, self.C, self.tol = K, y, C, tol
        self.alphas = np.zeros(len(y))
        self.b = 0.0
        self.misfit = -y  # each example's score without the bias, less its label

    def is_violated_at(self, i: int) -> bool:
        """Tell whether example `i` breaks the conditions for an optimum."""
        excess = self.y[i] * (self.misfit[i] + self.b)
        alpha = self.alphas[i]
        return bool((excess < -self.tol and alpha < self.C) or (excess > self.tol and alpha > 0))

    def improve(self, i: int, j: int) -> bool:
        """Optimise two multipliers together; tell whether they moved."""
        K, y, alphas, misfit = self.K, self.y, self.alphas, self.misfit
        curvature = K[i, i] + K[j, j] - 2 * K[i, j]
        if curvature <= 0:
            return False

        # Move along the line that keeps alphas @ y at 0, inside the box [0, C].
        same = y[i] * y[j]
        low, high = sorted([alphas[j] + same * alphas[i], alphas[j] + same * (alphas[i] - self.C)])
        best = alphas[j] + y[j] * (misfit[i] - misfit[j]) / curvature
        alpha_j = min(max(best, 0, low), self.C, high)
        step = alpha_j - alphas[j]
        if abs(step) < self.tol:
            return False
        alphas[i] -= same * step
        alphas[j] = alpha_j
        misfit += y[j] * step * (K[j] - K[i])

        # An example whose multiplier is inside the box lies on the margin, which fixes b.
        on_margin = [misfit[k] for k in (i, j) if 0 < alphas[k] < self.C]
        self.b = -float(on_margin[0] if on_margin else (misfit[i] + misfit[j]) / 2)
        return True


def svm_predict(model: Model, X: ArrayLike) -> Indices:
    """Return 1 for each row of `X` on or above the boundary, otherwise 0. 1-D is one example."""
    X = as_matrix("X", np.atleast_2d(X), columns=model["X"].shape[1])
    K = kernel_matrix(model["kernelFunction"], X, model["X"])
    scores = K @ (model["alphas"] * model["y"]) + model["b"]
    return (scores >= 0).astype(np.intp)


def dataset3_params(
    X: ArrayLike,
    y: ArrayLike,
    Xval: ArrayLike,
    yval: ArrayLike,
    *,
    rng: np.random.Generator | None = None,
) -> tuple[float, float]:
    """Return the C and Gaussian width with the fewest validation errors; the smallest in a tie."""
    X = as_matrix("X", X)
    Xval = as_matrix("Xval", Xval, columns=X.shape[1])
    yval = as_indices("yval", yval, 2, len(Xval))

    def mistakes(setting: tuple[float, float]) -> int:
        C, sigma = setting
        model = svm_train(X, y, C, partial(gaussian_kernel, sigma=sigma), rng=rng)
        return int(np.count_nonzero(svm_predict(model, Xval) != yval))

    return min(product(CANDIDATES, CANDIDATES), key=mistakes)
