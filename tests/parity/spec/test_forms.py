"""Each form in docs/specs.md: what the port gets, and what Octave gets."""

import numpy as np
import pytest
from hypothesis import strategies
from scipy import sparse

from pyport.parity import (
    Handle,
    Known,
    OctaveFunction,
    Output,
    Pair,
    SpecError,
    check,
    check_inputs,
    const,
    derived,
    one_of,
)
from pyport.parity.generate.batch import Filler, Literals
from pyport.parity.spec.declare import as_spec

SIZES = {"m": 3, "n": 4, "k": 2}
HOLDS = OctaveFunction.from_source("function y = holds(x, condition)\ny = eval(condition);")


def function(body, inputs="x", outputs="y"):
    return OctaveFunction.from_source(f"function [{outputs}] = f({inputs})\n{body}")


def drawn(declared, count):
    literals = Literals((0.5, 3.0, 1e6), ("a long literal, with é", "Q"))
    filler = Filler(SIZES, literals, {}, np.random.default_rng(0))
    return filler.batch({"x": as_spec(declared)}, count)


def array(x, dtype, *shape):
    return x.dtype == dtype and x.shape == shape


def within(x, low, high):
    return bool(np.all((low <= x) & (x <= high)))


def is_a(name, *shape):
    return f"isa(x, '{name}') && isequal(size(x), {list(shape)})"


FORMS = [
    ("float", lambda x: type(x) is float and abs(x) <= 1000, is_a("double", 1, 1)),
    ("float in 0..1", lambda x: 0 <= x <= 1, "x <= 1"),
    ("float in 1e-9..2e-9", lambda x: 1e-9 <= x <= 2e-9, "x > 0"),
    ("float in -1e300..1e300", lambda x: abs(x) <= 1e300, "isfinite(x)"),
    ("float in -pi..-k", lambda x: -np.pi <= x <= -2, "x < 0"),
    ("float[m,n]", lambda x: array(x, float, 3, 4) and within(x, -1e3, 1e3), is_a("double", 3, 4)),
    ("float[m,n,k]", lambda x: array(x, float, 3, 4, 2), is_a("double", 3, 4, 2)),
    ("float[m]", lambda x: array(x, float, 3), is_a("double", 3, 1)),
    ("float[1,n]", lambda x: array(x, float, 4), is_a("double", 1, 4)),
    ("float[m,1]", lambda x: array(x, float, 3, 1), is_a("double", 3, 1)),
    ("float[0,n]", lambda x: array(x, float, 0, 4), is_a("double", 0, 4)),
    ("float[k*(n+1) - max(m, 1)//2]", lambda x: len(x) == 9, is_a("double", 9, 1)),
    ("int", lambda x: type(x) is int and abs(x) <= 100, is_a("double", 1, 1)),
    ("int[m] in 1..k", lambda x: array(x, int, 3) and within(x, 1, 2), is_a("double", 3, 1)),
    ("index(n)", lambda x: type(x) is int and 0 <= x < 4, "any(x == 1:4)"),
    ("index(k)[m]", lambda x: array(x, int, 3) and within(x, 0, 1), "all(x == 1 | x == 2)"),
    ("index(n)[n] distinct", lambda x: sorted(x) == [0, 1, 2, 3], "isequal(sort(x'), 1:4)"),
    ("size(n)", lambda x: type(x) is int and x == 4, "isfloat(x) && x == 4"),
    ("bool", lambda x: type(x) is bool, is_a("logical", 1, 1)),
    ("complex in -1..1", lambda x: max(abs(x.real), abs(x.imag)) <= 1, "iscomplex(x)"),
    ("single in 0.1..0.3", lambda x: x.dtype == "f" and 0.1 <= float(x) <= 0.3, "isa(x, 'single')"),
    ("int8[m]", lambda x: array(x, np.int8, 3), is_a("int8", 3, 1)),
    ("int64[m] distinct", lambda x: len(set(x)) == 3, is_a("int64", 3, 1)),
    ("uint64[m] distinct", lambda x: len(set(x)) == 3, is_a("uint64", 3, 1)),
    ("uint64", lambda x: type(x) is np.uint64, is_a("uint64", 1, 1)),
    ("uint8[m,n] in 5..9", lambda x: within(x, 5, 9), is_a("uint8", 3, 4)),
    ("str", lambda x: type(x) is str and len(x) <= 12, "ischar(x) && rows(x) <= 1"),
    ("str[n]", lambda x: len(x) == 4, "isrow(x)"),
    ('str[1..5] of "a-c "', lambda x: 1 <= len(x) <= 5 and set(x) <= set("abc "), "isrow(x)"),
    ("char[m,n]", lambda x: [len(row) for row in x] == [4] * 3, is_a("char", 3, 4)),
    ("const(3)", lambda x: x == 3, "isfloat(x) && x == 3"),
    ("const([])", lambda x: x.size == 0, is_a("double", 0, 0)),
    ('oneof("sum", "mean")', lambda x: x in ("sum", "mean"), "any(strcmp(x, {'sum', 'mean'}))"),
    ("struct(w: float[n], i: index(1))", lambda x: x["i"] == 0, "x.i == 1 && rows(x.w) == 4"),
    ("struct(x: float)[k]", lambda x: list(map(type, x)) == [dict] * 2, is_a("struct", 2, 1)),
    ("struct()", lambda x: x == {}, is_a("struct", 1, 1)),
    ("cell()", lambda x: x == [], is_a("cell", 0, 0)),
    ("cell(float, str)", lambda x: list(map(type, x)) == [float, str], is_a("cell", 1, 2)),
    ("cell(str)[k]", lambda x: list(map(type, x)) == [str] * 2, is_a("cell", 2, 1)),
    ("cell(index(1))[1,k]", lambda x: x == [0, 0], "isequal(x, {1, 1})"),
    ("float[n] with nan", lambda x: not np.isinf(x).any(), "~any(isinf(x))"),
    ("float[n] with inf", lambda x: not np.isnan(x).any(), "~any(isnan(x))"),
    ("float[m,n] in 2..3 with ones", lambda x: within(x[:, 1:], 2, 3), "all(x(:, 1) == 1)"),
    ("float[m,n] sorted", lambda x: (x[1:] >= x[:-1]).all(), "isequal(x, sort(x))"),
    ("float[n] sorted distinct", lambda x: (np.diff(x) > 0).all(), "all(diff(x) > 0)"),
    ("single[9] in 1..1.0001 distinct", lambda x: len(set(x)) == 9, "numel(unique(x)) == 9"),
    ("float[m,n] in 0..1 nonzero", lambda x: x.all() and within(x, 0, 1), "all(x(:))"),
    ("int[n] in -3..0 nonzero", lambda x: within(x, -3, -1), "all(x)"),
    ("float[n,n] symmetric", lambda x: (x == x.T).all(), "issymmetric(x)"),
    ("float[n,n] positive definite", lambda x: min(np.linalg.eigvalsh(x)) > 0, "isdefinite(x)"),
    ("float[m,n] sparse", lambda x: type(x) is sparse.csr_array, "issparse(x)"),
    ("float[m,n] in 1..2 sparse", lambda x: within(x.data, 1, 2), "issparse(x)"),
    ("bool[m,n] sparse", lambda x: x.dtype == bool, "issparse(x) && islogical(x)"),
    ({"a": ["int", "bool"]}, lambda x: type(x["a"][1]) is bool, "islogical(x.a{2})"),
    (const({"a": np.int8(1)}), lambda x: x == {"a": 1}, "isa(x.a, 'int8')"),
    (one_of(1.5, "a"), lambda x: x in (1.5, "a"), "isscalar(x)"),
    (Handle("@(x) x.^2", np.square), lambda x: x(3) == 9, "x(3) == 9"),
    (lambda n, rng: rng.random(n), lambda x: x.shape == (4,), is_a("double", 4, 1)),
    (
        derived(lambda v: v * 0, like="index(n)[1,k]", v="int[k]"),
        lambda x: not x.any(),
        "x == [1 1]",
    ),
]


@pytest.mark.parametrize(
    ("declared", "in_python", "in_octave"),
    FORMS,
    ids=[form if isinstance(form, str) else type(form).__name__ for form, *_ in FORMS],
)
def test_generated_values_stay_inside_their_spec(declared, in_python, in_octave):
    batch = drawn(declared, 400)
    assert [x for x in batch.port_columns()[0] if not in_python(x)] == []
    some = batch.take(range(20)).octave_columns()
    answers = HOLDS.run([*some, [in_octave] * 20], 20, 1)
    assert not answers.errors and np.all(answers.outputs[0])


def test_ends_and_special_values_do_turn_up():
    assert {0, 1} <= set(drawn("float in 0..1", 400).port_columns()[0])
    assert {-128, 127} <= set(drawn("int8", 400).port_columns()[0])
    values = np.array(drawn("float with nan and inf", 400).port_columns()[0])
    assert np.isnan(values).any() and {np.inf, -np.inf} <= set(values)


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ("double[n]", "not a type"),
        ("float[m,", "ends too early"),
        ("float[1..3]", "name the dimension"),
        ("float[2.5]", "whole numbers"),
        ("float in 2..1", "empty"),
        ("float in 0..inf", "with inf"),
        ("int8 in 0..300", "within -128..127"),
        ("int with nan", "floating-point"),
        ("float[m,n] symmetric", "square"),
        ("float[n] positive", "give a range"),
        ("float in 0..0 nonzero", "nonzero"),
        ("index", "index\\(n\\)"),
        ("str of 'z-a'", "upwards"),
        ("struct(a: int, a: int)", "twice"),
        (float, "not a spec"),
        (3, "const"),
    ],
)
def test_a_bad_spec_says_what_is_wrong(declared, message):
    with pytest.raises(SpecError, match=f"argument x: .*{message}"):
        Pair("f.m", abs, {"x": declared})


def test_a_case_past_the_limit_is_refused():
    with pytest.raises(SpecError, match="limit"):
        check(Pair(function("y = x;"), abs, {"x": "float[n,n]"}, dims={"n": 10**6}))


@pytest.mark.parametrize(
    ("body", "port", "returns"),
    [
        ("[~, y] = max(x);", np.argmax, "index"),
        ("y = x;", np.negative, "value up to sign"),
        ("y = x;", np.flip, "value up to order"),
        ("y = find(x > 0);", lambda x: np.flatnonzero(x > 0)[::-1], "index up to order"),
        ("y = x;", np.negative, lambda y, x: y * y + x),
        ("y = x;", lambda x: x * (1 + 1e-8), Output(rtol=1e-6, reason="iterative")),
    ],
)
def test_each_kind_of_output_excuses_a_difference(body, port, returns):
    pair = Pair(function(body), port, {"x": "float[n]"}, {"y": returns})
    assert check(pair, 100, 0).verdict == "agree"
    assert check(pair.replace(returns=None), 100, 0, shrink=False).verdict == "differ"


@pytest.mark.parametrize(
    "option",
    [
        {"assume": lambda x: x >= 0},
        {"known": [Known("negative", when=lambda x: x < 0)]},
        {"known": [Known("not ported", output="z")]},
        {"returns": {"y": "value", "z": "ignore"}},
        {"args": {"x": strategies.floats(0, 9)}},
    ],
)
def test_each_option_excuses_a_difference(option):
    pair = Pair(function("y = x; z = x;", outputs="y, z"), lambda x: (x, abs(x)), {"x": "float"})
    assert check(pair.replace(**option), 100, 0).verdict == "agree"
    assert check(pair, 100, 0, shrink=False).verdict == "differ"


def test_examples_are_always_tried():
    pair = Pair(function("y = x;"), lambda x: x * (x != 1e9), {"x": "float"}, examples=[(1e9,)])
    assert check(pair, 50, 0).counterexample == {"x": 1e9}


def test_columns_and_varargin():
    pair = Pair(
        function("y = [size(varargin{1}), nargin];", "varargin"),
        lambda x, n: [n, x.shape[1], 2],
        {"x": "float[n]", "n": "size(n)"},
        columns=True,
    )
    assert check(pair, 100, 0).verdict == "agree"


def test_given_inputs_must_fit_their_spec():
    for spec, value in [("int", 1.5), ("uint8[n]", [300]), ("char[m,n]", ["a", "bc"])]:
        with pytest.raises(SpecError):
            check_inputs(Pair(function("y = x;"), lambda x: x, {"x": spec}), [value])


def test_a_port_cannot_change_the_inputs_inside_a_struct_array():
    def port(records):
        records["v"][0] += 1
        return 0

    records = np.array([(np.zeros(2),), (np.zeros(2),)], dtype=[("v", object)])
    assert check_inputs(Pair(function("y = 0;"), port), [records]).verdict == "differ"
    assert not records["v"][0].any()
