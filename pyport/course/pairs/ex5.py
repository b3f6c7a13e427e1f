"""Exercise 5. Fits are tried where any optimiser can finish them, too few examples included."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from pyport.course import ex5
from pyport.course.arrays import Matrix, Vector
from pyport.course.pairs.domains import LAMBDA, MODEST
from pyport.parity import Output, Pair, derived

_TRAINING = {"X": f"float[m,n] {MODEST} with ones", "y": "float[m] in -5..5"}
_VALIDATION = {"Xval": f"float[v,n] {MODEST} with ones", "yval": "float[v] in -5..5"}
# The course fits without a penalty as often as with one.
_PENALTY = {"lambda_": derived(lambda on, size: on * size, on="bool", size="float in 0.01..10")}
_ERROR = Output(rtol=1e-3, atol=1e-3, reason="optimisers stop at different points")
_LEAST_SINGULAR_VALUE = 0.3


def _is_well_posed(X: Matrix, lambda_: float) -> bool:
    """Tell whether the cost is free of nearly flat valleys, in which optimisers give up."""
    if lambda_:
        X = np.vstack([X, np.sqrt(lambda_) * np.eye(X.shape[1])[1:]])
    return bool(np.linalg.svdvals(X).min() >= _LEAST_SINGULAR_VALUE)


def _cost_reached(theta: Vector, X: Matrix, y: Vector, lambda_: float) -> float:
    return ex5.linear_reg_cost_function(X, y, theta, lambda_)[0]


def _where_the_fit_is_unique(error_val: Vector, X: Matrix, lambda_: float) -> Vector:
    """Without a penalty, fewer examples than weights have many exact fits; optimisers pick any."""
    return error_val if lambda_ else error_val[X.shape[1] - 1 :]


def pairs(folder: Path) -> list[Pair]:
    return [
        Pair(
            folder / "linearRegCostFunction.m",
            ex5.linear_reg_cost_function,
            {"X": "float[m,n] with ones", "y": "float[m]", "theta": "float[n]"} | LAMBDA,
            dims={"n": (2, 8)},
        ),
        Pair(
            folder / "trainLinearReg.m",
            ex5.train_linear_reg,
            _TRAINING | _PENALTY,
            {
                "theta": Output(
                    map=_cost_reached,
                    rtol=1e-5,
                    atol=1e-7,
                    reason="optimisers stop at different points, so their costs are compared",
                )
            },
            {"n": (2, 4)},
            assume=_is_well_posed,
            cases=200,
        ),
        Pair(
            folder / "learningCurve.m",
            ex5.learning_curve,
            _TRAINING | _VALIDATION | _PENALTY,
            {"error_train": _ERROR, "error_val": replace(_ERROR, map=_where_the_fit_is_unique)},
            {"m": (1, 5), "n": (2, 3)},
            assume=lambda X, m, lambda_: all(_is_well_posed(X[: i + 1], lambda_) for i in range(m)),
            cases=100,
        ),
        Pair(folder / "polyFeatures.m", ex5.poly_features, {"X": "float[m]", "p": "size(p)"}),
        Pair(
            folder / "validationCurve.m",
            ex5.validation_curve,
            _TRAINING | _VALIDATION,
            {"lambda_vec": "value", "error_train": _ERROR, "error_val": _ERROR},
            {"m": (3, 8), "n": (2, 3)},
            assume=lambda X: _is_well_posed(X, 0),
            cases=30,
        ),
    ]
