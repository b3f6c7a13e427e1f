"""Exercise 2. The domains include one example, one class, and points on the boundary."""

from pathlib import Path

import numpy as np

from pyport.course import ex2
from pyport.course.pairs.domains import (
    CROSS_ENTROPY,
    LAMBDA,
    LOGISTIC,
    LOGISTIC_SIZES,
    SIGMOID_SLOPE,
)
from pyport.parity import Pair

_COST = {"J": CROSS_ENTROPY, "grad": SIGMOID_SLOPE}
# Too close a call for single precision.
_NEAR_THE_BOUNDARY = np.array([-1 - 1e-9, 1]), np.array([[1, 1], [1, 1 + 2e-9]])


def pairs(folder: Path) -> list[Pair]:
    return [
        Pair(folder / "sigmoid.m", ex2.sigmoid, {"z": "float[m,n] in -700..700"}),
        Pair(folder / "costFunction.m", ex2.cost_function, LOGISTIC, _COST, LOGISTIC_SIZES),
        Pair(
            folder / "costFunctionReg.m",
            ex2.cost_function_reg,
            LOGISTIC | LAMBDA,
            _COST,
            LOGISTIC_SIZES,
        ),
        Pair(
            folder / "predict.m",
            ex2.predict,
            {"theta": "float[n]", "X": "float[m,n] with ones"},
            dims={"n": (2, 8)},
            # A probability that only rounds to one half may count as either class.
            assume=lambda theta, X: not any(-1e-15 < score < 0 for score in X @ theta),
            examples=[_NEAR_THE_BOUNDARY],
        ),
        Pair(
            folder / "mapFeature.m",
            ex2.map_feature,
            {"X1": "float[m]", "X2": "float[m]"},
            cases=2000,
        ),
    ]
