"""Modifiers of structure: what is drawn has it, and keeps it while it is moved."""

import numpy as np
import pytest

from pyport.parity import SpecError
from pyport.parity.generate.batch import Filler, Literals
from pyport.parity.generate.simplify import simpler_variants
from pyport.parity.generate.stencils import LINES, NUDGED, TYPICAL
from pyport.parity.generate.vectors import Space
from pyport.parity.judge.conditions import conditions_met
from pyport.parity.spec.notation import parse_spec

SIZES = {"n": 4}


def close(one, other):
    return np.allclose(one, other, rtol=0, atol=1e-13)


def is_rotation(R):
    return close(R.T @ R, np.eye(len(R))) and np.linalg.det(R) > 0


def is_pose(T):
    return is_rotation(T[:3, :3]) and list(T[3]) == [0, 0, 0, 1] and (T[:3, 3] >= 2).all()


STRUCTURES = {
    "float[3,3] rotation": is_rotation,
    "float[n,n] orthogonal": lambda Q: close(Q.T @ Q, np.eye(4)),
    "float[4,4] in 2..9 rigid motion": is_pose,
    "float[4,4,n] in 2..9 rigid motion": lambda Ts: all(map(is_pose, Ts.transpose(2, 0, 1))),
    "float[n,n] skew": lambda S: (S == -S.T).all(),
    "float[n,n] in 1..5 diagonal": lambda D: (D != 0).tolist() == np.eye(4, dtype=bool).tolist(),
    "float[1,n] unit length": lambda v: close(v @ v, 1),
    "float[n,3] unit rows": lambda A: close((A**2).sum(axis=1), 1),
    "float[n] unit sum": lambda p: close(p.sum(), 1) and p.min() >= 0,
    "float[n,n] binary symmetric zero diagonal": lambda A: (
        {*A.flat} <= {0, 1} and (A == A.T).all() and not A.trace()
    ),
    "float[n,n] in 0..9 zero diagonal with zeros": lambda A: A.min() == 0 == A.trace(),
    "float[n,3] in 0..50 whole": lambda A: A.dtype == float and not (A % 1).any(),
    "float[4,4] with (1:3,1:3) skew with (4,:) = 0": lambda S: (
        (S[:3, :3] == -S[:3, :3].T).all() and not S[3].any()
    ),
    "float[n,3] in 5..9 with (n,:) = [0,-1,2.5]": lambda A: list(A[-1]) == [0, -1, 2.5],
    "float[6] with (1:3) unit length": lambda v: close(v[:3] @ v[:3], 1),
}


def drawn(text, count, generic):
    filler = Filler(SIZES, Literals(), {}, np.random.default_rng(0), generic)
    return filler.batch({"x": parse_spec(text)}, count)


@pytest.mark.parametrize("text", STRUCTURES)
def test_a_structure_is_drawn_and_kept(text):
    batch = drawn(text, 60, generic=False)
    case = drawn(text, 1, generic=True)
    space = Space(case, lambda _, spec: spec)
    steered, _ = space.cases(space.origin + np.linspace(-0.7, 0.7, len(space.origin))[None])
    stencils = [stencil.copies(case) for stencil in (NUDGED, TYPICAL, *LINES)]
    for moved in (batch, steered, simpler_variants(case, "x").first(30), *stencils):
        assert len(moved)
        assert all(map(STRUCTURES[text], moved.columns["x"]))
    assert len(np.unique(batch.columns["x"], axis=0)) > 15
    np.testing.assert_array_equal(stencils[0].columns["x"][0], case.columns["x"][0])


@pytest.mark.parametrize("text", STRUCTURES)
def test_what_a_structure_sets_makes_no_edge(text):
    batch = drawn(text, 20, generic=True)
    met = (conditions_met(batch.specs, {}, batch.named(i), SIZES, ["x"]) for i in range(20))
    assert sum(not any(one.is_edge for one in conditions) for conditions in met) >= 15


def test_scaled_numbers_are_of_the_size_of_their_range():
    numbers = drawn("float[n] in -5e7..5e7 scaled", 50, generic=True).columns["x"]
    assert np.quantile(np.abs(numbers), 0.1) > 1e5


def test_a_half_turn_is_an_edge():
    specs, axis = {"R": parse_spec("float[3,3] rotation")}, np.array([[2, 3, 6]]) / 7
    met = conditions_met(specs, {}, {"R": 2 * axis.T @ axis - np.eye(3)}, {})
    assert [one.words for one in met if one.is_edge] == ["R is a half turn or none, or nearly"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("float rotation", "needs an array"),
        ("float[m,n] rotation", "needs a square matrix"),
        ("int[n] unit length", "needs real floats"),
        ("float[n,n] rotation skew", "needs no modifier but"),
        ("float[n,n] orthogonal with nan", "needs no modifier but"),
        ("float[n] in 0..2 binary", "without a range"),
        ("float[n] in 1..2 with zeros", "holds no zeros"),
        ("float[n,n] with (1) = 0", "needs 2 subscripts"),
        ("float[n] with (k) = 0", "own dimensions"),
        ("float[n] with (1:2) sorted", "cannot be sorted"),
        ("float[3] with (5) = 0", "lies outside"),
        ("float[3] with (:) = [1,2]", "do not fill"),
    ],
)
def test_a_structure_that_cannot_be_is_refused(text, message):
    with pytest.raises(SpecError, match=message):
        drawn(text, 1, generic=False)
