"""Mistakes of logic, which are mended from the original's own code."""

import pytest

from pyport.options import Options
from pyport.parity import check, check_inputs
from pyport.parity.explain import explain, search
from pyport.parity.render.run_page import section
from pyport.parity.render.summary import summary


@pytest.fixture
def failing(pair_of):
    def run(octave, *lines, spec="float in -9..9", given=None):
        python = "def port(x):\n" + "".join(f"    {line}\n" for line in lines)
        pair = pair_of(octave, python, {"x": spec})
        report = check(pair, seed=0, shrink=False) if given is None else check_inputs(pair, [given])
        assert report.verdict == "differ"
        return report

    return run


def changes(explanation):
    lines = (explanation.patch or "").splitlines()[2:]
    return [line[0] + line[5:] for line in lines if line[0] in "+-"]


def added(report):
    return [line[1:] for line in changes(explain(report)) if line[0] == "+"]


def test_three_mistakes_are_mended_though_only_the_last_edit_changes_the_verdict(failing):
    octave = "a = 0.37 * x + 1; b = (a * x)^2; c = cos(b) + a; y = c / 3;"
    lines = "a = 0.92 * x + 1", "b = a * x**2", "c = np.sin(b) + a", "return c / 3"
    assert added(failing(octave, *lines)) == [
        "a = 0.37 * x + 1",
        "b = (a * x) ** 2",
        "c = np.cos(b) + a",
    ]


@pytest.mark.parametrize("given", [4.0, 6.0], ids=["wrongly skipped", "wrongly taken"])
def test_a_thin_branch_gets_the_condition_of_the_original(failing, given):
    octave = "low = sqrt(16); high = low * 1.5; y = x + high; if abs(x - low) < 1e-9, y = 0; end"
    lines = "low = np.sqrt(16)", "high = low * 1.5", "if abs(x - high) < 1e-9:", "    return 0"
    report = failing(octave, *lines, "return x + high", given=given)
    assert added(report) == ["if abs(x - low) < 1e-9:"]


def test_a_limit_is_mended_in_a_test_of_the_opposite(failing):
    octave = "y = x; if x >= 2.75, y = 0; end"
    assert added(failing(octave, "if 6 > x:", "    return x", "return 0")) == ["if 2.75 > x:"]


def test_a_chained_comparison_is_not_mended_through_one_of_its_halves(failing):
    report = failing("y = abs(x - 2) < 0.5;", "return 0 < x - 2 < 0.5", given=1.75)
    assert added(report) == ["return abs(x - 2) < 0.5"]


def test_a_stray_branch_is_deleted(failing):
    report = failing("y = 2 * x;", "y = 2 * x", "if y > 3:", "    y -= 1", "return y")
    assert changes(explain(report)) == ["-if y > 3:", "-    y -= 1"]


def test_a_missing_branch_is_put_into_a_port_with_other_names_and_no_loop(failing):
    octave = "y = exp(x); for k = 1:numel(x), if x(k) > 1 && x(k) < 5, y(k) = 7; end, end"
    report = failing(octave, "gain = np.exp(x)", "return gain", spec="float[n] in -9..9")
    assert added(report) == ["gain = np.where((x > 1) & (x < 5), 7, gain)"]


def test_a_missing_branch_is_put_in_and_quoted(failing):
    octave = "if x < 0\n  y = -1;\nelseif x > 5 % <b>\n  y = x / 7;\nelse\n  y = x;\nend"
    report = failing(octave, "if x < 0:", "    return -1", "return x")
    explanation = explain(report)
    assert changes(explanation) == ["+elif x > 5:", "+    return x / 7"]

    row = summary(report, Options(), explanation)
    assert row["omission"]["line"] == 4
    assert row["omission"]["lines"] == ["elseif x > 5 % <b>", "  y = x / 7;"]
    assert "   4  elseif x > 5 % <b>\n     5    y = x / 7;" in row["text"]
    quoted = section(report, explanation).partition("Missing from the port")[2].partition("<h3>")[0]
    assert "elseif x &gt; 5 % &lt;b&gt;" in quoted


@pytest.mark.parametrize(
    ("octave", "quoted"),
    [
        ("y = x;\nswitch x\ncase 1, y = x;\ncase 2, y = erf(x);\nend", ("case 2, y = erf(x);",)),
        ("y = x;\ny(x > 1) = erf(1);", ("y(x > 1) = erf(1);",)),
        ("if x < 2, y = x;\nelse y = erf(x);\nend", ("else y = erf(x);",)),
        ("y = x + (x == 3);\nif x == 2, y = erf(x); end", None),
    ],
)
def test_lines_are_quoted_only_if_all_agrees_without_them(failing, monkeypatch, octave, quoted):
    monkeypatch.setattr(search, "MAX_CANDIDATES", 0)
    omission = explain(failing(octave, "return x", spec="int in 1..3", given=2)).omission
    assert (omission and omission.lines) == quoted
