"""An explanation is true, or absent."""

import pytest

from pyport.parity import check
from pyport.parity.explain import explain, search


@pytest.fixture
def explained(pair_of, monkeypatch):
    monkeypatch.setattr(search, "MAX_CANDIDATES", 500)

    def run(octave, *lines, spec="float[n]"):
        python = "def port(x):\n" + "".join(f"    {line}\n" for line in lines)
        report = check(pair_of(octave, python, {"x": spec}, cases=200), seed=1, shrink=False)
        assert report.verdict == "differ"
        return explain(report)

    return run


def changes(explanation):
    lines = (explanation.patch or "").splitlines()[2:]
    return [line[0] + line[1:].strip() for line in lines if line[0] in "+-"]


@pytest.mark.parametrize(
    ("octave", "step"),
    [
        ("y = sin(x) ./ x;", "y[np.isnan(y)] = 0"),
        ("y = sin(x) ./ x; accumarray(1, 1);", "y[np.isnan(y)] = 0"),
        ("y = sin(x) ./ x; limit = 1e200;", "y = np.minimum(y, 0.5)"),
        ("y = sin(x) ./ x; z = x(1:end);", "y[:1] = 0"),
        ("y = sin(x) ./ x;", "y *= 2"),
        ("y = sin(x) ./ x;", "y = y.astype(int)"),
    ],
)
def test_a_step_that_the_original_lacks_is_removed_openly(explained, octave, step):
    explanation = explained(octave, "y = np.sin(x) / x", step, "return y")
    assert (changes(explanation), explanation.pitfalls) == ([f"-{step}"], ())


def test_a_term_that_the_original_lacks_is_not_cancelled(explained):
    explanation = explained("y = x; tol = 1e-200;", "return x + 0.5")
    assert changes(explanation)[1] == "+return x"


def test_a_condition_is_not_made_constant(explained):
    lines = "if np.isnan(x):", "    return 0.0", "return x"
    explanation = explained("y = x;", *lines, spec="float with nan")
    assert explanation.patch is None
    assert [(r.kind, r.pitfall) for r in explanation.relations if r.subject == "x"] == [
        ("nan", None)
    ]


def test_nothing_is_subtracted_from_itself(explained):
    assert explained("y = repmat(0, size(x));", "return x + x").patch is None


def test_a_number_is_not_borrowed_for_being_small(explained):
    explanation = explained("y = x > 0; tol = 1e-200;", "return x > 4.25", spec="int in -9..9")
    assert "1e-200" not in (explanation.patch or "")


@pytest.mark.parametrize(
    ("octave", "wrong", "right"),
    [
        ("y = 37.5 * x;", "4 * x", "37.5 * x"),
        ("y = 3 * x .^ 3;", "6 * x**3", "3 * x**3"),
        ("y = abs(x) < 1e-6;", "abs(x) < 0.001", "abs(x) < 1e-06"),
    ],
)
def test_a_number_that_belongs_in_the_place_is_borrowed(explained, octave, wrong, right):
    assert changes(explained(octave, f"return {wrong}"))[1] == f"+return {right}"


def test_a_rewrite_names_no_cause_where_the_original_lacks_its_construct(explained):
    octave = "y = sqrt(sum((x - mean(x)) .^ 2) / 2); % like std(x)"
    explanation = explained(octave, "return np.std(x)", spec="float[3]")
    assert (changes(explanation)[1], explanation.pitfalls) == ("+return np.std(x, ddof=1)", ())


def test_a_returned_call_that_is_closed_to_edits_is_passed_over(pair_of):
    python = """
        def is_scalar(x):
            return isinstance(x, float)
        def port(x):
            return x if is_scalar(x) else x * x
    """
    assert explain(check(pair_of("y = x + 1;", python), seed=0, shrink=False)).tried


def test_a_lesson_on_nan_is_not_named_where_there_is_none(explained):
    explanation = explained("y = max(min(1, x), -x);", "return np.clip(1, -x, x)", spec="float")
    assert explanation.patch and explanation.pitfalls == ()


def test_a_port_that_writes_a_file_is_patched_like_any_other(explained, tmp_path):
    saves = f"np.savetxt({str(tmp_path / 'out.txt')!r}, x)"
    assert changes(explained("y = x + 2;", saves, "return x + 3"))[1] == "+return x + 2"
    assert not (tmp_path / "out.txt").exists()


def test_a_port_that_only_accepts_more_is_not_made_to_crash(explained):
    octave = "y = x(2) + 0 * x;"
    found = explained(octave, "return x[min(1, len(x) - 1)] + 0 * x")
    assert found.fix is None
