"""The manual's examples run, and the README's report is a real one."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text())


def is_file(block):
    return re.match(r"[#%] (\w+\.(?:py|m))\n", block)


@pytest.mark.parametrize(
    "name",
    [
        "specs",
        "conventions",
        "commands",
        "course",
        "explanations",
        "octave",
        "recordings",
        "tracing",
    ],
)
def test_python_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = blocks(ROOT / "docs" / f"{name}.md", "python")
    assert examples
    for example in examples:
        exec(example, {})


def test_the_readme_shows_what_really_happens(pytester, pyport, monkeypatch):
    monkeypatch.chdir(pytester.path)
    for block in blocks(PAGES[0], "(?:matlab|python)"):
        Path(is_file(block)[1]).write_text(block)
    (console,) = blocks(PAGES[0], "console")
    command, *shown = console.splitlines()
    result = pytester.runpytest_subprocess(*shlex.split(command)[2:])
    result.assert_outcomes(failed=1)
    # Library versions steer the search, and so which of the smallest inputs it meets.
    printed = re.sub(r"-?\d+(\.\d+)*(e-\d+)?", "N", result.stdout.str())
    for line in shown:
        assert re.sub(r"-?\d+(\.\d+)*(e-\d+)?", "N", line.strip()) in printed
    assert pyport("check", "zscores.m", "test_zscores.py", "--no-explain").exit_code == 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([\w./-]+\.md)", page.read_text())
    assert [target for target in targets if not (page.parent / target).is_file()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_paths_are_given_to_pytest_with_an_equals_sign(page):
    """After a space, pytest takes the path for tests to run, and looks for its root from there."""
    options = "parity-record|parity-replay|parity-html|octave-ref|course-data"
    assert re.findall(rf"--(?:{options})\s+\S+", page.read_text()) == []
