"""NaN, and real functions whose results are complex."""

import numpy as np

from pyport.parity.pitfalls.entry import Example, Input, Pitfall
from pyport.parity.pitfalls.inputs import (
    COMPLEX,
    GAPPY,
    array,
    row,
)
from pyport.parity.pitfalls.rewrites import Option, Rewrite

PITFALLS = (
    Pitfall(
        "max-skips-nan",
        "max passes over NaN",
        "Octave's max and min pass over NaN, while NumPy's return it.",
        "Use np.nanmax and np.nanmin.",
        Example({"x": GAPPY}, octave="max(x)", wrong="np.max(x)", right="np.nanmax(x)"),
        (
            Rewrite("np.max(X, ...)", "np.nanmax(X, ...)"),
            Rewrite("np.min(X, ...)", "np.nanmin(X, ...)"),
            Rewrite("np.ptp(X, ...)", "np.nanmax(X, ...) - np.nanmin(X, ...)"),
        ),
        about="max min range",
    ),
    Pitfall(
        "argmax-skips-nan",
        "The position of the maximum beside NaN",
        "Octave's max and min pass over NaN, while argmax and argmin point at it.",
        "Replace NaN by an infinity first; np.nanargmax raises when everything is NaN.",
        Example(
            {"x": GAPPY},
            octave="[~, k] = max(x);\nk",
            wrong="np.argmax(x) + 1",
            right="np.argmax(np.fmax(x, -np.inf)) + 1",
        ),
        (
            Rewrite(
                ("np.argmax(X, ...)", "np.nanargmax(X, ...)"), "np.argmax(np.fmax(X, -np.inf), ...)"
            ),
            Rewrite(
                ("np.argmin(X, ...)", "np.nanargmin(X, ...)"), "np.argmin(np.fmin(X, np.inf), ...)"
            ),
        ),
        about="[max] [min]",
    ),
    Pitfall(
        "maximum-nan",
        "max of two values, one of them NaN",
        "Octave's max(x, y) and cummax return the other value when one is NaN, "
        "and np.maximum returns NaN.",
        "Use np.fmax and np.fmin.",
        Example({"x": GAPPY}, octave="max(x, 2)", wrong="np.maximum(x, 2)", right="np.fmax(x, 2)"),
        (
            Rewrite("np.maximum", "np.fmax"),
            Rewrite("np.minimum", "np.fmin"),
            Rewrite("np.clip(X, A, B)", "np.fmin(np.fmax(X, A), B)"),
            Rewrite("np.clip(X, A, B)", "np.fmax(np.fmin(X, B), A)"),
            Rewrite("np.clip(X, A, None)", "np.fmax(X, A)"),
            Rewrite("max(X, Y)", "np.fmax(X, Y)"),
            Rewrite("min(X, Y)", "np.fmin(X, Y)"),
        ),
        about="max/2 min/2 cummax cummin",
    ),
    Pitfall(
        "mean-keeps-nan",
        "sum and mean keep NaN",
        "Octave's sum, mean and median give NaN when an element is NaN, although its max does not.",
        "Use the plain NumPy functions for these, not the nan ones.",
        Example({"x": GAPPY}, octave="mean(x)", wrong="np.nanmean(x)", right="np.mean(x)"),
        tuple(
            Rewrite(f"np.nan{name}", f"np.{name}", one_way=True)
            for name in ("mean", "sum", "median", "std", "cumsum")
        ),
        about="sum mean median std cumsum",
    ),
    Pitfall(
        "quantile-skips-nan",
        "quantile passes over NaN",
        "Octave's quantile and prctile leave NaN out, while NumPy's return it.",
        "Use np.nanquantile and np.nanpercentile.",
        Example(
            {"x": GAPPY},
            octave="quantile(x, 0.5)",
            wrong="np.quantile(x, 0.5)",
            right="np.nanquantile(x, 0.5)",
        ),
        (Rewrite("np.quantile", "np.nanquantile"), Rewrite("np.percentile", "np.nanpercentile")),
        about="quantile prctile",
    ),
    Pitfall(
        "unique-nan",
        "unique keeps every NaN",
        "NaN equals nothing, so Octave's unique keeps each one, while np.unique merges them.",
        "Pass equal_nan=False.",
        Example(
            {"x": row(np.nan, 1, np.nan, where="with nan")},
            octave="unique(x)",
            wrong="np.unique(x)",
            right="np.unique(x, equal_nan=False)",
        ),
        (
            Option("np.unique", "equal_nan", "False"),
            Rewrite("X == np.nan", "np.isnan(X)", one_way=True),
            Rewrite("X != np.nan", "~np.isnan(X)", one_way=True),
        ),
        about="unique",
    ),
    Pitfall(
        "division-by-zero",
        "Dividing a plain number by zero",
        "Octave gives Inf or NaN for a division by zero, while Python's own numbers raise.",
        "Divide with NumPy.",
        Example({"x": Input("float", 0.0)}, octave="1 / x", wrong="1 / x", right="np.divide(1, x)"),
        (
            Rewrite("A / B", "np.divide(A, B)"),
            Rewrite("math.log(X)", "np.log(X)"),
            Rewrite("math.log10(X)", "np.log10(X)"),
            Rewrite("math.exp(X)", "np.exp(X)"),
        ),
        about="<division>",
    ),
    Pitfall(
        "complex-results",
        "The root or logarithm of a negative number",
        "Octave's sqrt, log and acos go complex outside their real domain, while NumPy's give NaN.",
        "Use the functions of np.emath.",
        Example({"x": row(4, -4)}, octave="sqrt(x)", wrong="np.sqrt(x)", right="np.emath.sqrt(x)"),
        (
            *(
                Rewrite(f"np.{name}(X)", f"np.emath.{name}(X)")
                for name in ("sqrt", "log", "log2", "log10", "arccos", "arcsin", "arctanh")
            ),
            Rewrite("np.arccos(X)", "np.emath.arccos(X).conj()"),
            Rewrite("np.arcsin(X)", "np.emath.arcsin(X).conj()"),
            Rewrite("np.log1p(X)", "np.emath.log(1 + X)"),
        ),
        about="sqrt log log2 log10 log1p acos asin atanh",
    ),
    Pitfall(
        "fractional-power",
        "A fractional power of a negative number",
        "Octave gives a complex number for a fractional power of a negative one, "
        "and NumPy gives NaN.",
        "Use np.emath.power, or np.cbrt where the original asks for the real root.",
        Example(
            {"x": row(8, -8)},
            octave="x .^ (1/3)",
            wrong="x ** (1 / 3)",
            right="np.emath.power(x, 1 / 3)",
        ),
        (
            Rewrite("A**B", "np.emath.power(A, B)"),
            Rewrite("X ** (1 / 3)", "np.cbrt(X)"),
            Rewrite("X ** (1 / N)", "np.sign(X) * np.abs(X) ** (1 / N)"),
        ),
        about="<power> power nthroot cbrt",
    ),
    Pitfall(
        "complex-storage",
        "Complex numbers in a real array",
        "An Octave array turns complex when it must, "
        "while a real NumPy array drops the imaginary part.",
        "Make the array with dtype=complex.",
        Example(
            {"z": COMPLEX},
            octave="y = zeros(size(z));\ny(:) = z;\ny",
            wrong="y = np.zeros(len(z))\ny[:] = z\ny",
            right="y = np.zeros(len(z), dtype=complex)\ny[:] = z\ny",
        ),
        (
            Option(
                "np.zeros np.empty np.ones np.zeros_like np.empty_like np.array np.asarray",
                "dtype",
                "complex",
            ),
        ),
        about="<set-part>",
    ),
    Pitfall(
        "complex-order",
        "Ordering complex numbers",
        "Octave orders complex numbers by magnitude, and NumPy by their real part.",
        "Compare np.abs of them, and np.angle among equals.",
        Example(
            {"z": array("complex[n]", [1, -3 + 1j], complex)},
            octave="abs(max(z))",
            wrong="abs(np.max(z))",
            right="abs(z[np.argmax(np.abs(z))])",
        ),
        (
            Rewrite("np.max(Z)", "Z[np.argmax(np.abs(Z))]"),
            Rewrite("np.min(Z)", "Z[np.argmin(np.abs(Z))]"),
            Rewrite("np.argmax(Z, ...)", "np.argmax(np.abs(Z), ...)"),
            Rewrite("np.argmin(Z, ...)", "np.argmin(np.abs(Z), ...)"),
            Rewrite(
                ("np.sort(Z)", "np.sort_complex(Z)"), "Z[np.lexsort((np.angle(Z), np.abs(Z)))]"
            ),
            Rewrite("np.argsort(Z, ...)", "np.lexsort((np.angle(Z), np.abs(Z)))"),
        ),
        about="max min sort",
    ),
)
