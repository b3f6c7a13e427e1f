"""Octave's behaviour where NumPy has no one-line spelling for it.

A patch copies these functions into the user's file, so each stands on NumPy and the others alone.
"""

from typing import Any

import numpy as np


def default_axis(x: Any) -> int | None:
    """Return the axis that Octave works along: the first not of length 1."""
    if np.shape(x) == (0, 0):
        return None  # sum([]) is 0
    return next((axis for axis, n in enumerate(np.shape(x)) if n != 1), 0)


def round_half_away(x: Any) -> Any:
    """Round halves away from zero, as Octave does."""
    # Adding a full 0.5 would also round up the float just below a half.
    return np.trunc(x + np.copysign(np.nextafter(0.5, 0), x))


def saturate(x: Any, dtype: Any) -> Any:
    """Convert to an integer type as Octave does: round, then clip."""
    limits = np.iinfo(dtype)
    whole = np.nan_to_num(round_half_away(np.asarray(x, dtype=float)))
    is_high = whole >= limits.max  # as a float, a 64-bit limit is one too large
    rest = np.where(is_high, 0, np.maximum(whole, limits.min)).astype(dtype)
    return np.where(is_high, limits.max, rest).astype(dtype)[()]


def saturating(operation: Any, a: Any, b: Any) -> Any:
    """Do integer arithmetic as Octave does: in doubles, then convert back."""
    types = [np.asarray(operand).dtype for operand in (a, b)]
    dtype = min((t for t in types if t.kind in "iu"), key=lambda t: t.itemsize)
    return saturate(operation(a, b, dtype=float), dtype)


def octave_mod(x: Any, y: Any) -> Any:
    """Return Octave's mod: x where y is 0, and 0 very near a multiple of y."""
    with np.errstate(all="ignore"):
        quotient = np.divide(x, y)
        nearest = np.rint(quotient)
        is_near = abs((quotient - nearest) / nearest) < np.finfo(float).eps
        rest = np.copysign(x - y * np.floor(quotient), y)
    return np.where(y == 0, x, np.where(is_near & (y != np.rint(y)), 0.0, rest))


def octave_rem(x: Any, y: Any) -> Any:
    """Return Octave's rem: the sign of x, and 0 very near a multiple of y."""
    return np.where(y == 0, np.nan, np.copysign(octave_mod(abs(x), abs(y)), x))


def colon(start: Any, step: Any, stop: Any) -> Any:
    """Return Octave's start:step:stop, which allows for rounding at the end."""
    sign, slack = np.sign(step), 3 * np.finfo(float).eps
    if sign * (start + step) > sign * stop or step == 0:
        return np.full(int(sign * start <= sign * stop and step != 0), start)
    count = (stop - start + step) / step
    count = np.floor(count + slack * np.floor(count + 1))
    beyond = start + count * step
    count += abs(beyond - stop) < slack * max(abs(beyond), abs(stop))
    values = start + step * np.arange(count)
    return np.minimum(values, stop) if step > 0 else np.maximum(values, stop)


def octave_hist(x: Any, bins: Any = 10) -> Any:
    """Return the counts and centres of Octave's hist."""
    x = np.ravel(x)
    if np.ndim(bins) == 0:
        low, high = x[np.isfinite(x)].min(), x[np.isfinite(x)].max()
        if low == high:
            bins = np.arange(bins) - (bins - 1) // 2 + low
        else:
            odd = np.arange(1, 2 * bins, 2)
            bins = ((high - low) * odd + 2 * bins * low) / (2 * bins)
    centres = np.sort(bins)
    # The outer bins are open, and a value on a border goes to the lower bin.
    chosen = np.searchsorted((centres[:-1] + centres[1:]) / 2, x[~np.isnan(x)])
    return np.bincount(chosen, minlength=centres.size), centres


def octave_histc(x: Any, edges: Any) -> Any:
    """Return the counts of Octave's histc, one for each edge, and the edges."""
    x = np.ravel(x)
    inside = x[(x >= edges[0]) & (x <= edges[-1])]
    chosen = np.searchsorted(edges, inside, side="right") - 1
    return np.bincount(chosen, minlength=len(edges)), edges


def argsort_descending(x: Any, axis: int = -1) -> Any:
    """Order as Octave's descending sort does: NaN first, ties as they came."""
    backwards = np.argsort(np.flip(x, axis), axis=axis, kind="stable")
    return np.shape(x)[axis] - 1 - np.flip(backwards, axis)


def num2str(x: Any) -> str:
    """Format a real number as Octave's num2str does."""
    if not np.isfinite(x):
        return str(float(x)).replace("inf", "Inf").replace("nan", "NaN")
    if x == int(x) and abs(x) < 1e15:
        return f"{x:.0f}"
    digits = int(np.floor(np.log10(abs(x)))) + 5
    return f"{x:.{min(max(digits, 5), 16)}g}"


def str2double(text: Any) -> float:
    """Read a number as Octave's str2double does: NaN if it is not one."""
    try:
        return float(text.replace(",", "").replace("_", "?"))
    except ValueError:
        return np.nan


def strfind(text: Any, part: Any) -> Any:
    """Return where `part` starts, from 0, counting overlapping occurrences."""
    starts = range(len(text) if part else 0)  # an empty part occurs nowhere
    return np.flatnonzero([text.startswith(part, i) for i in starts])


def strrep(text: Any, old: Any, new: Any) -> str:
    """Replace as Octave's strrep does: overlapping occurrences too."""
    pieces, done = [], 0
    for start in strfind(text, old):
        pieces += [text[done:start], new]
        done = start + len(old)
    return "".join([*pieces, text[done:]])
