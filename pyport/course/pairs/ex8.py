"""Exercise 8. Unrated entries hold numbers too, so a solution must mask them with R."""

from pathlib import Path

from pyport.course import ex8
from pyport.course.pairs.domains import LAMBDA
from pyport.parity import Pair, derived

_RATINGS = {"Y": "float[movies,users] in 0..5", "R": "bool[movies,users]"}
_COVARIANCE = derived(
    lambda matrix, variances, is_full: matrix if is_full else variances,
    matrix="float[n,n] positive definite",
    variances="float[n] in 0.1..10",
    is_full="bool",
)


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
            # With more anomalies, two ways to write F1 round equal scores apart differently.
            assume=lambda yval: yval.sum() <= 3,
            cases=400,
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
        Pair(folder / "normalizeRatings.m", ex8.normalize_ratings, _RATINGS, cases=3000),
    ]
