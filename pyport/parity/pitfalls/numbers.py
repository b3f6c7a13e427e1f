"""Rounding, remainders, integer types and narrow floats."""

import numpy as np

from pyport.parity.pitfalls.entry import Example, Input, Pitfall
from pyport.parity.pitfalls.inputs import (
    array,
    row,
)
from pyport.parity.pitfalls.rewrites import Argument, Option, Result, Rewrite

_INTEGERS = "<integer> int8 int16 int32 int64 uint8 uint16 uint32 uint64 cast"

PITFALLS = (
    Pitfall(
        "round-half",
        "Rounding a half",
        "Octave rounds a half away from zero, and Python and NumPy to the even neighbour.",
        "Add just under a half, with the sign of the number, and cut off the fraction.",
        Example(
            {"x": row(0.5, 1.5, 2.5, -0.5)},
            octave="round(x)",
            wrong="np.round(x)",
            right="round_half_away(x)",
        ),
        (
            Rewrite("round(X)", "int(round_half_away(X))"),
            Rewrite(("np.round(X)", "np.floor(X + 0.5)"), "round_half_away(X)"),
            Rewrite("int(X + 0.5)", "int(round_half_away(X))"),
            Rewrite("np.round(X, N)", "round_half_away(X * 10**N) / 10**N"),
        ),
        about="round",
    ),
    Pitfall(
        "fix-and-floor",
        "fix against floor",
        "fix and int() round towards zero, while floor and // round down, "
        "so they part on negative numbers.",
        "Write fix as np.trunc, and floor as np.floor.",
        Example({"x": row(2.5, -2.5)}, octave="fix(x)", wrong="np.floor(x)", right="np.trunc(x)"),
        (
            Rewrite("np.floor(X)", "np.trunc(X)"),
            Rewrite("A // B", "np.trunc(A / B)"),
            Rewrite("np.trunc(X)", "np.floor(X)"),
            Rewrite("int(X)", "int(np.floor(X))"),
            Rewrite("X.astype(T)", "np.floor(X).astype(T)"),
            Rewrite("A // B", "np.trunc(A / B).astype(np.result_type(A, B))"),
            Rewrite("divmod(A, B)", "(np.trunc(A / B), np.fmod(A, B))"),
        ),
        about="fix floor idivide",
    ),
    Pitfall(
        "floor-division",
        "floor(a / b) against //",
        "// floors the exact quotient, and floor(a / b) the rounded one: 1 // 0.1 is 9.",
        "Divide first, then floor.",
        Example(
            {"x": row(1, 2, where="in 0..10")},
            octave="floor(x / 0.1)",
            wrong="x // 0.1",
            right="np.floor(x / 0.1)",
        ),
        (Rewrite("A // B", "np.floor(A / B)"),),
        about="floor & <division>",
    ),
    Pitfall(
        "rem-sign",
        "rem against mod",
        "Octave's rem takes the sign of the dividend, "
        "while % and np.remainder take that of the divisor.",
        "Write rem as np.fmod, and mod as %.",
        Example(
            {"k": array("int[1,n] in -9..9", [7, -7], int)},
            octave="rem(k, 3)",
            wrong="np.remainder(k, 3)",
            right="np.fmod(k, 3)",
        ),
        (
            Rewrite("np.mod(A, B)", "np.fmod(A, B)"),
            Rewrite(("np.fmod(A, B)", "math.remainder(A, B)"), "np.mod(A, B)"),
        ),
        about="rem mod",
    ),
    Pitfall(
        "mod-edge-cases",
        "mod at a multiple, and by zero",
        "Octave's mod(x, y) is 0 within rounding of a multiple of y, and is x when y is 0.",
        "np.mod gives almost y in the first case and no number in the second, so treat both apart.",
        Example(
            {"t": row(0.25, 3, where="in 0..10")},
            octave="mod(t, 0.1)",
            wrong="np.mod(t, 0.1)",
            right="octave_mod(t, 0.1)",
        ),
        (
            Rewrite("np.mod(A, B)", "octave_mod(A, B)"),
            Rewrite("np.fmod(A, B)", "octave_rem(A, B)"),
            Rewrite("np.mod(A, B)", "octave_rem(A, B)"),
        ),
        about="mod rem",
    ),
    Pitfall(
        "integer-array",
        "Fractions in an integer array",
        "Octave holds whole numbers as doubles, "
        "while a NumPy integer array cuts off what is stored in it.",
        "Make the array with dtype=float.",
        Example(
            {"k": array("int[1,n] in 1..9", [1, 2, 3], int)},
            octave="k(1) = k(1) / 2;\nk",
            wrong="y = np.array(k)\ny[0] = y[0] / 2\ny",
            right="y = np.array(k, dtype=float)\ny[0] = y[0] / 2\ny",
        ),
        (
            Option(
                "np.array np.asarray np.zeros_like np.ones_like np.empty_like np.full_like "
                "np.full np.zeros np.empty",
                "dtype",
                "float",
            ),
            Rewrite("X.copy()", "X.astype(float)"),
        ),
        about="<arithmetic> <set-part> double",
    ),
    Pitfall(
        "integer-overflow",
        "Whole numbers that grow",
        "Octave computes with doubles, while NumPy's integers overflow and refuse negative powers.",
        "Convert to float before the arithmetic.",
        Example(
            {"n": Input("int in 1..30", 25)},
            octave="prod(1:n)",
            wrong="np.prod(np.arange(1, n + 1))",
            right="np.prod(np.arange(1, n + 1), dtype=float)",
        ),
        (
            Option("np.prod np.cumprod np.arange", "dtype", "float"),
            Rewrite("A**B", "np.float_power(A, B)"),
            Rewrite("np.reciprocal(X)", "1 / X"),
            Argument("X.astype(float)"),
            Argument("float(X)"),
        ),
        about="<arithmetic> prod cumprod factorial power",
    ),
    Pitfall(
        "integer-saturation",
        "Integers stop at their limits",
        "Octave's integer arithmetic stops at the limits of the type, while NumPy's wraps round.",
        "Compute in a wider type, clip, and convert back.",
        Example(
            {
                "a": array("uint8[1,n]", [3, 200], np.uint8),
                "b": array("uint8[1,n]", [5, 5], np.uint8),
            },
            octave="a - b",
            wrong="a - b",
            right="saturating(np.subtract, a, b)",
        ),
        (
            Rewrite("A - B", "saturating(np.subtract, A, B)"),
            Rewrite("A + B", "saturating(np.add, A, B)"),
            Rewrite("A * B", "saturating(np.multiply, A, B)"),
            Rewrite("X += Y", "X = saturating(np.add, X, Y)"),
            Rewrite("X -= Y", "X = saturating(np.subtract, X, Y)"),
            Rewrite("np.abs(X)", "saturate(np.abs(X.astype(float)), X.dtype)"),
            Rewrite("-X", "saturating(np.subtract, 0, X)"),
            Rewrite("X *= Y", "X = saturating(np.multiply, X, Y)"),
            Rewrite("A**B", "saturating(np.power, A, B)"),
            Rewrite("np.diff(X, ...)", "saturate(np.diff(X.astype(float), ...), X.dtype)"),
            Rewrite("np.sum(X, ...)", "saturate(np.sum(X, ...), X.dtype)"),
            Rewrite("np.cumsum(X, ...)", "saturate(np.cumsum(X, ...), X.dtype)"),
        ),
        about=f"<arithmetic> abs diff sum cumsum & {_INTEGERS}",
    ),
    Pitfall(
        "integer-division",
        "Dividing integers",
        "Octave rounds the quotient of integers to the nearest, while // rounds it down.",
        "Divide as floats, round, and convert back.",
        Example(
            {"k": array("int32[1,n] in -99..99", [7, 8, -7], np.int32)},
            octave="k / 4",
            wrong="k // 4",
            right="saturating(np.divide, k, 4)",
        ),
        (
            Rewrite(("A // B", "A / B"), "saturating(np.divide, A, B)"),
            Rewrite("A // B", "round_half_away(A / B)"),
        ),
        about=f"<division> idivide & {_INTEGERS}",
    ),
    Pitfall(
        "integer-conversion",
        "Converting to an integer type",
        "Octave's uint8(x) rounds and stops at the limits, "
        "while astype cuts off the fraction and wraps.",
        "Round and clip before converting.",
        Example(
            {"x": row(1.7, 254.5, where="in -50..300")},
            octave="uint8(x)",
            wrong="x.astype(np.uint8)",
            right="saturate(x, np.uint8)",
        ),
        (
            Rewrite(
                (
                    "X.astype(T)",
                    "np.round(X).astype(T)",
                    "np.array(X, dtype=T)",
                    "np.asarray(X, dtype=T)",
                ),
                "saturate(X, T)",
            ),
            Rewrite("int(X)", "int(round_half_away(X))"),
            *(
                Rewrite(f"np.{name}(X)", f"saturate(X, np.{name})")
                for name in ("uint8", "int8", "uint16", "int16", "uint32", "int32")
            ),
            Rewrite("A[I] = V", "A[I] = saturate(V, A.dtype)"),
            Result("X", "saturate(X, N.dtype)"),
        ),
        about=_INTEGERS,
    ),
    Pitfall(
        "narrow-float",
        "Single precision",
        "Octave computes in double precision unless told otherwise, "
        "and float32 keeps only 7 digits.",
        "Use float64 throughout.",
        Example(
            {"x": row(0.1, 1 / 3)},
            octave="x * 3",
            wrong="x.astype(np.float32).astype(float) * 3",
            right="x.astype(np.float64).astype(float) * 3",
        ),
        (
            Rewrite(
                ("np.float32", "np.float16", "np.single", '"float32"', '"f4"', '"f"'), "np.float64"
            ),
            Rewrite("np.complex64", "np.complex128"),
        ),
        about="<arithmetic> double sum mean cumsum",
    ),
    Pitfall(
        "single-wins",
        "Single meets double",
        "A single and a double give a single in Octave, and a double in NumPy.",
        "Convert the result to float32.",
        Example(
            {"s": array("single[1,n]", [1, 2], np.float32), "x": row(0.1, 0.2)},
            octave="s .* x",
            wrong="s * x",
            right="(s * x).astype(np.float32)",
        ),
        (Result("X", "X.astype(np.float32)"),),
        about="single <single>",
    ),
    Pitfall(
        "eps",
        "eps and realmin",
        "Octave's eps(x) is the gap above abs(x), and realmin the smallest positive normal number.",
        "Write them as np.spacing(abs(x)) and np.finfo(float).tiny.",
        Example(
            {"x": row(1, -4)},
            octave="log2(eps(x))",
            wrong="np.log2(np.spacing(x))",
            right="np.log2(np.spacing(abs(x)))",
        ),
        (
            Rewrite("np.spacing(X)", "np.spacing(abs(X))"),
            Rewrite("np.finfo(T).min", "np.finfo(T).tiny"),
            Rewrite("np.finfo(T).eps * X", "np.spacing(X)"),
        ),
        about="eps realmin",
    ),
)
