"""Ports that are called in another way than their references."""

import json
import re

import numpy as np
import pytest

from pyport.options import Options
from pyport.parity import (
    Convention,
    OctaveFunction,
    Pair,
    SpecError,
    check,
    check_inputs,
    dispatched,
    explain,
    record,
    replay,
    strength,
    with_convention,
)
from pyport.parity.conventions import convention_source, sentences
from pyport.parity.infer import RealCall, infer
from pyport.parity.render.summary import summary
from pyport.parity.render.table import table_lines

CASES = 40
HEIGHT = """function h = f(body, angle, unit)
if nargin < 3, unit = 'd'; end
if isempty(body), body = struct('Radius', 2); end
if strncmp(unit, 'd', 1), angle = angle * pi / 180; end
h = body.Radius * sin(angle);
"""
TRACES = """function t = f(A)
t = zeros(size(A, 3), 1);
for k = 1:size(A, 3), t(k) = trace(A(:, :, k)); end
"""
GAS = """function out = gas(fun, a, b)
switch lower(fun)
  case 'p_vt', out = 8 * b / a;
  case {'u_t', 'e_t'}
    out = 12 * a;
    if sin(a) > 2, out = 20 * a; end
  case 'unported', out = 0;
end
"""


def found(source, port, args=None):
    return with_convention(Pair(OctaveFunction.from_source(source), port, args))


def height(angle, ell=None, deg=True):
    return (ell or 2) * np.sin(np.radians(angle) if deg else angle)


class Gas:
    constant = 8

    def p_vT(self, v, t):
        return self.constant * t / v

    def u_t(self, t):
        return 12 * t


class OtherGas(Gas):
    constant = 9


@pytest.mark.parametrize(
    ("inputs", "body", "port", "expected"),
    [
        ("a, b", "", lambda b, a: 0, {"names": {"a": "a", "b": "b"}}),
        ("numIters, X", "", lambda x, num_iters: 0, {"names": {"numIters": "num_iters", "X": "x"}}),
        ("x, y, n", "", lambda count, y, x: 0, {"names": {"x": "x", "y": "y", "n": "count"}}),
        ("x, tol", "if nargin < 2, tol = 1; end", lambda x, axis=0, tolerance=1: 0,
         {"names": {"tol": "tolerance"}}),
        ("x, loud, tol", "if nargin < 2, loud = false; end", lambda x, tol=1, most=9: 0,
         {"without": ["loud"]}),
        ("x, how", "if nargin < 2, how = 'lin'; end", lambda x, how="linear": 0,
         {"values": {"how": {"lin": "linear"}}}),
        ("x, wrap", "if nargin < 2, wrap = 'off'; end\nr = strcmp(wrap, 'on');",
         lambda x, wrap=False: 0, {"values": {"wrap": {"off": False, "on": True}}}),
        # The defaults do not mean the same, so they are what is compared.
        ("x, unit", "if nargin < 2, unit = 'd'; end\nr = unit == 'd';", lambda x, deg=False: 0,
         {"without": ["unit"]}),
        # One name in common is too little, and so is a name that differs only in case.
        ("x, y", "", lambda y, z: 0, {}),
        ("x, tol", "", lambda x, **options: 0, {}),
        ("x, w", "if nargin < 2, w = 'flat'; end", lambda x, w=np.ones(3): 0, {}),  # noqa: B008
        ("A, a", "", lambda a, vector: 0, {}),
        ("x, w", "if nargin < 2, w = 1; end", lambda x, scale=None: 0, {}),
        ("x, opts", "if nargin < 2, opts.tol = 1; end\nif isempty(opts), opts = 1; end\nopts.tol;",
         lambda x, options=None: options["tol"], {}),
    ],
)  # fmt: skip
def test_what_the_signatures_show(inputs, body, port, expected):
    pair = found(f"function r = f({inputs})\n{body}\n", port)
    assert pair.convention == Convention(**expected)
    declared = eval(f"dict({convention_source(pair)})", {"Convention": Convention})
    assert declared.get("convention", Convention()) == pair.convention


def test_an_order_is_not_chosen_because_it_would_agree():
    pair = found("function r = f(a, b)\nr = a - b;", lambda p, q: q - p)
    assert check_inputs(pair, (5.0, 3.0)).verdict == "differ"


def test_options_are_compared_in_both_spellings_and_reported():
    pair = found(HEIGHT, height)
    pair = infer(pair.function, pair.port, pair.args, convention=pair.convention).completed(pair)
    row = summary(check(pair, CASES, 0), Options())
    assert row["verdict"] == "agree"
    assert row["convention"] == [
        "unit='d' is deg=True, and unit='other' is deg=False",
        "only the original is given body, always as []",
        "not compared: the port's ell, left out of every call",
    ]
    assert "body, always as []" in row["text"]
    table = "\n".join(table_lines([row, row | {"name": "g"}]))
    assert table.count("f, g: only the original is given body") == 1

    def always_degrees(angle, ell=None, deg=True):
        return height(angle)

    row = summary(check(pair.replace(port=always_degrees), CASES, 0), Options())
    assert row["verdict"] == "differ"
    assert "deg = False" in row["text"]


def test_real_calls_are_read_through_the_convention():
    pair, number = found(HEIGHT, height), lambda x: np.array([[x]])
    calls = [
        RealCall((0.5, None, False), "a test", parameters=("angle", "ell", "deg")),
        RealCall((0.25, 7.0), "sets what the original is not told", parameters=("angle", "ell")),
        RealCall(({"Radius": number(5.0)}, number(30.0), "d"), "a demo"),
        RealCall((np.empty((0, 0)), number(40.0), "grad"), "has a word with no spelling"),
    ]
    guess = infer(pair.function, pair.port, pair.args, convention=pair.convention, calls=calls)
    assert {example[1:] for example in guess.examples} == {(0.5, "other"), (30, "d")}
    assert check(guess.completed(pair), CASES, 0).verdict == "agree"


def test_declared_specs_are_kept():
    assert found(HEIGHT, height, pasted := found(HEIGHT, height).args).args == pasted
    assert list(found(HEIGHT, height, {"angle": "float"}).args) == ["body", "angle"]
    words = found(HEIGHT, height, {"unit": "oneof('degrees', 'rad')"}).convention.values
    assert words == {"unit": {"degrees": True, "rad": False}}
    assert "body" not in found(HEIGHT, height, {"body": "struct(Radius: float)"}).convention.without


def documented(A):
    """A has the shape (n, 3, 3)."""
    return np.array([np.trace(matrix) for matrix in A])


def undocumented(A):
    return np.array([np.trace(matrix) for matrix in A])


def on_the_last_axis(A):
    """A: a sequence of matrices"""
    return np.array([np.trace(A[:, :, k]) for k in range(A.shape[2])])


@pytest.mark.parametrize(
    ("port", "is_first"),
    [
        (documented, True),
        (lambda A: np.linalg.det(A), True),  # it runs on nothing else
        (undocumented, False),
        (on_the_last_axis, False),
    ],
)
def test_the_axis_of_a_stack(port, is_first):
    assert found(TRACES, port).convention.stacks_first == is_first


def test_a_stack_is_inferred_as_one():
    pair = found(TRACES, documented)
    guess = infer(pair.function, pair.port, convention=pair.convention)
    assert guess.args == {"A": "float[m,n,k]"}
    assert check(guess.completed(pair), CASES, 0).verdict == "agree"


def test_stacks_go_in_and_out_on_the_first_axis(pair_of):
    body = "r = A; for k = 1:size(A, 3), r(:, :, k) = k * A(:, :, k); end; n = size(A, 3);"
    pair = pair_of(
        body,
        lambda A: (A * np.arange(1, len(A) + 1)[:, None, None], len(A)),
        {"A": "float[2,3,n]"},
        out="r, n",
        convention=Convention(stacks_first=True),
    )
    assert check(pair, CASES, 0).verdict == "agree"


def test_varargout_gives_as_many_outputs_as_the_port_has():
    def both(x):
        return x + 1, x + 3

    source = "function varargout = f(x)\n% [up, more] = f(x)\n"
    source += "varargout{1} = x + 1; varargout{2} = x + 2;"
    report = check(found(source, both, {"x": "int"}), CASES, 0, shrink=False)
    assert list(report.pair.outputs) == ["up", "more"]
    assert report.failure.difference.name == "more"


def test_a_pair_for_each_choice():
    gas, specs = OctaveFunction.from_source(GAS), {"v": "float in 1..9", "t": "float"}
    verdicts = {
        (owner, pair.label): check(pair, CASES, 0, shrink=False).verdict
        for owner in (Gas, OtherGas)
        for pair in dispatched(gas, owner, specs)[: 1 + (owner is Gas)]
    }
    assert verdicts == {
        (Gas, "gas.p_vT"): "agree",
        (Gas, "gas.u_t"): "agree",
        (OtherGas, "gas.p_vT"): "differ",
    }
    with pytest.raises(SpecError, match="rho has a spec, but none of the ports takes it"):
        dispatched(gas, Gas, {"rho": "float"})
    with pytest.raises(SpecError, match="chooses by no name"):
        dispatched(gas, json, specs)


def test_the_command_checks_each_choice_that_a_module_has(pyport, tmp_path):
    (tmp_path / "gas.m").write_text(GAS.replace("sin(a) > 2", "false"))
    (tmp_path / "ideal.py").write_text("u_t = lambda t: 12 * t\ne_t = lambda t: t * 12\n")
    result = pyport("check", "gas.m", "ideal.py", "--cases", "40", "--no-explain", "--json")
    verdicts = {row["name"]: row["verdict"] for row in json.loads(result.stdout)}
    assert verdicts == {"gas.u_t": "agree", "gas.e_t": "agree"}


def test_one_method_is_one_choice():
    pair = found(GAS, Gas.u_t, {"t": "float"})
    assert pair.args == {"fun": 'const("u_t")', "t": "float"}
    assert sentences(pair) == [
        "the port is a method of Gas(), made with no arguments",
        "only the original is given fun, which names the port",
    ]


def test_a_branch_of_the_choice_that_never_ran_is_not_passed_over():
    pair = found(GAS, Gas.u_t)
    pair = infer(pair.function, pair.port, pair.args, convention=pair.convention).completed(pair)
    assert check(pair, CASES, 0).verdict == "inconclusive"


def test_patches_strength_and_recordings_go_through_a_convention(tmp_path):
    (tmp_path / "f.m").write_text("function r = f(kind, x, k)\ns = rem(x, 3);\nr = k * s;\n")
    (tmp_path / "p.py").write_text(
        "import numpy as np\n\n\nclass Stats:\n    def f(self, k, x):\n"
        "        s = np.mod(x, 3)\n        return k * s\n"
    )
    exec(compile((tmp_path / "p.py").read_text(), str(tmp_path / "p.py"), "exec"), port := {})
    args = {"kind": "const(1)", "x": "int", "k": "int"}
    convention = Convention(without=["kind"], names={"x": "x"})
    pair = Pair(tmp_path / "f.m", port["Stats"].f, args, convention=convention)
    why = explain(check(pair, 20, 0, shrink=False))
    assert "fmod" in why.fix.diff
    assert why.divergence.python.name == "s"

    def right(x, k, base):
        return k * np.fmod(x, base)

    other = pair.replace(port=right, convention=Convention(without=["kind"], options={"base": 3}))
    record(pair, tmp_path / "recorded", 20, 0)
    assert replay(other, tmp_path / "recorded").verdict == "agree"
    assert replay(pair, tmp_path / "recorded").verdict == "differ"
    assert strength(other, 20).caught


class NeedsUnits:
    def __init__(self, units):
        self.units = units

    def f(self, x):
        return x


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"without": "x"}, "without must be a list"),
        ({"values": {"x": [1]}}, "values['x'] must be a dict"),
        ({"without": ["x"], "names": {"x": "x"}}, "both passes x"),
        ({"names": {"x": "x"}, "options": {"x": 1}}, "the port's x two values"),
        ({"without": ["y"]}, "names 'y', which is no argument"),
        ({"names": {"x": "z"}}, "cannot be called"),
        ({"values": {"x": {1: 2}}}, "no spelling of x='a'"),
    ],
)
def test_a_bad_convention_is_refused(pair_of, options, message):
    with pytest.raises(SpecError, match=re.escape(message)):
        convention = Convention(**options)
        check(pair_of("r = x;", lambda x: x, {"x": "const('a')"}, convention=convention), 5)


def test_a_class_that_needs_arguments(pair_of):
    with pytest.raises(SpecError, match=r"NeedsUnits\(\) raised TypeError"):
        pair_of("r = x;", NeedsUnits.f, {"x": "float"})
