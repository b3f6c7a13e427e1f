"""The search finds what blind inputs miss, and stays inside what was declared."""

import math
import re

import numpy as np
import pytest

from pyport.parity import OctaveFunction, Pair, check, record, replay
from pyport.parity.generate.matching import matching_texts, patterns_in
from pyport.parity.infer import infer

REYNOLDS = {"v": "float in 0..5", "d": "float in 0.01..0.1"}
BAND = "r = p > exp(T / 3); if abs(p - exp(T / 3)) < 1e-6, r = 4; end"


def reference(inputs, body):
    return OctaveFunction.from_source(f"function r = f({', '.join(inputs)})\n{body}\nend")


def tax(x, rate=0.4):
    return 0.2 * min(x, 50000) + rate * max(x - 50000, 0)


def band(p, T, inside=4):
    return inside if abs(p - math.exp(T / 3)) < 1e-6 else float(p > math.exp(T / 3))


def is_rotation(A):
    return np.linalg.norm(A.T @ A - np.eye(3)) < 1e-3 and np.linalg.det(A) > 0


# The reference, its specs, a right port and a wrong one.
HIDDEN = {
    "a threshold a little off": (
        "r = v * d / 1.004e-6 > 2300;",
        REYNOLDS,
        lambda v, d: v * d > 2300 * 1.004e-6,
        lambda v, d: v * d / 1.004e-6 > 2300.001,
    ),
    "a thin band": (
        BAND,
        {"p": "float in 0..30", "T": "float in 1.1..9.9"},
        band,
        lambda p, T: band(p, T, 3),
    ),
    "the file's own number": (
        "r = 0.2 * min(x, 50000) + 0.4 * max(x - 50000, 0);",
        {"x": "float"},
        tax,
        lambda x: tax(x, 0.2),
    ),
    "a number that is never compared": (
        "r = mod(x, 86400);",
        {"x": "int"},
        lambda x: x % 86400,
        lambda x: x % 86400 if x < 86400 else x,
    ),
    "a computed threshold out of range": (
        "r = x; if x / 64 / 64 / 64 > 3, r = 0; end",
        {"x": "float"},
        lambda x: 0 if x / 64**3 > 3 else x,
        lambda x: x,
    ),
    "a whole number": (
        "r = a; if 7 * a + b == 60013, r = -1; end",
        {"a": "int in 0..9999", "b": "int in 0..9999"},
        lambda a, b: -1 if 7 * a + b == 60013 else a,
        lambda a, b: a,
    ),
    "a field": (
        "r = s.a^2 + s.b^2 > 7.3;",
        {"s": "struct(a: float in 0..3, b: float in 0..3)"},
        lambda s: s["a"] ** 2 + s["b"] ** 2 > 7.3,
        lambda s: s["a"] ** 2 + s["b"] ** 2 > 7.30001,
    ),
    "behind a busy loop": (
        "r = 0; for k = 1:70, r = r + (x > k); end\nif x * x > 77.7, r = -r; end",
        {"x": "float in 5..20"},
        lambda x: (math.ceil(x) - 1) * (-1 if x * x > 77.7 else 1),
        lambda x: (math.ceil(x) - 1) * (-1 if x * x > 77.70001 else 1),
    ),
    "a rotation": (
        "r = norm(A' * A - eye(3), 'fro') < 1e-3 && det(A) > 0;",
        {"A": "float[3,3]"},
        is_rotation,
        lambda A: np.array_equal(A, np.eye(3)),
    ),
    "a pattern": (
        r"r = ~isempty(regexp(s, '^(?<y>\d{4})-[[:upper:]]{2}$', 'once'));",
        {"s": "str"},
        lambda s: bool(re.match(r"[0-9]{4}-[A-Z]{2}$", s)),
        lambda s: bool(re.match(r"[0-9]{4}-[A-Z]{2}", s)),
    ),
    "two equal points": (
        "r = (x2 - x1) / hypot(x2 - x1, y2 - y1);",
        {"x1": "float in 0.11..0.73", "y1": "float in 5.11..5.73", "x2": "float", "y2": "float"},
        lambda x1, y1, x2, y2: (x2 - x1) / np.hypot(x2 - x1, y2 - y1),
        lambda x1, y1, x2, y2: (x2 - x1) / (np.hypot(x2 - x1, y2 - y1) or 1),
    ),
    "a default": (
        "if nargin < 2, a = 0.5; end\nr = a * x;",
        {"x": "float", "a": "float"},
        lambda x, a=0.5: a * x,
        lambda x, a=5.0: a * x,
    ),
}


@pytest.mark.parametrize("name", HIDDEN)
def test_what_blind_inputs_miss_is_found(name):
    body, args, right, wrong = HIDDEN[name]
    pair = Pair(reference(args, body), right, args, cases=1000)
    assert check(pair, seed=0).verdict == "agree"
    assert check(pair.replace(port=wrong), seed=0, shrink=False).verdict == "differ"


@pytest.mark.parametrize("name", ["a threshold a little off", "the file's own number", "a default"])
def test_a_recording_keeps_it(name, tmp_path):
    body, args, right, wrong = HIDDEN[name]
    pair = Pair(reference(args, body), right, args, cases=300)
    record(pair, tmp_path)
    assert replay(pair, tmp_path).verdict == "agree"
    assert replay(pair.replace(port=wrong), tmp_path).verdict == "differ"


def tried(pair, seed=0):
    report = check(pair, 500, seed)
    return [batch.inputs(i) for batch in report.further for i in range(len(batch))]


def test_a_declared_domain_is_never_left_and_a_seed_repeats_the_search():
    body = "r = (sum(x) > 50000) + (x(1) * k > 17.5) + (det(A) > 2.5) + (norm(A - eye(2)) < 1e-3);"
    args = {"x": "float[n] in 2..9 sorted", "k": "int in 1..4", "A": "float[2,2] in 0.5..3"}

    def port(x, k, A):
        return int(x[0] * k > 17.5) + int(A[0, 0] * A[1, 1] - A[0, 1] * A[1, 0] > 2.5)

    pair = Pair(reference(args, body), port, args, assume=lambda k: k != 3)
    cases = tried(pair)
    assert len(cases) > 20
    for x, k, A in (case.values() for case in cases):
        assert 2 <= x[0] <= x[-1] <= 9 and (np.diff(x) >= 0).all() and len(x) <= 8
        assert k in (1, 2, 4) and 0.5 <= A.min() <= A.max() <= 3
    assert repr(tried(pair)) == repr(cases) != repr(tried(pair, 1))


def test_a_number_that_sizes_an_array_is_not_made_huge():
    body = "r = numel(zeros(abs(k), 2)); if k > 5e8, r = 0; end"
    cases = tried(Pair(reference("k", body), lambda k: 2 * abs(k), {"k": "int"}))
    assert max((abs(case["k"]) for case in cases), default=0) <= 1000


def inferred(inputs, body, port, **options):
    bare = Pair(reference(inputs, body), port)
    return check(infer(bare.function, port).completed(bare), 500, 0, **options)


def test_inferred_sizes_grow_and_the_least_that_fails_is_shown():
    report = inferred("x", "r = sum(x) / numel(x);", lambda x: x.sum() / min(x.size, 255))
    assert (report.extent, len(report.counterexample["x"])) == ("ordinary", 256)


def test_another_form_is_an_edge():
    report = inferred("x", "r = cumsum(x);", np.cumsum)
    assert (report.extent, report.failure.case.form.when) == ("edge", "x is a matrix")
    assert inferred("x", "r = cumsum(x);", lambda x: np.cumsum(x, axis=0)).verdict == "agree"


@pytest.mark.parametrize(
    ("inputs", "body", "port"),
    [
        ("x", "r = sin(x) .* x;", lambda x: math.sin(x) * x),
        ("x", "r = zeros(size(x)); r(x > 0) = 1;", lambda x: 1.0 if float(x) > 0 else 0.0),
        ("x", "r = x^2;", lambda x: x**2),
        (
            "abcd",
            "r = (c - a) / (1 + hypot(c - a, d - b));",
            lambda a, b, c, d: (c - a) / (1 + np.hypot(c - a, d - b)),
        ),
        ("xa", "if nargin < 2, a = 2; end\nr = a * x;", lambda x, a: a * x),
    ],
)
def test_a_form_that_only_one_side_means_is_no_difference(inputs, body, port):
    assert inferred(inputs, body, port).verdict == "agree"


def test_a_count_on_which_the_port_always_raises_is_noted():
    body, args, *_ = HIDDEN["a default"]
    report = check(Pair(reference(args, body), lambda x, a=None: a * x, args), 300, 0)
    assert (report.verdict, report.unported) == ("agree", ["1 argument"])


def test_formats_give_text_and_a_broken_pattern_gives_none():
    [pattern] = patterns_in(["%d:%d", "plain"], {"sscanf"})
    assert any(re.fullmatch(r"-?\d+:-?\d+", text) for text in matching_texts([pattern], 0))
    assert matching_texts(patterns_in(["(", "a{99999999999}|"], {"regexp"}), 0) == []


def test_a_parameter_that_nobody_declared_is_ordinary_when_positive():
    def port(x, limit):
        return np.clip(x, -limit, limit)

    report = inferred(["x", "limit"], "r = max(min(x, limit), -limit);", port)
    assert [one.words for one in report.failure.when[0]] == ["limit is negative"]
    assert inferred("xk", "r = rem(x, k);", np.mod).extent == "ordinary"


def test_an_argument_of_which_nothing_is_known_is_a_scalar_and_also_a_vector():
    def port(X, goal):
        return ((X.sum(axis=1, keepdims=True) - goal) ** 2).sum()

    report = inferred(["X", "goal"], "r = sumsq(sum(X, 2) - goal);", port)
    assert (report.extent, report.failure.case.form.when) == ("edge", "goal is a vector")
