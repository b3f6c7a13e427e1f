"""Inputs for the support vector machine's pairs, and what of their results is compared.

The course's own svmTrain and svmPredict have two slips, which these domains step around: the first
can leave b off by the size of its last step, and the second omits b for a Gaussian kernel.
"""

from functools import partial
from typing import Any

import numpy as np
from scipy.spatial.distance import pdist

from pyport.course import svm
from pyport.course.arrays import Indices, Matrix, Vector
from pyport.parity import Handle, const, derived


# These kernels are inputs, so they do not rely on the ports that are being checked.
def _linear(x1: Vector, x2: Vector) -> float:
    return float(np.vdot(x1, x2))


def _gaussian(x1: Vector, x2: Vector) -> float:
    return float(np.exp(-_linear(x1 - x2, x1 - x2) / (2 * 0.75**2)))


def _quadratic(x1: Vector, x2: Vector) -> float:
    return (1 + _linear(x1, x2)) ** 2


# The course's functions recognise the first two by their text.
LINEAR = Handle("@linearKernel", _linear)
GAUSSIAN = Handle("@(x1, x2) gaussianKernel(x1, x2, 0.75)", _gaussian)
QUADRATIC = Handle("@(x1, x2) (1 + x1(:)' * x2(:)) ^ 2", _quadratic)


def scattered_points(rng: np.random.Generator, m: int, n: int) -> Matrix:
    """Return points without symmetry, and far enough apart for SMO to converge quickly."""
    while True:
        points = rng.uniform(-2, 2, (m, n)).round(3)
        if pdist(points).min() >= 0.6:
            return points


def optimum_reached(model: svm.Model, C: float, kernel: svm.Kernel) -> dict[str, Any]:
    """Return what every solution of the training problem has in common."""
    alphas, X = model["alphas"], model["X"]
    weights = alphas * model["y"]
    K = svm.kernel_matrix(kernel, X, X)
    # Three independent points on the margin fix b, and the last steps towards them are tiny.
    on_margin = (alphas > 0.01) & (alphas < C - 0.01)
    b_is_fixed = on_margin.sum() >= 3 and np.linalg.matrix_rank(K[on_margin]) >= 3
    return {
        "objective": alphas.sum() - weights @ K @ weights / 2,
        "balance": weights.sum(),
        "only_support_vectors": bool((alphas > 0).all()),
        "w": model["w"],
        "b": model["b"] if b_is_fixed else 0.0,
    }


def model(
    support: Matrix, positive: Indices, alphas: Vector, b: float, kernel: Handle
) -> dict[str, Any]:
    """Return a model whose fields fit together, as if it had been trained."""
    y = np.where(positive, 1.0, -1.0)
    return {
        "X": support,
        "y": y,
        "kernelFunction": kernel,
        "b": 0.0 if kernel is GAUSSIAN else b,
        "alphas": alphas,
        "w": support.T @ (alphas * y),
    }


# Too close a call for single precision.
NEAR_THE_BOUNDARY = (
    model(np.eye(2), np.array([1, 0]), np.ones(2), 0.0, LINEAR),
    np.array([[1, 1 + 1e-9]]),
)


def _on_a_line(*positions: float) -> Matrix:
    return np.column_stack([positions, np.zeros(len(positions))])


# On ordinary data SMO's luck picks among near-equal settings. Here one positive example lies
# between two negative ones, at a spacing that suits one candidate width: a narrower kernel does
# not reach the validation points, and a wider one blurs the classes.
PLANTED_WIDTH = {
    "X": derived(
        lambda rng: rng.choice(svm.CANDIDATES[1:]) * rng.uniform(1.4, 1.5) * _on_a_line(-1, 0, 1)
    ),
    "y": const(np.array([0, 1, 0.0])),
    "Xval": derived(lambda X: X.max() * _on_a_line(-1.3, -0.3, 0.3, 1.3, 16)),
    "yval": const(np.array([0, 1, 1, 0, 0.0])),
}


def validation_mistakes(
    C: float, sigma: float, X: Matrix, y: Vector, Xval: Matrix, yval: Vector
) -> int:
    """Count the mistakes of a well-trained model with this setting, with b or without it."""
    kernel = partial(svm.gaussian_kernel, sigma=sigma)
    trained = svm.svm_train(X, y, C, kernel, 1e-6, 30, rng=np.random.default_rng(0))
    return min(
        int(np.count_nonzero(svm.svm_predict(trained | {"b": b}, Xval) != yval))
        for b in (trained["b"], 0.0)
    )


def are_candidates(sigma: float, C: float) -> bool:
    return all(np.isclose(value, svm.CANDIDATES).any() for value in (C, sigma))
