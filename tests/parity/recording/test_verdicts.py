"""A replay reaches the verdicts that a live check would, whatever the pair is made of."""

import numpy as np
import pytest
from hypothesis import strategies as st
from scipy.special import expit

from pyport.parity import (
    Handle,
    Known,
    OctaveError,
    Output,
    RecordingError,
    derived,
    explain,
    one_of,
    record,
    replay,
)
from pyport.parity.judge.difference import Fault, Status
from pyport.parity.recording import selection


@pytest.fixture
def recorded(pair_of, tmp_path):
    """Record a pair whose port is not yet written."""

    def make(body, args, cases=40, **options):
        pair = pair_of(body, lambda: 1 / 0, args, **options)
        record(pair, tmp_path / "rec", cases)
        return pair

    return make


def test_a_rule_at_a_step_is_caught_on_the_plainest_case_and_explained(
    recorded, replayed, no_octave
):
    pair = recorded("r = round(x);", {"x": "float"}, cases=200)
    assert (
        replayed(pair, lambda x: np.trunc(x) + np.trunc(2 * (x - np.trunc(x)))).verdict == "agree"
    )

    def to_even(x):
        return np.round(x)

    report = replayed(pair, to_even)
    assert report.counterexample == {"x": 0.5}
    assert report.failure.difference.at_step
    with no_octave():
        assert "round_half_away(x)" in explain(report).patch


def test_exact_ties_count_and_ties_that_rounding_decides_do_not(recorded, replayed):
    pair = recorded(
        "[~, r] = max(sum(X, 2));",
        {"X": "float[2,3] in 0..0.5"},
        cases=400,
        returns={"r": "index"},
    )
    for total in (lambda X: X[:, ::-1].sum(axis=1), lambda X: (X / 3).sum(axis=1)):
        assert replayed(pair, lambda X, total=total: total(X).argmax()).verdict == "agree"
    assert replayed(pair, lambda X: 1 - X.sum(axis=1)[::-1].argmax()).verdict == "differ"


def test_noise_is_allowed_and_a_slight_error_is_not(recorded, replayed):
    pair = recorded("r = pinv(X' * X) * X' * y;", {"X": "float[4,3]", "y": "float[4]"}, cases=120)

    def solve(X, y):
        return np.linalg.pinv(X.T @ X, rtol=None) @ (X.T @ y)

    report = replayed(pair, solve)
    assert report.verdict == "agree"
    assert report.counts[Status.WITHIN_NOISE]
    assert replayed(pair, lambda X, y: solve(X, y) * (1 + 1e-9)).verdict == "differ"


def test_a_result_that_is_all_noise_is_inconclusive(recorded, replayed):
    pair = recorded("r = sum(sin(1e15 * x));", {"x": "float[6] in 1..2"})
    assert replayed(pair, lambda x: np.sin(x / 1e-15).sum()).verdict == "inconclusive"


def test_a_map_sees_the_result_in_the_shape_of_whichever_port(recorded, replayed):
    def length(r, x):
        return float(np.sum(r * x.reshape(r.shape)) ** 2)

    pair = recorded("r = x / 3;", {"x": "float[3]"}, returns={"r": length})
    assert replayed(pair, lambda x: -x / 3).verdict == "agree"
    assert replayed(pair, lambda x: x[:, np.newaxis] * (1 / 3)).verdict == "agree"
    assert replayed(pair, lambda x: x / 3.000001).verdict == "differ"


def test_a_free_order_carries_each_element_s_noise_along(recorded, replayed):
    kinds = {"r": "value up to order"}
    pair = recorded("r = [sin(1e5 * x); x / 7];", {"x": "float in 1..2"}, returns=kinds)
    assert replayed(pair, lambda x: [x / 7, np.sin(x / 1e-5)]).verdict == "agree"
    assert replayed(pair, lambda x: [x / 7 + 1e-11, np.sin(x / 1e-5)]).verdict == "differ"


def test_undeclared_outputs_are_compared_if_the_port_returns_them(recorded, replayed):
    body = "r = x + nargout; s = 2 * x;"
    pair = recorded(body, {"x": "float"}, out="r, s", returns={"r": "value"})
    assert replayed(pair, lambda x: x + 1).verdict == "agree"
    assert replayed(pair, lambda x: (x + 2, 2 * x)).verdict == "agree"
    assert replayed(pair, lambda x: (x + 2, 3 * x)).failure.difference.name == "s"


def test_shared_draws(recorded, replayed):
    pair = recorded("r = rand(2, 2);", {})
    assert replayed(pair, lambda rng: rng.random((2, 2))).cases == 44
    assert replayed(pair, lambda rng: rng.random((2, 2))).verdict == "agree"
    assert replayed(pair, lambda rng: rng.random((2, 2)).T).verdict == "differ"
    assert replayed(pair, lambda: np.zeros((2, 2))).unrepeatable


def test_a_reference_that_seeds_itself_serves_ports_with_and_without_draws(recorded, replayed):
    pair = recorded("rand('twister', 1); r = rand();", {}, 8)
    assert replayed(pair, lambda rng: rng.random()).verdict == "agree"
    assert replayed(pair, lambda: 0.5).verdict == "differ"


def test_a_random_reference_is_recorded_repeatably_under_a_map(recorded, replayed, tmp_path):
    pair = recorded("r = x(randperm(3));", {"x": "float[3]"}, 8, returns={"r": np.sort})
    (path,) = (tmp_path / "rec").iterdir()
    assert record(pair, tmp_path / "again", 8).read_bytes() == path.read_bytes()
    assert replayed(pair, lambda x: x).verdict == "agree"
    assert replayed(pair, lambda x: x + 1).verdict == "differ"


def test_handles_derived_arguments_and_strategies(recorded, replayed):
    args = {
        "g": one_of(Handle("@(v) 1 ./ (1 + exp(-v))", expit), Handle("@abs", abs)),
        "h": derived(lambda k: Handle(f"@(v) v + {k}", lambda v: v + k), k="int in 1..3"),
        "x": st.floats(-5, 5, allow_subnormal=False),
    }
    pair = recorded("r = g(h(x));", args, cases=20)
    assert replayed(pair, lambda g, h, x: g(h(x))).verdict == "agree"
    assert replayed(pair, lambda g, h, x: h(g(x))).verdict == "differ"


def test_nested_values_text_and_sparse(recorded, replayed):
    body = "r.name = [s.name '!']; r.parts = {s.A * 2, numel(c)};"
    args = {"s": "struct(name: str, A: float[2,2] sparse)", "c": "cell(str)[2]"}
    pair = recorded(body, args, cases=12)

    def port(mark="!", form=lambda A: A * 2):
        return lambda s, c: {"name": s["name"] + mark, "parts": [form(s["A"]), len(c)]}

    assert replayed(pair, port()).verdict == "agree"
    assert replayed(pair, port(form=lambda A: A.toarray() * 2)).verdict == "agree"
    assert replayed(pair, port(form=lambda A: A.T * 2)).failure.difference.fault == Fault.VALUE
    assert replayed(pair, port(mark="?")).failure.difference.fault == Fault.TEXT


def test_errors_examples_mutation_and_known_differences(recorded, replayed):
    body = "if x(1) < 0, error('f:sign', 'negative'); end; r = 2 * x; s = x / 3;"
    pair = recorded(
        body,
        {"x": "float[2]"},
        out="r, s",
        examples=[([12345, 0],)],
        known=[Known("s is not ported", output="s")],
    )

    def strict(x):
        if x[0] < 0:
            raise ValueError
        return 2 * x, x

    def overwriting(x):
        x[:] = strict(x)[0]
        return x, x

    report = replayed(pair, strict)
    assert report.verdict == "agree"
    assert report.counts[Status.REJECTED]
    assert replayed(pair, lambda x: (2 * x, x)).failure.difference.expected.identifier == "f:sign"
    assert replayed(pair, lambda x: strict(x.clip(max=9999))).counterexample["x"][0] == 12345
    assert replayed(pair, overwriting).failure.difference.fault == Fault.MUTATED


def test_a_declared_tolerance_holds(recorded, replayed):
    loose = {"r": Output(rtol=0.01, reason="a rough table")}
    pair = recorded("r = exp(x);", {"x": "float in 0..1"}, returns=loose)
    assert replayed(pair, lambda x: np.exp(x) * 1.009).verdict == "agree"
    assert replayed(pair, lambda x: np.exp(x) * 1.012).verdict == "differ"


def test_results_that_show_nothing_do_not_crowd_out_the_rest(recorded, replayed):
    pair = recorded("r = x + 0 / (x > 0);", {"x": "float"}, cases=200)
    report = replayed(pair, lambda x: x if x > 0 else np.nan)
    assert report.informative > report.counts[Status.ALL_NAN] > 0


def test_a_small_domain_is_kept_once_and_still_agrees(recorded, replayed):
    report = replayed(recorded("r = ~b;", {"b": "bool"}, cases=400), lambda b: not b)
    assert (report.verdict, report.cases) == ("agree", 2)


def test_a_slow_pair_is_measured_on_a_share_of_its_cases(pair_of, tmp_path, replayed, monkeypatch):
    pair = pair_of("r = x / 3;", lambda x: x / 3, {"x": "float[3]"})
    record(pair.replace(cases=160), tmp_path / "rec")
    assert replayed(pair).cases == 12
    monkeypatch.setattr(selection, "_SECONDS", 0)
    record(pair, tmp_path / "rec", 320)
    assert replayed(pair).cases == 20


def test_rounding_on_either_side_is_judged_as_it_is_live(recorded, replayed):
    pair = recorded("r = cos(x / 1e4) - 1;", {"x": "float in 0..2"})
    assert replayed(pair, lambda x: -2 * np.sin(x / 2e4) ** 2).verdict == "agree"
    pair = recorded("r = x / 3;", {"x": "float in 1.1..1.9"})
    assert replayed(pair, lambda x: float(np.float32(x)) / 3).failure.difference.imprecise


def test_given_inputs_have_a_recording_of_their_own(pair_of, tmp_path, no_octave):
    pair, given = pair_of("r = sum(x);", np.sum, {"x": "float[n]"}), [np.array([1.0, 2])]
    record(pair, tmp_path, inputs=given)
    with no_octave():
        assert replay(pair, tmp_path, inputs=given).verdict == "agree"
        assert replay(pair.replace(port=np.max), tmp_path, inputs=given).verdict == "differ"
        for other in ([np.array([1.0, 3])], ()):
            with pytest.raises(RecordingError, match="stale"):
                replay(pair, tmp_path, inputs=other)


def test_a_reference_that_never_runs_is_not_recorded(recorded, tmp_path):
    with pytest.raises(OctaveError, match="fails on every input"):
        recorded("r = no_such_function(x);", {"x": "float"})
    assert not list((tmp_path / "rec").iterdir())
