"""What `check` promises: counts, seeds, the example database, and the options of a pair."""

import hypothesis
import numpy as np
import pytest
from hypothesis import strategies as st
from hypothesis.database import InMemoryExampleDatabase
from hypothesis.extra.numpy import arrays

from pyport.parity import (
    Known,
    OctaveError,
    Output,
    Pair,
    SpecError,
    assert_parity,
    check,
    check_inputs,
)
from pyport.parity.judge.difference import Status
from pyport.parity.search.explore import Exploration
from pyport.parity.values import BATCH_ELEMENTS

X = {"x": "float[n]"}


def recording(port):
    def recorded(*args):
        recorded.calls.append(repr(args))
        return port(*args)

    recorded.calls = []
    return recorded


@pytest.mark.parametrize("cases", [1, 7, 1234])
def test_the_port_runs_once_for_every_case(pair_of, cases):
    port = recording(lambda x: 2 * x)
    report = check(pair_of("r = 2 * x;", port, X), cases=cases, seed=0)
    assert (report.verdict, report.cases, len(port.calls)) == ("agree", cases, cases)
    assert report.counterexample is None


def test_a_gross_difference_costs_few_further_calls(pair_of):
    port = recording(lambda x: 2 * x)
    assert check_inputs(pair_of("r = 3 * x;", port, X), [np.array([1.0, 2])]).verdict == "differ"
    assert len(port.calls) < 20


def test_a_seed_repeats_a_run_and_another_seed_does_not(pair_of):
    ports = [recording(lambda x: np.round(x)) for _ in range(3)]
    for port, seed in zip(ports, (5, 5, 6), strict=True):
        check(pair_of("r = round(x);", port, X), seed=seed)
    assert ports[0].calls == ports[1].calls != ports[2].calls


def test_a_failure_is_kept_and_tried_first_until_it_is_mended(pair_of):
    def port(A):
        return A + (A.shape == (5, 4) and not mended)

    before, database = hypothesis.settings.get_current_profile_name(), InMemoryExampleDatabase()
    hypothesis.settings.register_profile("kept", database=database, derandomize=False)
    hypothesis.settings.load_profile("kept")
    try:
        pair, mended = pair_of("r = A;", port, {"A": "float[m,n]"}), False
        first, again = check(pair), check(pair, cases=1)
        mended = True
        last = check(pair, cases=10)
    finally:
        hypothesis.settings.load_profile(before)
    assert (first.verdict, again.verdict, last.verdict) == ("differ", "differ", "agree")
    assert again.seed == first.seed


def test_a_counterexample_is_small_and_plain(pair_of):
    pair = pair_of(
        "r = round(A + b);", lambda A, b: np.round(A + b), {"A": "float[m,n]", "b": "float"}
    )
    found = check(pair, seed=0).counterexample
    assert sorted([abs(found["A"].item()), abs(found["b"])]) == [0, 0.5]


@pytest.mark.parametrize(
    ("body", "port", "status"),
    [
        ("r = NaN * x;", lambda x: np.nan * x, Status.ALL_NAN),
        ("error('no');", lambda x: 1 / 0, Status.REJECTED),
        ("r = sum(x) - sum(flipud(x));", lambda x: 1e-16 * abs(x).max() + 1e-30, Status.UNDECIDED),
    ],
)
def test_cases_that_show_nothing_do_not_make_an_agreement(pair_of, body, port, status):
    report = check(pair_of(body, port, X), cases=100, seed=0)
    assert report.verdict == "inconclusive"
    assert report.counts[status] > 50


@pytest.mark.parametrize("body", ["r = x + 1e-7 * randn();", "r = x + (rand() < 0.5);"])
def test_a_random_reference_is_reported_as_such(pair_of, body):
    with pytest.raises(AssertionError, match="The reference is random"):
        assert_parity(pair_of(body, lambda x: x, X), seed=0)


def test_a_port_that_keeps_state_differs(pair_of):
    def port(x, total=[0.0]):  # noqa: B006
        total[0] += x.sum()
        return total[0]

    assert check(pair_of("r = sum(x);", port, X), seed=0).verdict == "differ"


def test_a_field_that_cannot_cross_is_no_obstacle_once_a_map_drops_it(pair_of):
    pair = pair_of("r.f = @sin; r.x = x;", lambda x: {"x": x}, X, returns={"r": lambda r: r["x"]})
    assert check(pair, cases=20, seed=0).verdict == "agree"
    assert check(pair.replace(port=lambda x: 1 / 0), seed=0).verdict == "differ"
    with pytest.raises(OctaveError, match="function_handle"):
        check(pair.replace(returns=None, port=lambda x: {"f": np.sin, "x": x}), seed=0)


def test_a_reused_result_buffer_is_no_difference(pair_of):
    buffer = np.zeros(3)
    pair = pair_of("r = -x;", lambda x: np.negative(x, out=buffer), {"x": "float[3]"})
    assert check(pair, cases=200, seed=0).verdict == "agree"


def test_it_is_said_when_the_original_crashed(pair_of):
    with pytest.raises(AssertionError, match=r"Original failed +Octave +error"):
        assert_parity(pair_of("r = x(2);", lambda x: x[-1], X, dims={"n": (1, 2)}), explain=False)


def test_a_reference_that_can_never_run_is_an_error(pair_of):
    with pytest.raises(OctaveError, match=r"cannot run f.m: 'no_such_helper'"):
        check(pair_of("r = no_such_helper(x);", lambda x: x, X), seed=0)


def test_an_undeclared_output_is_compared_if_the_port_has_it(pair_of):
    def verdict(port):
        pair = pair_of("a = x; b = -x;", port, X, out="a, b", returns={"a": "value"})
        report = check(pair, cases=50, seed=0)
        assert list(pair.outputs) == ["a"]  # the report has a pair of its own
        return report.verdict

    ports = (lambda x: x, lambda x: (x, -x), lambda x: (x, x))
    assert [verdict(port) for port in ports] == ["agree", "agree", "differ"]


@pytest.mark.parametrize(
    ("body", "kind", "right", "wrong"),
    [
        ("r = -x;", "value up to sign", lambda x: x, abs),
        ("r = flipud(x);", "value up to order", lambda x: x, lambda x: -x),
        ("r = [x, -x];", "value up to sign", lambda x: np.c_[x, x], lambda x: np.c_[x, 2 * x]),
        (
            "r = sortrows([x, x * 2]);",
            "value up to order",
            lambda x: np.c_[x, 2 * x],
            lambda x: np.c_[x, 2 * x[::-1]],
        ),
        (
            "r = flipud(find(x));",
            "index up to order",
            np.flatnonzero,
            lambda x: np.flatnonzero(x) + 1,
        ),
        ("r = flipud(x);", lambda r: np.sort(r), lambda x: x, lambda x: -x),
        ("r = x + 1;", lambda r, x: abs(r - x), lambda x: x - 1, lambda x: x + 2),
        (
            "r = x;",
            Output(rtol=1e-5, reason="iterated"),
            lambda x: x * 1.000001,
            lambda x: x * 1.0001,
        ),
    ],
)
def test_output_kinds_allow_their_freedom_and_no_more(pair_of, body, kind, right, wrong):
    pair = pair_of(body, right, X, returns={"r": kind})
    assert check(pair, cases=200, seed=0).verdict == "agree"
    assert check(pair.replace(port=wrong), seed=0, shrink=False).verdict == "differ"


def test_a_known_difference_covers_only_what_it_names(pair_of):
    one_row = Known("sum turns to the row", when=lambda A: len(A) == 1)
    pair = pair_of("r = sum(A);", lambda A: A.sum(axis=0), {"A": "float[m,n]"}, known=[one_row])
    report = check(pair, cases=500, seed=0)
    assert report.verdict == "agree"
    assert report.known["sum turns to the row"] == report.counts[Status.KNOWN] > 0
    assert check(pair.replace(port=lambda A: A.mean(axis=0)), seed=0).verdict == "differ"

    known = [Known("b is a timing", output="b")]
    pair = pair_of("a = x; b = 1;", lambda x: (x, 2), X, out="a, b", known=known)
    assert check(pair, cases=100, seed=0).verdict == "agree"
    assert check(pair.replace(port=lambda x: (-x, 2)), seed=0).verdict == "differ"


def test_a_difference_inside_a_struct_is_named_by_its_path(pair_of):
    pair = pair_of(
        "model.w = x; model.tags = {'a', x};",
        lambda x: {"w": x * [1, 1, 2], "tags": ["a", x]},
        {"x": "float[3]"},
        out="model",
    )
    with pytest.raises(
        AssertionError, match=r"model\.w\(3\) is \d, Python's model\['w'\]\[2\] is \d"
    ):
        assert_parity(pair, seed=0, explain=False)


def test_a_strategy_can_stand_for_a_spec_and_is_shrunk(pair_of):
    pair = pair_of("r = min(k, 50);", lambda k: k, {"k": st.integers(0, 1000)})
    assert check(pair, seed=0).counterexample == {"k": 51}


def test_examples_are_always_tried(pair_of):
    pair = pair_of("r = numel(x);", lambda x: min(len(x), 20), X, examples=[([0] * 21,)])
    assert len(check(pair, cases=20, seed=0).counterexample["x"]) == 21


def test_given_inputs_need_no_specs(write):
    pair = Pair(write("twice.m", "function y = twice(x)\ny = 2 * x;\nend"), lambda x: x * x)
    assert check_inputs(pair, [np.array([0.0, 2.0])]).verdict == "agree"
    assert check_inputs(pair, [3.0]).counterexample == {"x": 3.0}


def test_assert_parity_works_inside_given(pair_of):
    pair = pair_of("r = x / sum(abs(x));", lambda x: x / abs(x).sum(), X)

    @hypothesis.settings(max_examples=30, deadline=None, database=None, derandomize=True)
    @hypothesis.given(arrays(float, 3, elements=st.integers(-3, 3)))
    def run(pair, x):
        assert_parity(pair, x)

    run(pair)
    with pytest.raises(AssertionError, match="differ"):
        run(pair.replace(port=lambda x: x / x.sum()))


def test_batches_are_bounded_however_many_large_cases_are_wanted(pair_of):
    pair = pair_of("r = A;", abs, {"A": "float[m,n]"}, dims={"m": (200, 300), "n": (100, 200)})
    _, first = next(Exploration(pair, 10**6, 0).batches())
    assert BATCH_ELEMENTS / 2 < first.columns["A"].size <= BATCH_ELEMENTS


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"args": {"x": "float", "y": "float"}}, r"takes 1 arguments? \(x\), but 2"),
        ({"args": {}, "port": lambda: 1}, r"takes 1 arguments? \(x\), but 0"),
        ({"port": lambda x, y: x}, "cannot be called with 1 argument"),
        ({"returns": {"a": "value", "b": "value"}}, r"has 1 outputs? \(r\), but 2"),
        ({"returns": {"r": "ignore"}}, "no output to compare"),
        ({"dims": {"k": (1, 2)}}, "no spec uses the dimension 'k'"),
        ({"dims": {"n": (3, 2)}}, "needs a range"),
        ({"dims": {"n": (1, 10**9)}}, "more than the limit"),
        ({"args": {"x": "int in 9..n"}}, "no sizes give the specs any value"),
        ({"args": {"x": lambda y: y}}, "asks for 'y'"),
        ({"cases": 0}, "cases must be"),
    ],
)
def test_a_wrong_declaration_gets_one_clear_error(pair_of, options, message):
    with pytest.raises(SpecError, match=message):
        check(pair_of("r = x;", lambda x: x, X).replace(**options), seed=0)
