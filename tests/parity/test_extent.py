"""A difference says how far it reaches, and no cause hides another."""

import re

import numpy as np
import pytest

from pyport.options import Options
from pyport.parity import Known, OctaveFunction, Pair, check, record, replay
from pyport.parity.render.run_page import run_page, section
from pyport.parity.render.summary import summary
from pyport.parity.render.table import table_lines

X = {"X": "float[m,n]"}


def pair_for(body, port, args, outputs="r"):
    source = f"function {outputs} = f({', '.join(args)})\n{body}\nend"
    return Pair(OctaveFunction.from_source(source), port, args, cases=1000)


def row_for(pair):
    return summary(check(pair, seed=0), Options())


def causes(row):
    found = [row, *row["also"]]
    return [(c["extent"], c["difference"]["kind"], c["when"]) for c in found]


EDGES = {
    "X has one row": ("r = mean(X);", lambda X: X.mean(axis=0), X),
    "x is an exact half": ("r = round(x);", np.round, {"x": "float"}),
    "x holds NaN": ("r = max(x);", np.max, {"x": "float[n] with nan"}),
    "x is 3": ("r = x >= 3;", lambda x: x > 3, {"x": "float"}),
    "k is 0": ("r = 1 / k;", lambda k: 1 / k, {"k": "int"}),
    "s is empty": ("r = numel(s);", lambda s: len(s) or -1, {"s": "str of 'ab'"}),
    "a equals b": ("r = a >= b;", lambda a, b: a > b, {"a": "float", "b": "float"}),
    "s.w is 0": ("r = sign(s.w);", lambda s: np.copysign(1, s["w"]), {"s": "struct(w: float)"}),
    "x holds equal values": (
        "[~, r] = sort(x, 'descend');",
        lambda x: np.argsort(x, kind="stable")[::-1] + 1,
        {"x": "float[n]"},
    ),
}


@pytest.mark.parametrize("when", EDGES)
def test_an_edge_is_named_and_what_is_printed_accepts_it(when):
    pair = pair_for(*EDGES[when])
    row = row_for(pair)
    assert (row["verdict"], row["extent"], row["when"]) == ("differ", "edge", when)
    assert f"agree on ordinary inputs; differ when {when}  (" in row["text"].splitlines()[0]
    known = eval(row["to_accept"][-1].removeprefix("known="), {"Known": Known, "np": np, "re": re})
    assert check(pair.replace(known=known), seed=1).verdict == "agree"


def test_an_edge_in_a_size_names_the_range_that_accepts_it_everywhere():
    report = check(pair_for(*EDGES["X has one row"]), seed=0)
    row = summary(report, Options()) | {"html": section(report)}
    assert row["to_accept"][0] == "--dim m=2..8"
    assert "differ (edge)" in table_lines([row])[1]
    assert "differ when X has one row" in run_page([row])


def test_an_ordinary_mistake_is_shown_on_an_ordinary_input_before_its_edges(tmp_path):
    pair = pair_for("r = mean(X);", lambda X: np.median(X, axis=0), X).replace(cases=None)
    record(pair, tmp_path, 150)
    for report in (check(pair, seed=0), replay(pair, tmp_path)):
        found = causes(summary(report, Options()))
        assert found == [("ordinary", "value", None), ("edge", "shape", "X has one row")]
        shown = report.counterexample["X"]
        assert min(shown.shape) >= 3 and shown.all() and np.unique(shown).size == shown.size


def test_a_narrow_mistake_is_ordinary_and_replaces_the_edge_that_it_also_makes():
    pair = pair_for("r = x > 7.25;", lambda x: x > 7.2, {"x": "float"})
    assert causes(row_for(pair)) == [("ordinary", "value", None)]


def test_an_edge_does_not_hide_a_mistake_that_only_steering_finds():
    def port(X):
        return X.mean(axis=0) * (X.sum() <= 5000.001)

    pair = pair_for("r = mean(X) * (sum(X(:)) <= 5000);", port, X)
    assert [extent for extent, *_ in causes(row_for(pair))] == ["ordinary", "edge"]


def test_a_changed_argument_and_each_wrong_output_are_reported_once():
    def port(x):
        x[0] = 0
        return x.mean(), x.min(), x.size

    body = "x(1) = 0; a = sum(x); b = max(x); c = numel(x);"
    row = row_for(pair_for(body, port, {"x": "float[n]"}, "[a, b, c]"))
    places = [cause["difference"]["octave_place"] for cause in (row, *row["also"])]
    assert (places, row["also"][-1]["difference"]["kind"]) == (["a", "b", "x"], "mutated")


@pytest.mark.parametrize(
    ("body", "port", "extent"),
    [
        ("if x < -900, error('no'); end\nr = x;", lambda x: x, "edge"),
        ("if x ~= round(x), error('no'); end\nr = x;", lambda x: x, "ordinary"),
        ("r = 1 / (1 + exp(-x));", lambda x: np.exp(x) / (1 + np.exp(x)), "edge"),
        ("r = abs(x);", lambda x: np.sqrt(x) ** 2, "ordinary"),
    ],
)
def test_a_side_without_a_number_is_an_edge_unless_that_is_the_rule(body, port, extent):
    assert check(pair_for(body, port, {"x": "float"}), seed=0).extent == extent
