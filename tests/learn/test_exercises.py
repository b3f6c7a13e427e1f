"""Each exercise is red as written and green with its solution."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest

from pyport.learn.exercises import EXERCISES, check_exercise, stem, write_exercises
from pyport.parity import ParityError
from pyport.parity.pitfalls import BY_ID


@pytest.fixture
def folder(tmp_path):
    write_exercises(tmp_path)
    return tmp_path


def run_pytest(folder):
    """Return the text of each test's failure, or None where it passed."""
    command = [sys.executable, "-m", "pytest", "--junitxml=results.xml", "--parity-seed=0"]
    command.append("--parity-cases=1000")
    subprocess.run(command, cwd=folder, capture_output=True, timeout=120)
    cases = ElementTree.parse(folder / "results.xml").iter("testcase")
    return [case.findtext("*") for case in cases]


def test_pytest_fails_each_with_a_counterexample_and_a_hint_but_no_patch(folder):
    failures = run_pytest(folder)
    assert len(failures) == len(EXERCISES) >= 12
    for failure, pitfall in zip(failures, map(BY_ID.get, EXERCISES), strict=True):
        assert f"{next(iter(pitfall.example.inputs))} = " in failure
        assert f"Hint: {pitfall.cause}" in " ".join(failure.split())
        assert pitfall.example.right not in failure
        assert pitfall.remedy not in failure


def test_solutions_are_green_and_are_not_in_the_folder(folder):
    written = "".join(file.read_text() for file in folder.iterdir())
    for name in EXERCISES:
        solution = BY_ID[name].example.python_source("right", stem(name))
        assert solution not in written
        (folder / f"{stem(name)}.py").write_text(solution)
    assert run_pytest(folder) == [None] * len(EXERCISES)


@pytest.mark.parametrize(
    ("source", "message"), [("def broken(:", "SyntaxError"), ("", "must define a function")]
)
def test_file_that_does_not_load_is_explained(folder, source, message):
    (folder / f"{stem('end')}.py").write_text(source)
    with pytest.raises(pytest.fail.Exception, match=message):
        check_exercise(folder, "end")


def test_the_learners_work_is_never_replaced(tmp_path):
    mine = tmp_path / f"{stem('labels')}.py"
    mine.write_text("mine")
    with pytest.raises(ParityError, match="nothing was written"):
        write_exercises(tmp_path)
    assert list(tmp_path.iterdir()) == [mine]
    assert mine.read_text() == "mine"
