"""Exercise 8. Unrated entries hold numbers too, so a solution must mask them with R."""

import functools
from pathlib import Path

import numpy as np

from pyport.course import ex8
from pyport.course.arrays import Indices, Vector
from pyport.course.pairs.domains import LAMBDA
from pyport.parity import Known, OctaveError, OctaveFunction, Pair, derived

_RATINGS = {"Y": "float[movies,users] in 0..5", "R": "bool[movies,users]"}
_COVARIANCE = derived(
    lambda matrix, variances, is_full: matrix if is_full else variances,
    matrix="float[n,n] positive definite",
    variances="float[n] in 0.1..10",
    is_full="bool",
)


def _rounding_cannot_choose(yval: Indices, pval: Vector) -> bool:
    """Leave out the two ways in which correct solutions come to different thresholds.

    From four anomalies on, one formula for F1 rounds equal scores apart where another does not.
    And the last step may land just above the greatest density, which matters if that is an anomaly.
    """
    return bool(yval.sum() <= 3 and not yval[np.isclose(pval, pval.max(), 1e-9, 0)].any())


def pairs(folder: Path) -> list[Pair]:
    return [
        Pair(
            folder / "estimateGaussian.m",
            ex8.estimate_gaussian,
            {"X": "float[m,n]"},
            dims={"m": (2, 8)},
            cases=2000,
        ),
        Pair(
            folder / "multivariateGaussian.m",
            ex8.multivariate_gaussian,
            {"X": "float[m,n] in -5..5", "mu": "float[n] in -5..5", "Sigma2": _COVARIANCE},
            dims={"n": (1, 4)},
            cases=2000,
        ),
        Pair(
            folder / "selectThreshold.m",
            ex8.select_threshold,
            {"yval": "int[m] in 0..1", "pval": "float[m] in 0..1"},
            dims={"m": (2, 8)},
            assume=_rounding_cannot_choose,
            cases=300,
        ),
        Pair(
            folder / "cofiCostFunc.m",
            ex8.cofi_cost_func,
            {
                "params": "float[(movies+users)*features]",
                **_RATINGS,
                "num_users": "size(users)",
                "num_movies": "size(movies)",
                "num_features": "size(features)",
                **LAMBDA,
            },
            dims={"movies": (1, 5), "users": (1, 5), "features": (1, 4)},
            cases=3000,
        ),
        _normalize_ratings(OctaveFunction(folder / "normalizeRatings.m")),
    ]


def _normalize_ratings(reference: OctaveFunction) -> Pair:
    """Excuse a reference on unrated movies only if it cannot run on one."""

    @functools.cache
    def fails_on_unrated() -> bool:
        Y = np.zeros((2, 2))
        return isinstance(reference.map([(Y, Y > 0)])[0], OctaveError)

    unrated = Known(
        "the .m file fails on a movie without ratings, as Octave 7's mean of nothing is empty",
        when=lambda R: not R.any(axis=1).all() and fails_on_unrated(),
    )
    return Pair(
        reference,
        ex8.normalize_ratings,
        _RATINGS,
        dims={"users": (2, 8)},
        known=[unrated],
        cases=3000,
    )
