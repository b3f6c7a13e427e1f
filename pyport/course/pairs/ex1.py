"""Exercise 1. Every domain includes one row, constant columns and more features than rows."""

from pathlib import Path

from pyport.course import ex1
from pyport.parity import Pair

_COST = {"X": "float[m,n]", "y": "float[m]", "theta": "float[n]"}
# Most of these learning rates diverge on most of the data.
_STEPS = {"alpha": "float in 0..3", "num_iters": "int in 0..6"}
_LINE = {"X": "float[m,2] with ones", "y": "float[m]", "theta": "float[2]"}


def pairs(folder: Path) -> list[Pair]:
    return [
        Pair(folder / "warmUpExercise.m", ex1.warm_up_exercise),
        Pair(folder / "computeCost.m", ex1.compute_cost, _COST),
        Pair(folder / "computeCostMulti.m", ex1.compute_cost_multi, _COST),
        Pair(folder / "gradientDescent.m", ex1.gradient_descent, _LINE | _STEPS, cases=2000),
        Pair(
            folder / "gradientDescentMulti.m",
            ex1.gradient_descent_multi,
            _COST | _STEPS,
            cases=2000,
        ),
        Pair(folder / "featureNormalize.m", ex1.feature_normalize, {"X": "float[m,n]"}, cases=1000),
        Pair(
            folder / "normalEqn.m", ex1.normal_eqn, {"X": "float[m,n]", "y": "float[m]"}, cases=2000
        ),
    ]
