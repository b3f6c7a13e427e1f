import runpy
import sys

import numpy as np
import pytest

from pyport.parity import OctaveFunction, check, check_inputs
from pyport.parity.explain import Explanation, explain, search

TAIL = "y = sum(x(2:end));"


def explained(pair):
    report = check(pair, seed=0, shrink=False)
    assert report.verdict == "differ"
    return explain(report)


def added(explanation):
    return [line[1:].strip() for line in explanation.patch.splitlines()[2:] if line[0] == "+"]


def assert_mends(pair, explanation):
    explanation.fix.apply()
    port = runpy.run_path(str(explanation.fix.path))["port"]
    assert check(pair.replace(port=port), seed=99).verdict == "agree"


def test_a_patch_names_its_pitfall_and_leaves_the_file_and_the_port_alone(pair_of, tmp_path):
    python = "def port(x):\n    return x.std( )  # spread\n"
    pair = pair_of("y = std(x);", python, dims={"n": (2, 5)})
    explanation = explained(pair)

    assert added(explanation) == ["return x.std( ddof=1)  # spread"]
    assert [pitfall.id for pitfall in explanation.pitfalls] == ["std-ddof"]
    assert explanation.cases >= 120
    assert (tmp_path / "port.py").read_text().endswith(python)
    assert pair.port(np.array([0.0, 2.0])) == 1
    assert_mends(pair, explanation)


SHAPES_OF_PORT = {
    "helper": "def tail(x):\n    return x[2:]\ndef port(x):\n    return tail(x).sum()",
    "lambda": "other, port = lambda x: x[2:], lambda x: x[2:].sum()",
    "closure": "def make(k):\n    return lambda x: k * x[2:].sum()\nport = make(1)",
    "partial": "import functools\ndef f(x, k):\n    return k * x[2:].sum()\n"
    "port = functools.partial(f, k=1)",
    "decorated": "@np.errstate(all='ignore')\ndef port(x):\n    return x[2:].sum()",
    "method": "class A:\n    def tail(self, x):\n        return x[2:]\n"
    "class B(A):\n    def total(self, x):\n        return super().tail(x).sum()\nport = B().total",
    "table": "def tail(x):\n    return x[2:]\nSTEPS = [tail]\nport = lambda x: STEPS[0](x).sum()",
    "cached": "import functools\n@functools.cache\ndef start():\n    return 2\n"
    "def port(x):\n    return x[np.arange(len(x)) // start() > 0].sum()",
    "constant": "START = 2\nTAIL = slice(START, None)\ndef port(x):\n    return x[TAIL].sum()",
}


@pytest.mark.parametrize("shape", SHAPES_OF_PORT)
def test_a_mistake_is_found_however_the_port_is_put_together(pair_of, shape):
    pair = pair_of(TAIL, SHAPES_OF_PORT[shape] + "\n")
    explanation = explained(pair)
    assert len(added(explanation)) == 1
    assert_mends(pair, explanation)


def test_a_mistake_in_another_module_is_patched_there(pair_of, tmp_path, monkeypatch):
    (tmp_path / "tail_helper.py").write_text("def tail(x):\n    return x[2:]\n")
    monkeypatch.syspath_prepend(tmp_path)
    pair = pair_of(TAIL, "import tail_helper\nport = lambda x: tail_helper.tail(x).sum()\n")
    del sys.modules["tail_helper"]
    explanation = explained(pair)
    assert explanation.fix.path.name == "tail_helper.py"
    assert added(explanation) == ["return x[1:]"]


def test_two_mistakes_get_two_edits(pair_of):
    octave = "y = fix(x) + sum(x(2:end));"
    pair = pair_of(octave, "def port(x):\n    y = np.floor(x)\n    return y + x[2:].sum()\n")
    explanation = explained(pair)
    assert added(explanation) == ["y = np.trunc(x)", "return y + x[1:].sum()"]
    assert {pitfall.id for pitfall in explanation.pitfalls} == {"fix-and-floor", "range-start"}


def test_a_habit_is_mended_only_where_it_matters(pair_of):
    python = """
        def port(A):
            a = A.ravel()
            b = (2 * A).ravel()
            total = A.ravel().sum()
            return a + b**2 + 0 * total
    """
    explanation = explained(pair_of("y = A(:) + (2 * A(:)) .^ 2;", python, {"A": "float[m,n]"}))
    assert added(explanation) == ['a = A.ravel(order="F")', 'b = (2 * A).ravel(order="F")']


def test_a_slip_gets_a_patch_and_no_cause(pair_of):
    explanation = explained(pair_of("y = 3 - x;", "port = lambda x: 3 + x\n"))
    assert added(explanation) == ["port = lambda x: 3 - x"]
    assert explanation.pitfalls == ()


def test_a_mistyped_number_is_taken_from_the_reference(pair_of):
    explanation = explained(pair_of("y = 0.587 * x;", "port = lambda x: 0.578 * x\n"))
    assert added(explanation) == ["port = lambda x: 0.587 * x"]


def test_an_edit_that_mends_only_the_counterexample_is_not_offered(pair_of, monkeypatch):
    monkeypatch.setattr(search, "MAX_CANDIDATES", 300)
    pair = pair_of("y = x + gt(5, x);", "port = lambda x: x * 1\n", {"x": "int in 0..9"})
    assert explain(check_inputs(pair, [1])).patch is None


def test_edits_that_never_end_are_dropped(pair_of):
    python = """
        def port(k):
            i = total = 0
            while i != k:
                i += 1
                total += i
            return total / 2
    """
    explanation = explained(pair_of("y = sum(1:k) / 3;", python, {"k": "int in 1..9"}))
    assert added(explanation) == ["return total / 3"]


def test_the_search_repeats_no_import_prints_nothing_and_changes_no_global(pair_of, capsys):
    python = """
        print("imported")
        SCALE = np.ones(1)
        def port(x):
            print("called")
            scale = SCALE.copy()
            scale *= 2
            return scale * x
    """
    pair = pair_of("y = 2 * abs(x);", python)
    report = check(pair, seed=0, shrink=False)
    capsys.readouterr()
    assert explain(report).patch
    assert capsys.readouterr().out == ""
    assert pair.port(np.ones(1)) == 2


def test_a_constant_that_is_also_a_default_is_not_edited(pair_of, monkeypatch):
    monkeypatch.setattr(search, "MAX_CANDIDATES", 400)
    pair = pair_of("y = 3 * x + 2;", "K = 2\ndef port(x, k=K):\n    return K * x + k\n")
    explanation = explained(pair)
    assert "K = 3" not in (explanation.patch or "")
    assert_mends(pair, explanation)


def test_a_patch_adds_the_import_that_it_needs(pair_of):
    pair = pair_of(
        "y = numel(strsplit(s, ','));",
        "port = lambda s: len(s.split(','))\n",
        {"s": 'str[2..6] of "a,"'},
    )
    explanation = explained(pair)
    assert added(explanation)[0] == "import re"
    assert_mends(pair, explanation)


def test_a_port_defined_inside_a_test_is_patched(pair_of):
    def port(x):
        assert x.ndim == 1
        return x[2:].sum()

    assert added(explained(pair_of(TAIL, "port = abs\n").replace(port=port))) == [
        "return x[1:].sum()"
    ]


def test_a_port_that_hangs_is_patched(pair_of):
    python = "def port(k):\n    j = k\n    while j != 0:\n        j += 1\n    return k + j\n"
    pair = pair_of("y = k;", python, {"k": "int in 1..5"})
    pair.function.timeout = 1.5
    assert_mends(pair, explained(pair))


def test_a_random_port_is_patched_on_shared_draws(pair_of):
    pair = pair_of("y = x - rand(size(x));", "port = lambda x, rng: x + rng.random(len(x))\n")
    assert added(explained(pair)) == ["port = lambda x, rng: x - rng.random(len(x))"]


def test_a_bound_ends_the_search(pair_of, monkeypatch):
    monkeypatch.setattr(search, "MAX_CANDIDATES", 20)
    explanation = explained(pair_of("y = erf(x);", "port = lambda x: np.tanh(x) * 1\n", cases=20))
    assert (explanation.patch, explanation.tried, explanation.was_cut_short) == (None, 20, True)


@pytest.mark.parametrize("source", ["built in", "deleted", "garbled", "moved"])
def test_a_port_without_source_still_gets_relations(pair_of, tmp_path, source):
    pair, path = pair_of("y = x;", "port = lambda x: -x\n", cases=20), tmp_path / "port.py"
    if source == "built in":
        pair = pair.replace(port=np.negative)
    elif source == "deleted":
        path.unlink()
    else:
        path.write_text("(" if source == "garbled" else "\n\n\n" + path.read_text())
    explanation = explained(pair)
    assert (explanation.patch, explanation.tried) == (None, 0)
    assert explanation.relations[0].kind == "sign"


def test_without_specs_there_are_no_fresh_inputs_and_so_no_patch(pair_of):
    pair = pair_of("y = x;", "port = lambda x: -x\n").replace(args=None)
    explanation = explain(check_inputs(pair, [np.array([1.0, 2.0])]))
    assert explanation.patch is None
    assert explanation.relations[0].kind == "sign"


def test_an_agreement_needs_no_explanation(pair_of):
    assert explain(check(pair_of("y = x;", "port = lambda x: x\n"), seed=0)) == Explanation()


def test_explaining_keeps_the_octave_that_is_running(pair_of):
    getpid = OctaveFunction.from_source("function p = pid()\np = getpid();\nend")
    before = getpid()
    assert explained(pair_of("y = x;", "port = lambda x: -x\n", cases=20)).patch
    assert getpid() == before
