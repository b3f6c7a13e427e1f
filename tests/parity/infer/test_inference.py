import json
import math
import shlex

import numpy as np
import pytest

from pyport.course import REFERENCES, ex4, ex7
from pyport.mfile import Source
from pyport.parity import OctaveError, OctaveFunction, Pair, check
from pyport.parity.infer import NeedsSpec, infer


def reference(inputs, body, outputs="r", **options):
    return OctaveFunction.from_source(f"function {outputs} = f({inputs})\n{body}\nend", **options)


def verdict(function, port):
    guess = infer(function, port)
    pair = Pair(function, port, guess.args, guess.returns, guess.dims)
    return check(pair, cases=200, seed=0, shrink=False).verdict


@pytest.mark.parametrize(
    ("inputs", "body", "specs", "dims"),
    [
        ("X, y, w", "r = sumsq(X * w - y);", ["float[m,n]", "float[m]", "float[n]"], {}),
        ("A", "r = trace(A * A);", ["float[n,n]"], {}),
        ("W, X", "r = [ones(rows(X), 1), X] * W';", ["float[m,n+1]", "float[k,n]"], {}),
        ("x", "r = [0, diff(x)];", ["float[1,n]"], {}),
        ("u, v", "r = cross(u, v);", ["float[3]", "float[3]"], {}),
        ("x", "r = x(3);", ["float[n]"], {"n": (3, 8)}),
        ("x", "r = reshape(x, 2, []);", ["float[2*n]"], {"n": (1, 4)}),
        ("x, a, b", "r = reshape(x, a, b);", ["float[m*n]", "size(m)", "size(n)"], {}),
        ("x, k", "r = x(1:k);", ["float[n]", "int in 1..n"], {}),
        ("x, k", "r = x(1:end-k);", ["float[n]", "int in 0..n"], {}),
        ("A, i, j", "r = A(i, j);", ["float[m,n]", "index(m)", "index(n)"], {}),
        ("x, keep", "r = x(keep);", ["float[n]", "bool[n]"], {}),
        ("x, y", "r = 0; for i = 1:numel(x), r += x(i) * y(i); end", ["float[n]"] * 2, {}),
        ("a, b, n", "r = linspace(a, b, n);", ["float", "float", "int in 1..8"], {}),
        ("a, x", "r = a / x;", ["float", "float nonzero"], {}),
        ("x", "r = sqrt(x);", ["float[n] in 0..1000"], {}),
        ("x", "% May be complex.\nr = sqrt(x);", ["float[n]"], {}),
        ("x", "r = sum(x(~isnan(x)));", ["float[n] with nan"], {}),
        ("x, k", "arguments\nx (1,:)\nk (1,1) int8\nend\nr = x + k;", ["float[1,n]", "int8"], {}),
        ("x", "r = sort(x);", ["float[n]"], {"n": (1, 32)}),
        ("A", "r = chol(A);", ["float[n,n] positive definite"], {}),
        ("X", "r = X - mean(X);", ["float[m,n]"], {"m": (2, 8)}),
        ("X", "% Centre a vector or a matrix.\nr = X - mean(X);", ["float[m,n]"], {}),
        ("s", "r = strsplit(s, ';');", ['str of "a-zA-Z0-9 ,.;"'], {}),
        ("how", "switch how, case 'up', r = 1; case {'a', 'b'}, r = 2; end",
         ['oneof("up", "a", "b")'], {}),
        ("p, x", "r = p.w' * x + p.offset;",
         ["struct(w: float[n], offset: float)", "float[n]"], {}),
    ],
)  # fmt: skip
def test_specs_from_the_reference_alone(inputs, body, specs, dims):
    guess = infer(reference(inputs, body))
    assert (list(guess.args.values()), guess.dims) == (specs, dims)


@pytest.mark.parametrize(
    ("inputs", "body", "right", "wrong"),
    [
        # Each wrong port agrees on a smaller domain: scalars, vectors, squares or rows.
        ("A, B", "r = A * B;", lambda A, B: A @ B, lambda A, B: A * B),
        ("A", "r = norm(A);", lambda A: np.linalg.norm(A, 2), np.linalg.norm),
        ("X", "r = X(:, 1) + X;", lambda X: X[:, :1] + X, lambda X: X[:, 0] + X),
        ("x", "r = cumsum(x);", np.cumsum, lambda x: float(x)),
        ("x, y", "r = x * y';", lambda x, y: np.outer(x, y), lambda x, y: x @ y.T),
        ("x", "[~, r] = max(x);", lambda x: x.argmax(), lambda x: x.argmax() - 1),
        ("x", "r = numel(x);", lambda x: x.size, lambda x: x.size - 1),
    ],
)
def test_a_wrong_port_does_not_choose_its_own_domain(inputs, body, right, wrong):
    function = reference(inputs, body)
    assert (verdict(function, right), verdict(function, wrong)) == ("agree", "differ")


def test_the_port_settles_what_the_reference_leaves_open():
    def annotated(x: float):
        return np.floor(x)

    def one_based(x, k):
        return x[k - 1]

    def same_length(x, y):
        if len(x) != len(y):
            raise ValueError("x and y must be as long as each other")
        return x.sum() + y.sum()

    floor = reference("x", "r = floor(x);")
    assert infer(floor, annotated).args == {"x": "float"}
    guess = infer(floor, lambda x: math.floor(x))
    assert guess.args == {"x": "float"}
    assert "also takes x as a column" in guess.notes[0]
    assert infer(reference("x, k", "r = x(k);"), one_based).args["k"] == "int in 1..n"
    sums = reference("x, y", "r = sum(x) + sum(y);")
    assert infer(sums).args == {"x": "float[m]", "y": "float[n]"}
    assert infer(sums, same_length).args == {"x": "float[n]", "y": "float[n]"}


@pytest.mark.parametrize(
    ("body", "port", "kind"),
    [
        ("[~, r] = min(x);", lambda x: x.argmin(), "index"),
        ("k = find(x > 0); r = k(:);", lambda x: np.flatnonzero(x > 0), "index"),
        ("[~, r] = min(x);", lambda x: x.argmin() + 1, None),
        ("[~, r] = min(x); r = 2 * r;", lambda x: 2 * x.argmin(), None),
        ("r = sum(x > 0) + 1;", lambda x: (x > 0).sum(), None),
        ("for i = 1:numel(x), r = i; x(i) = 0; end", lambda x: len(x) - 1, None),
    ],
)
def test_an_output_is_an_index_only_if_the_code_shows_it(body, port, kind):
    guess = infer(reference("x", body), port)
    assert guess.returns.get("r") == kind
    assert any("taken for an index" in note for note in guess.notes) == bool(kind)


def test_given_specs_take_precedence_and_share_their_dimensions():
    function = reference("X, w", "[~, r] = max(X * w);")
    given = {"X": "int[rows,cols] in 1..3"}
    guess = infer(function, None, given, {"r": "value"}, {"cols": (2, 3)})
    assert guess.args == {**given, "w": "float[cols]"}
    assert (guess.returns, guess.dims) == ({"r": "value"}, {"cols": (2, 3)})
    assert infer(function, None, {"X": "float[m,7]"}).args["w"] == "float[7]"


@pytest.mark.parametrize(
    ("file", "port"),
    [("ex4/nnCostFunction.m", ex4.nn_cost_function), ("ex7/recoverData.m", ex7.recover_data)],
)
def test_derived_sizes_of_the_course(file, port):
    function = OctaveFunction(REFERENCES / file)
    assert infer(function, port) == infer(function, port)
    assert verdict(function, port) == "agree"


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("r = a;\nif numel(b) ~= 77\n error('wrong length');\nend", "b"),
        ("r = a + b{1};", "b"),
        ("r = feval(a, b);", "a"),
    ],
)
def test_a_failure_names_the_argument(write, body, name):
    function = OctaveFunction(write("f.m", f"function r = f(a, b)\n{body}\nend\n"))
    with pytest.raises(NeedsSpec, match=f"^{name} needs a spec"):
        infer(function)


def test_a_missing_helper_is_not_blamed_on_an_argument():
    with pytest.raises(OctaveError, match=r"cannot run f.m: 'no_such_helper'"):
        infer(reference("x", "r = no_such_helper(x);"))


@pytest.mark.parametrize(
    "source",
    [
        "function y = f(a, ...\n  b)\n% One.\n%   Two.\n\n% Not this.\ny = a;",
        "% One.\n%   Two.\nfunction y = f(a)\ny = a; % Not this.",
        "% Copyright\nfunction y = f(a)\n%{\n One.\n   Two.\n%}\ny = a;",
    ],
)
def test_help_text(source):
    assert Source(source).functions[0].help == "One.\n  Two."


def test_the_printed_flags_can_be_pasted(write, pyport):
    write("pick.m", "function [v, at] = pick(X, w)\n  [v, at] = max(sum(X) .* w');\nend\n")
    write("pick.py", "def pick(X, w):\n    v = X.sum(axis=0) * w\n    return v.max(), v.argmax()\n")
    words = "check", "pick.m", "pick.py", "--json", "--cases", "100", "--seed", "0"
    first = pyport(*words)
    flags = json.loads(first.stdout)["inferred"]["flags"]
    assert flags == "--arg 'X=float[m,n]' --arg 'w=float[n]' --returns at=index --dim m=2..8"
    assert flags in first.stderr
    again = pyport(*words, *shlex.split(flags))
    assert (first.exit_code, again.exit_code, again.stderr) == (0, 0, "")


def test_an_optional_argument_may_be_left_out(write, pyport):
    write("up.m", "function y = up(x, by)\n  if nargin < 2, by = 1; end\n  y = x + by;\nend\n")
    write("up.py", "def up(x, by=1):\n    return x + by\n")
    result = pyport("check", "up.m", "up.py", "--arg", "x=float", "--cases", "10")
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("port", "words", "message"),
    [
        ("def add(a): ...", [], "add cannot be called with 2 arguments"),
        ("def add(a, b): ...", ["--arg", "c=float"], "add.m has no argument c; it has a, b"),
    ],
)
def test_a_mismatch_of_arguments_is_named(write, pyport, port, words, message):
    write("add.m", "function y = add(a, b)\n  y = a + b;\nend\n")
    write("add.py", port)
    result = pyport("check", "add.m", "add.py", *words)
    assert result.exit_code == 2
    assert message in result.stderr
