"""The conventions of statistics."""

from pyport.parity.pitfalls.entry import Example, Pitfall
from pyport.parity.pitfalls.inputs import (
    TWO_BY_TWO_OR_MORE,
    TWO_OR_MORE,
    array,
    row,
)
from pyport.parity.pitfalls.rewrites import Option, Rewrite

PITFALLS = (
    Pitfall(
        "std-ddof",
        "std and var divide by m - 1",
        "Octave's std and var divide by m - 1, NumPy's by m.",
        "Pass ddof=1.",
        Example(
            {"x": row(1, 2, 3)},
            octave="std(x)",
            wrong="x.std()",
            right="x.std(ddof=1)",
            dims=TWO_OR_MORE,
        ),
        (Option("np.std np.var np.nanstd np.nanvar scipy.stats.zscore", "ddof", "1"),),
        about="std var zscore cov",
    ),
    Pitfall(
        "std-of-one",
        "The spread of a single value",
        "Octave's std and var divide by m - 1, but give 0 for a single value, "
        "where ddof=1 gives NaN.",
        "Use ddof=1 only when there are two values or more.",
        Example(
            {"x": row(5)},
            octave="std(x)",
            wrong="x.std(ddof=1)",
            right="x.std(ddof=int(len(x) > 1))",
        ),
        (
            Option("np.std np.var", "ddof", "int(len(X) > 1)"),
            Option("np.std np.var", "ddof", "int(X.shape[-1] > 1)"),
        ),
        about="std var",
    ),
    Pitfall(
        "std-weight",
        "The second argument of std",
        "In std(x, 1) the 1 asks to divide by m, which NumPy calls ddof=0.",
        "Octave's weight 0 is ddof=1, and its weight 1 is ddof=0.",
        Example(
            {"x": row(1, 2, 3)}, octave="var(x, 1)", wrong="x.var(ddof=1)", right="x.var(ddof=0)"
        ),
        (Rewrite("F(..., ddof=1)", "F(..., ddof=0)"), Option("np.cov", "bias", "True")),
        about="std/2 std/3 var/2 var/3 cov/2 cov/3",
    ),
    Pitfall(
        "cov-rows",
        "cov and corr take columns as variables",
        "Octave's cov and corr take each column as a variable, and NumPy's each row.",
        "Pass rowvar=False.",
        Example(
            {"A": array("float[m,n]", [[1, 2], [3, 7], [8, 0]])},
            octave="cov(A)",
            wrong="np.cov(A)",
            right="np.cov(A, rowvar=False)",
            dims=TWO_BY_TWO_OR_MORE,
        ),
        (
            Option("np.cov np.corrcoef", "rowvar", "False"),
            Rewrite("np.corrcoef(X, Y)", "np.corrcoef(X, Y)[0, 1]"),
        ),
        about="cov corr corrcoef",
    ),
    Pitfall(
        "quantile-method",
        "How quantiles interpolate",
        "Octave puts the k-th of n values at the quantile (k - 0.5) / n, "
        "and NumPy at (k - 1) / (n - 1).",
        'Pass method="hazen".',
        Example(
            {"x": row(1, 2, 3, 4)},
            octave="quantile(x, 0.25)",
            wrong="np.quantile(x, 0.25)",
            right='np.quantile(x, 0.25, method="hazen")',
        ),
        (
            Option(
                "np.quantile np.percentile np.nanquantile np.nanpercentile", "method", '"hazen"'
            ),
            Rewrite(
                "scipy.stats.iqr(X, ...)",
                'np.subtract(*np.percentile(X, [75, 25], ..., method="hazen"))',
            ),
        ),
        about="quantile prctile iqr",
    ),
    Pitfall(
        "hist-centres",
        "hist takes bin centres",
        "Octave's hist takes bin centres and counts every value, "
        "while np.histogram takes bin edges.",
        "Put the borders halfway between the centres, and a value on a border in the lower bin.",
        Example(
            {"x": row(1.2, 1.9, 3.8, where="in 0..4")},
            octave="hist(x, [1 2 3])",
            wrong="np.histogram(x, [1, 2, 3])[0]",
            right="octave_hist(x, [1, 2, 3])[0]",
        ),
        (
            Rewrite("np.histogram(X, C)", "octave_hist(X, C)"),
            Rewrite("np.histogram(X)", "octave_hist(X)"),
        ),
        about="hist",
    ),
    Pitfall(
        "histc-last-bin",
        "The last bin of histc",
        "Octave's histc has an extra bin for values on the last edge, "
        "which np.histogram puts in the one before.",
        "Count those values apart.",
        Example(
            {"x": row(1.5, 2, 3, where="in 0..4")},
            octave="histc(x, [1 2 3])",
            wrong="np.histogram(x, [1, 2, 3])[0]",
            right="octave_histc(x, [1, 2, 3])[0]",
        ),
        (
            Rewrite("np.histogram(X, E)", "octave_histc(X, E)"),
            Rewrite("np.histogram(X, E)[0]", "octave_histc(X, E)[0][:-1]"),
        ),
        about="histc",
    ),
    Pitfall(
        "kurtosis",
        "kurtosis",
        "Octave's kurtosis is 3 for a normal distribution, while SciPy's subtracts that 3.",
        "Pass fisher=False.",
        Example(
            {"x": row(1, 2, 6)},
            octave="kurtosis([x, -50, 50])",
            wrong="scipy.stats.kurtosis([*x, -50, 50])",
            right="scipy.stats.kurtosis([*x, -50, 50], fisher=False)",
        ),
        (Option("scipy.stats.kurtosis", "fisher", "False"),),
        about="kurtosis",
    ),
    Pitfall(
        "bincount-length",
        "Counting labels that do not occur",
        "np.bincount stops at the largest value that occurs, and starts with a bin for 0.",
        "Pass minlength, and subtract 1 from labels that start at 1.",
        Example(
            {"y": array("int[n] in 1..3", [1, 2, 1], int)},
            octave="accumarray(y, 1, [3 1])",
            wrong="np.bincount(y)",
            right="np.bincount(y - 1, minlength=3)",
        ),
        about="accumarray",
    ),
    Pitfall(
        "zscore-constant",
        "Standardising a constant",
        "Octave's zscore gives zeros for a constant column, "
        "where dividing by its spread gives NaN.",
        "Divide by 1 where the spread is 0.",
        Example(
            {"x": array("int[1,n] in 0..9", [4, 4], int)},
            octave="zscore(x)",
            wrong="s = x.std(ddof=1)\n(x - x.mean()) / s",
            right="s = x.std(ddof=1)\n(x - x.mean()) / np.where(s == 0, 1, s)",
            dims=TWO_OR_MORE,
        ),
        (Rewrite("A / S", "A / np.where(S == 0, 1, S)", beside="np.std"),),
        about="zscore",
    ),
)
