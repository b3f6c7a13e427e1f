"""Which dimension a function works along when it is not told."""

from pyport.parity.pitfalls.entry import Example, Pitfall
from pyport.parity.pitfalls.inputs import (
    MATRIX,
    SQUARE,
    TWO_BY_TWO_OR_MORE,
    array,
    row,
)
from pyport.parity.pitfalls.rewrites import Option, Rewrite

REDUCTIONS = """
    np.sum np.prod np.mean np.median np.std np.var np.max np.min np.argmax np.argmin np.any np.all
    np.ptp np.average np.quantile np.percentile np.nansum np.nanmean np.nanmax np.nanmin np.nanstd
    np.count_nonzero np.linalg.norm
"""
FLATTENING = "np.cumsum np.cumprod np.roll np.flip np.fft.fftshift np.fft.ifftshift"
ALONG_ROWS = """
    np.sort np.argsort np.diff np.trapezoid np.unwrap np.fft.fft np.fft.ifft np.fft.rfft
    scipy.signal.lfilter scipy.signal.detrend scipy.integrate.cumulative_trapezoid
    scipy.interpolate.interp1d
"""

PITFALLS = (
    Pitfall(
        "default-dimension",
        "sum, mean and max of a matrix",
        "Octave reduces each column of a matrix, and NumPy all of its elements.",
        "Pass axis=0.",
        Example(
            {"A": MATRIX},
            octave="sum(A)",
            wrong="np.sum(A)",
            right="np.sum(A, axis=0)",
            dims=TWO_BY_TWO_OR_MORE,
        ),
        (Option(REDUCTIONS, "axis", "0"),),
        about="sum prod mean median std var max min any all range quantile prctile sumsq vecnorm",
    ),
    Pitfall(
        "dimension-number",
        "Dimension 1 is axis 0",
        "Octave numbers dimensions from 1, and NumPy numbers axes from 0.",
        "Subtract 1: sum(A, 2) is A.sum(axis=1), and size(A, 1) is A.shape[0].",
        Example({"A": MATRIX}, octave="sum(A, 1)", wrong="A.sum(axis=1)", right="A.sum(axis=0)"),
        (
            Rewrite("F(..., axis=1)", "F(..., axis=0)"),
            Rewrite("F(..., axis=2)", "F(..., axis=1)"),
            Rewrite("X.shape[K]", "X.shape[K - 1]"),
        ),
        about="size/2 sum/2 prod/2 mean/2 median/2 any/2 all/2 cumsum/2 cumprod/2 sort/2 sort/3 "
        "flip/2 max/3 min/3 std/3 var/3 diff/3 circshift/3 fft/3 cat",
    ),
    Pitfall(
        "cumulative-dimension",
        "cumsum and circshift of a matrix",
        "Octave's cumsum, cumprod, circshift and flip work down the columns, "
        "and NumPy's on everything.",
        "Pass axis=0.",
        Example(
            {"A": MATRIX},
            octave="cumsum(A)",
            wrong="np.cumsum(A)",
            right="np.cumsum(A, axis=0)",
            dims=TWO_BY_TWO_OR_MORE,
        ),
        (Option(FLATTENING, "axis", "0"),),
        about="cumsum cumprod circshift flip fftshift ifftshift",
    ),
    Pitfall(
        "last-axis",
        "sort, diff and fft of a matrix",
        "Octave's sort, diff, trapz, filter and fft work down the columns, "
        "and NumPy's along the rows.",
        "Pass axis=0.",
        Example(
            {"A": MATRIX},
            octave="diff(A)",
            wrong="np.diff(A)",
            right="np.diff(A, axis=0)",
            dims=TWO_BY_TWO_OR_MORE,
        ),
        (Option(ALONG_ROWS, "axis", "0"),),
        about="sort diff trapz cumtrapz filter fft ifft unwrap detrend interp1",
    ),
    Pitfall(
        "one-row-matrix",
        "A matrix with one row",
        "Octave works along the first dimension that is not 1, "
        "so on a single row it switches direction.",
        "Choose the axis in the same way, or give the original an explicit dimension.",
        Example(
            {"A": array("float[m,n]", [[1, 2, 6]])},
            octave="mean(A)",
            wrong="A.mean(axis=0)",
            right="A.mean(axis=default_axis(A))",
        ),
        (Option(f"{REDUCTIONS} {FLATTENING} {ALONG_ROWS}", "axis", "default_axis(X)"),),
        about="sum/1 prod/1 mean/1 median/1 std/1 std/2 var/1 var/2 max/1 min/1 any/1 all/1 "
        "range/1 cumsum/1 cumprod/1 flip/1 circshift/2 sort diff/1 diff/2 trapz cumtrapz "
        "fft/1 fft/2 ifft/1 ifft/2 filter/3 quantile/2 prctile/2 unwrap/1 detrend",
    ),
    Pitfall(
        "max-of-two",
        "max of two arrays",
        "Octave's max(x, y) compares element by element, "
        "while np.max takes its second argument as an axis.",
        "Use np.maximum and np.minimum.",
        Example(
            {"x": row(-1, 2, -3)},
            octave="max(x, 0)",
            wrong="np.max(x, 0)",
            right="np.maximum(x, 0)",
        ),
        (
            Rewrite(("np.max(X, Y)", "np.max([X, Y])"), "np.maximum(X, Y)"),
            Rewrite(("np.min(X, Y)", "np.min([X, Y])"), "np.minimum(X, Y)"),
        ),
        about="max/2 min/2",
    ),
    Pitfall(
        "dot-of-matrices",
        "dot and cross of matrices",
        "Octave's dot and cross pair up the columns of two matrices, and NumPy's do not.",
        "Write dot(A, B) as (A * B).sum(axis=0), and give np.cross axis=0.",
        Example(
            {"A": SQUARE}, octave="dot(A, A)", wrong="np.dot(A, A)", right="np.sum(A * A, axis=0)"
        ),
        (Rewrite("np.dot(A, B)", "np.sum(A * B, axis=0)"), Option("np.cross", "axis", "0")),
        about="dot cross",
    ),
    Pitfall(
        "gradient-order",
        "The outputs of gradient",
        "Octave's gradient gives the horizontal slope first, and NumPy's the vertical one.",
        "Swap the two results.",
        Example(
            {"A": MATRIX},
            octave="[gx, gy] = gradient(A);\ngx",
            wrong="gx, gy = np.gradient(A)\ngx",
            right="gy, gx = np.gradient(A)\ngx",
            dims=TWO_BY_TWO_OR_MORE,
        ),
        (
            Rewrite("X, Y = np.gradient(...)", "Y, X = np.gradient(...)"),
            Rewrite("np.gradient(...)[0]", "np.gradient(...)[1]"),
            Rewrite("X, Y = np.gradient(A, H, K)", "Y, X = np.gradient(A, K, H)"),
        ),
        about="gradient",
    ),
    Pitfall(
        "max-of-nothing",
        "The maximum of nothing",
        "Octave's max and min of an empty array are empty, while NumPy's raise.",
        "Test the size first.",
        Example(
            {"x": row(-1, -2)},
            octave="max(x(x > 0))",
            wrong="y = x[x > 0]\nnp.max(y)",
            right="y = x[x > 0]\nnp.max(y) if y.size else y",
        ),
        (
            Rewrite("np.max(X)", "np.max(X) if X.size else X"),
            Rewrite("np.min(X)", "np.min(X) if X.size else X"),
        ),
        about="max min",
    ),
)
