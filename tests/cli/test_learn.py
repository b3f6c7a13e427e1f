"""`pyport learn`, as a user types it."""

import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from pyport.cli import main
from pyport.parity.pitfalls import CATALOGUE
from pyport.parity.pitfalls.requirements import definitions


@pytest.fixture
def learn(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *args: CliRunner(env={"COLUMNS": "80"}).invoke(main, ["learn", *args])


def test_every_listed_lesson_runs_in_80_columns_and_writes_nothing(learn, tmp_path):
    lessons = json.loads(learn("--json").stdout)
    ids = [lesson["id"] for lesson in lessons]
    assert len(set(ids)) == len(ids) >= 30
    assert lessons[0]["topic"] == "Indexing"
    listing = learn().stdout
    source = "".join([*definitions().values(), *(pitfall.example.right for pitfall in CATALOGUE)])
    for name in ids:
        result = learn(name)
        assert result.exit_code == 0, result.output
        assert f" {name} " in listing
        assert "✓" in result.stdout
        # Only source code, which must stay fit to copy, is left for the terminal to wrap.
        too_long = [line for line in result.stdout.splitlines() if len(line) > 80]
        assert all(line in source for line in too_long), name
    assert list(tmp_path.iterdir()) == []


def test_lesson_has_three_lines_their_results_and_the_rule(learn):
    text = " ".join(learn("first-and-last").stdout.split())
    assert "Octave x(1) Tempting x[1] Right x[0]" in text
    assert "│ 10 │ 20 │ 10 │" in text
    assert "Rule Octave numbers the elements from 1" in text


def test_index_prints_the_translation_and_the_grid(learn):
    text = " ".join(learn("index", "A(2:end, [1 3])", "--shape", "4x5").stdout.split())
    assert "NumPy A[1:, [0, 2]]" in text
    assert "Octave → 1 2 3 4 5 NumPy → 0 1 2 3 4" in text
    assert "1 0 │ 1 5 9 13 17 2 1 │ [ 2] 6 [10] 14 18" in text


def test_terminal_without_unicode():
    result = CliRunner(charset="ascii").invoke(main, ["learn", "index", "A(2, 2)"])
    assert result.exit_code == 0
    assert "4x5 array" in result.stdout
    assert "?" not in result.stdout


def test_index_as_json(learn):
    assert json.loads(learn("index", "A(2, :)", "--json").stdout) == {
        "octave": "A(2, :)",
        "numpy": "A[1, :]",
        "array_shape": [4, 5],
        "octave_result_shape": [1, 5],
        "numpy_result_shape": [5],
    }


def test_one_topic_of_the_phrase_book(learn):
    text = learn("phrasebook", "inverse").stdout
    assert "np.linalg.pinv" in text
    assert "flipud" not in text


def test_exercises_are_written_once(learn, tmp_path):
    assert "cd 'my work'" in learn("exercises", "my work").stdout
    assert len(list((tmp_path / "my work").glob("*.m"))) >= 12
    assert learn("exercises", "my work").exit_code == 2


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["frist-and-last"], "Did you mean first-and-last"),
        (["index", "A(0)"], "counts from 1"),
        (["index", "A(1)", "--shape", "big"], "ROWSxCOLUMNS"),
        (["phrasebook", "poetry"], "The topics are logic"),
        (["week2", "--data", "."], "found no ex1data1.txt"),
        (["--json", "end"], "cannot come before"),
        (["exercises", f"{os.devnull}/inside"], "Not a directory"),
    ],
)
def test_bad_input_gets_one_message(learn, args, message):
    result = learn(*args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("args", [["end"], ["index", "A(1)"], ["phrasebook"], ["--html", "pages"]])
def test_without_octave(tmp_path, args):
    environment = {key: value for key, value in os.environ.items() if "OCTAVE" not in key}
    result = subprocess.run(
        [sys.executable, "-c", "from pyport.cli import main; main()", "learn", *args],
        env={**environment, "PATH": str(tmp_path)},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (result.returncode, result.stdout) == (2, "")
    assert "Octave" in result.stderr
    assert "Traceback" not in result.stderr
    assert list(tmp_path.iterdir()) == []
