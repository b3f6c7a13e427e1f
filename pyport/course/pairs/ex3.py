"""Exercise 3. Classifiers are compared by the cost that they reach, and ties are included."""

from pathlib import Path

import numpy as np

from pyport.course import ex3
from pyport.course.arrays import Indices, Matrix, with_bias
from pyport.course.ex2 import sigmoid
from pyport.course.pairs.domains import (
    CROSS_ENTROPY,
    LAMBDA,
    LOGISTIC,
    LOGISTIC_SIZES,
    MODEST,
    SIGMOID_SLOPE,
    uses_every_label,
)
from pyport.parity import Output, Pair

# The pairs' examples are too close to call in single precision.
_NARROW_WIN = np.array([[0, 1.0]]), np.array([[0.5, 0], [0, 1]]), np.array([[4e-8]])


def _costs_reached(all_theta: Matrix, X: Matrix, y: Indices, lambda_: float) -> list[float]:
    return [
        ex3.lr_cost_function(theta, with_bias(X), y == label, lambda_)[0]
        for label, theta in enumerate(all_theta)
    ]


def _has_clear_winners(all_theta: Matrix, X: Matrix) -> bool:
    """A sigmoid can round scores that nearly tie into an exact tie, so leave those out."""
    scores = with_bias(X) @ all_theta.T
    behind = scores.max(axis=1, keepdims=True) - scores
    return not ((behind > 0) & (behind < 1e-9)).any()


def _has_clear_outputs(Theta1: Matrix, Theta2: Matrix, X: Matrix) -> bool:
    """The hidden layer is inexact, so rounding decides any tie between unlike rows of weights."""
    unlike = np.array(list({tuple(row) for row in Theta2.tolist()}))
    scores = np.sort(with_bias(sigmoid(with_bias(X) @ Theta1.T)) @ unlike.T)
    return bool((np.diff(scores[:, -2:]) >= 1e-9).all())


def pairs(folder: Path) -> list[Pair]:
    return [
        Pair(
            folder / "lrCostFunction.m",
            ex3.lr_cost_function,
            LOGISTIC | LAMBDA,
            {"J": CROSS_ENTROPY, "grad": SIGMOID_SLOPE},
            LOGISTIC_SIZES,
        ),
        Pair(
            folder / "oneVsAll.m",
            ex3.one_vs_all,
            {
                "X": f"float[m,n] {MODEST}",
                "y": "index(k)[m]",
                "num_labels": "size(k)",
                "lambda_": "float in 0.1..10",
            },
            {
                "all_theta": Output(
                    map=_costs_reached,
                    rtol=1e-4,
                    reason="optimisers stop at different points, so their costs are compared",
                )
            },
            {"m": (2, 8), "n": (1, 3), "k": (2, 4)},
            # Without a penalty, or for a label that never occurs, the cost has no minimum.
            assume=lambda y, k: uses_every_label(y, k),
            cases=60,
        ),
        Pair(
            folder / "predictOneVsAll.m",
            ex3.predict_one_vs_all,
            {"all_theta": f"float[k,n+1] {MODEST}", "X": f"float[m,n] {MODEST}"},
            {"p": "index"},
            {"n": (1, 3), "k": (2, 5)},
            assume=_has_clear_winners,
            examples=[(np.array([[1.0, 0], [0, 1]]), np.array([[1 + 1e-8]]))],
        ),
        Pair(
            folder / "predict.m",
            ex3.predict,
            {
                "Theta1": f"float[h,n+1] {MODEST}",
                "Theta2": f"float[k,h+1] {MODEST}",
                "X": f"float[m,n] {MODEST}",
            },
            {"p": "index"},
            {"n": (1, 4), "h": (1, 4), "k": (2, 5)},
            assume=_has_clear_outputs,
            examples=[_NARROW_WIN],
        ),
    ]
