"""Recordings that earlier releases wrote still tell right ports from wrong ones.

The files in the version folders hold these pairs, each as `record` then wrote it. Never write
them again: a change that they do not survive needs a new version, and a migration.
"""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import strategies as st

from pyport.parity import Handle, OctaveFunction, Output, Pair, derived, one_of, replay

X = {"x": "float[3]"}


def projection(r, x):
    return float(np.sum(r * x) ** 2)


def least_squares(A, b):
    return np.linalg.pinv(A.T @ A * 1.0, rtol=None) @ (A.T @ b)


# The reference's body, the arguments, further options, a right port and a wrong one.
PAIRS = {
    "map": (
        "r = x / 3;",
        X,
        {"returns": {"r": projection}},
        lambda x: x * (-1 / 3),
        lambda x: x / 3.000001,
    ),
    "order": (
        "r = [sin(1e5 * x); x / 7];",
        {"x": "float in 1..2"},
        {"returns": {"r": "value up to order"}},
        lambda x: [x / 7, np.sin(x / 1e-5)],
        lambda x: [x / 7 + 1e-9, np.sin(x / 1e-5)],
    ),
    "ordered_ties": (
        "r = round(x);",
        {"x": "float[2] in -3..3"},
        {"returns": {"r": "value up to order"}, "cases": 200},
        lambda x: (np.trunc(x) + np.trunc(2 * (x - np.trunc(x))))[::-1],
        np.round,
    ),
    "sparse": (
        "r = A * A / 3;",
        {"A": "float[3,3] sparse"},
        {},
        lambda A: (A / 3) @ A,
        lambda A: A.T @ A / 3,
    ),
    "ties": (
        "[~, r] = max(sum(X, 2));",
        {"X": "float[2,3] in 0..0.5"},
        {"returns": {"r": "index"}, "cases": 400},
        lambda X: (X / 3)[:, ::-1].sum(axis=1).argmax(),
        lambda X: 1 - X.sum(axis=1)[::-1].argmax(),
    ),
    "noise": (
        "r = pinv(A' * A) * A' * b;",
        {"A": "int[4,3] in -9..9", "b": "float[4]"},
        {},
        least_squares,
        lambda A, b: least_squares(A, b) * (1 + 1e-9),
    ),
    "tolerance": (
        "r = exp(x);",
        {"x": "float in 0..1"},
        {"returns": {"r": Output(rtol=0.01, reason="a rough table")}},
        lambda x: np.exp(x) * 1.009,
        lambda x: np.exp(x) * 1.012,
    ),
    "draws": (
        "r = x .* rand(3, 1);",
        X,
        {},
        lambda x, rng: x * rng.random(3),
        lambda x, rng: x * rng.random(3)[::-1],
    ),
    "handles": (
        "r = g(h(x));",
        {
            "g": one_of(Handle("@sin", np.sin), Handle("@abs", abs)),
            "h": derived(lambda k: Handle(f"@(v) v + {k}", lambda v: v + k), k="int in 1..3"),
            "x": st.floats(-5, 5, allow_subnormal=False),
        },
        {},
        lambda g, h, x: g(h(x)),
        lambda g, h, x: h(g(x)),
    ),
    "outputs": (
        "r = x + nargout; s = find(x > 0);",
        X,
        {"returns": {"r": "value"}},
        lambda x: (x + 2, np.flatnonzero(x > 0) + 1),
        lambda x: (x + 2, np.flatnonzero(x > 0)),
    ),
    "given": ("r = sum(x);", {}, {}, lambda x: x[::-1].sum(), np.max),
}
GIVEN = {"given": [np.array([0.1, 0.2, 0.3])]}


def pair_named(name):
    body, args, options, right, _ = PAIRS[name]
    head = f"function [{'r, s' if name == 'outputs' else 'r'}] = with_{name}"
    source = f"{head}({', '.join(args) or 'x'})\n{body}\nend\n"
    return Pair(OctaveFunction.from_source(source), right, args, **options)


@pytest.mark.parametrize("name", PAIRS)
@pytest.mark.parametrize("version", ["version1", "version2", "version3"])
def test_an_old_recording_replays(version, name, no_octave):
    folder, pair, inputs = Path(__file__).parent / version, pair_named(name), GIVEN.get(name, ())
    with no_octave():
        assert replay(pair, folder, inputs=inputs).verdict == "agree"
        assert replay(pair.replace(port=PAIRS[name][-1]), folder, inputs=inputs).verdict == "differ"
