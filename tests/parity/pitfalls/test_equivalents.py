"""A patch copies these functions into a user's file, so each is searched beyond its example."""

import numpy as np
import pytest

from pyport.parity import OctaveFunction, Pair, check, check_inputs
from pyport.parity.pitfalls import equivalents as ours

TEXT = 'str[1..8] of "ab"'
PART = 'str[1..2] of "ab"'
CASES = {
    "round(a)": (ours.round_half_away, ["float[n] with nan"]),
    "int8(a)": (lambda a: ours.saturate(a, np.int8), ["float[n] with nan"]),
    "a .* b": (lambda a, b: ours.saturating(np.multiply, a, b), ["int16[n]", "float"]),
    "a ./ b": (lambda a, b: ours.saturating(np.divide, a, b), ["int32[n]", "int32[n]"]),
    "mod(a, b)": (ours.octave_mod, ["float[n] in -9..9", "float in -2..2"]),
    "rem(a, b)": (ours.octave_rem, ["float[n] in -9..9", "float in 0.1..2"]),
    "a:b:c": (ours.colon, ["float in -2..2", "float in 0.1..1", "float in -2..2"]),
    "a:-b:c": (
        lambda a, b, c: ours.colon(a, -b, c),
        ["int in 0..3", "float in 0.1..1", "int in 0..3"],
    ),
    "hist(a, b)": (lambda a, b: ours.octave_hist(a, b)[0], ["int[n] in 0..20", "int in 2..5"]),
    "nthargout(2, @sort, a, 'descend') - 1": (ours.argsort_descending, ["float[n] with nan"]),
    "num2str(a)": (ours.num2str, ["float with inf"]),
    "strrep(a, b, 'xyz')": (lambda a, b: ours.strrep(a, b, "xyz"), [TEXT, PART]),
}


@pytest.mark.parametrize("octave", CASES)
def test_an_equivalent_agrees_with_octave(octave):
    port, specs = CASES[octave]
    args = dict(zip("abc", specs, strict=False))
    source = f"function y = f({', '.join(args)})\n  y = {octave};\nend\n"
    report = check(Pair(OctaveFunction.from_source(source), port, args), cases=200, seed=0)
    assert report.verdict == "agree", report.counterexample


HUGE = np.array([-np.inf, -1e30, -2.5, np.nan, 2.0**63, 2.0**64, np.inf])


@pytest.mark.parametrize("name", ["int8", "uint8", "int32", "int64", "uint64"])
def test_saturate_stops_at_the_limits_of_any_type(name):
    convert = OctaveFunction.from_source(f"function y = f(a)\n  y = {name}(a);\nend\n")
    expected = convert(HUGE).ravel()
    np.testing.assert_array_equal(ours.saturate(HUGE, name), expected, strict=True)
    assert repr(ours.saturate(np.inf, name)) == repr(expected[-1])


@pytest.mark.parametrize(
    ("octave", "inputs"),
    [
        ("hist(a, b)", [np.array([1, np.inf, 2, -np.inf, 1.1]), 3]),
        ("hist(a, b)", [np.array([1, 2, 2.2, 9]), np.array([3.0, 1, 2])]),
        ("strrep(a, b, 'xyz')", ["ab", ""]),
    ],
)
def test_an_equivalent_agrees_on_unusual_inputs(octave, inputs):
    reference = OctaveFunction.from_source(f"function y = f(a, b)\n  y = {octave};\nend\n")
    assert check_inputs(Pair(reference, CASES[octave][0]), inputs).verdict == "agree"
