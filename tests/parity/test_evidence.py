"""Cases that agree prove nothing unless they show the reference at work."""

import math

import numpy as np
import pytest

from pyport.options import Options
from pyport.parity import OctaveFunction, Pair, check, record, replay
from pyport.parity.infer import infer
from pyport.parity.render.summary import summary
from pyport.parity.search.budget import Budget


def pair_for(body, port, args=None, outputs="r"):
    function = OctaveFunction.from_source(f"function {outputs} = f(x)\n{body}\nend")
    bare = Pair(function, port, args and {"x": args})
    return bare if args else infer(function, port).completed(bare)


def lacks(pair):
    report = check(pair, 300, 0)
    assert report.verdict == ("inconclusive" if report.doubts else "agree")
    return [(str(doubt.lack), doubt.subject) for doubt in report.doubts]


def filtered(x, state=[0.0]):  # noqa: B006 - it is meant to remember
    state[0] = x + 0.9 * state[0]
    return state[0]


FILTER = "persistent last\nif isempty(last), last = 0; end\nr = x + 0.9 * last;\nlast = r;"
TABLE = "persistent t\nif isempty(t), t = cumprod(1:5); end\nr = t(x);"
CACHE = "persistent k v\nif ~isequal(k, x), k = x; v = 2 * x; end\nr = v;"


@pytest.mark.parametrize(
    ("body", "port", "args", "expected"),
    [
        ("r = isprime(4 * x);", lambda x: False, "int in 1..9", [("variation", "r")]),
        (
            "r = false; if isprime(4 * x), r = true; end",
            lambda x: False,
            "int in 1..9",
            [("variation", "r")],
        ),
        ("r = 42;", lambda x: 42, "float", []),
        ("if isempty(x), return; end\nr = 42;", lambda x: 42, "float", []),
        (FILTER, lambda x: x, "float", [("memory", "last")]),
        (FILTER, filtered, "float", [("memory", "last")]),
        (
            "global n\nif isempty(n), n = 0; end\nn++;\nr = x + n;",
            lambda x: x + 1,
            "float",
            [("memory", "n")],
        ),
        (TABLE, math.factorial, "int in 1..5", []),
        (CACHE, lambda x: 2 * x, "float", []),
        ("global G\nr = G * x;", lambda x: 2 * x, "float", [("global", "G")]),
        ("global G\nif isempty(G), G = 2; end\nr = G * x;", lambda x: 2 * x, "float", []),
        ("global LOUD\nif LOUD, disp(x); end\nr = x;", lambda x: x, "float", []),
    ],
)
def test_under_declared_specs(body, port, args, expected):
    assert lacks(pair_for(body, port, args)) == expected


@pytest.mark.parametrize(
    ("branch", "counts"),
    [
        ("if isstruct(x)\nr = 0;\nend", True),
        ("if isstruct(x)\nreturn\nend\nr = r + 0;", True),
        ("r = g(r, x);\nend\nfunction r = g(r, x)\nif isstruct(x), r = 0; end", True),
        ("r = g(r, 1);\nend\nfunction r = g(r, k)\nif k == 2, r = 0; end", False),
        ("if isstruct(x)\nm = 'no';\nerror(m);\nend", False),
        ("if isstruct(x)\nm = 'odd';\nwarning(m); disp(x); plot(1);\nend", False),
        ("if nargin == 0\nr = 0;\nend", False),
        ("loud = false;\nif loud, r = 0; end", False),
        ("if isinteger(x), x = double(x); end\nr = 2 * x;", False),
        ("if isstruct(x), x = x(:, ones(1, 3)); end\nr = 2 * x;", False),
        ("if isstruct(x), x = x(1) * ones(3); end\nr = 2 * x;", False),
        ("if isstruct(x), x = x(2:end); end\nr = 2 * x;", True),
        ("try\nr = r + 0;\ncatch\nr = 0;\nend", False),
    ],
)
def test_unreached_code_counts_if_it_computes_and_the_specs_were_guessed(branch, counts):
    body = f"r = 2 * x;\n{branch}"
    assert [lack for lack, _ in lacks(pair_for(body, lambda x: 2 * x))] == ["reach"] * counts
    assert lacks(pair_for(body, lambda x: 2 * x, "float")) == []


def test_what_the_code_looks_out_for_is_tried():
    body = "if isempty(x), r = 0; return; end\nr = sum(x(:)) / numel(x);"
    assert lacks(pair_for(body, lambda x: x.mean() if x.size else 0)) == []
    assert check(pair_for(body, np.mean), 300, 0).extent == "edge"


def test_a_flag_that_never_varied_counts_under_guessed_specs():
    arguments = "r = 2 * x;\nok = ~isstruct(x);", lambda x: (2 * x, True)
    assert lacks(pair_for(*arguments, outputs="[r, ok]")) == [("variation", "ok")]
    assert lacks(pair_for(*arguments, "float", outputs="[r, ok]")) == []


def test_a_replay_has_the_same_doubts(tmp_path):
    unreached = pair_for("r = 2 * x;\nif isstruct(x), r = 0; end", lambda x: 2 * x)
    for pair in (unreached, pair_for(FILTER, filtered, "float")):
        record(pair, tmp_path, 100)
        report = replay(pair, tmp_path)
        assert (report.verdict, report.doubts) == ("inconclusive", check(pair, 100, 0).doubts)


def test_the_report_says_what_was_reached_even_if_a_file_appears_beside_it(write):
    path = write("f.m", "function r = f(x)\nif x > 0, r = x; else, r = 0; end\nend")

    def port(x):
        return max(x, 0)

    def appear(done, wanted):
        (path.parent / "new.txt").touch()

    report = check(Pair(path, port, {"x": "float"}), 300, 0, progress=appear)
    assert "Reached           2 of 2 branches" in summary(report, Options())["text"]


def test_code_that_there_was_no_time_to_watch_is_not_taken_as_reached(monkeypatch):
    monkeypatch.setattr(Budget, "spare", 0)
    pair = pair_for("r = 2 * x;\nif isstruct(x), r = 0; end", lambda x: 2 * x)
    assert lacks(pair) == [("time", "f.m:3")]
