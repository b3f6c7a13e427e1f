"""Small broken ports for the learner to mend, each made from an entry of the pitfall catalogue."""

import runpy
import textwrap
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from pyport.learn.errors import LearnError
from pyport.parity import Pair, ParityError, assert_parity
from pyport.parity.pitfalls import BY_ID
from pyport.parity.render.files import write_files

# Easiest first: one position, then ranges and loops, then matrices, then what is hard to see.
EXERCISES = (
    "first-and-last",
    "end",
    "inclusive-range",
    "counter-from-one",
    "loops",
    "bias-term",
    "max-index",
    "steps-and-reversal",
    "star-is-matmul",
    "dimension-number",
    "labels",
    "std-ddof",
    "linear-index",
    "rows-and-columns",
    "dropped-dimension",
    "assignment-aliases",
)

_README = """\
# Exercises: mend the port

Each `.py` file here is meant to do what the `.m` file of the same name does, and has one mistake.
They are numbered from the easiest to the hardest.

1. Run `pytest -x` in this folder. It stops at the first port that is wrong.
2. Read the input on which the two differ, and the hint.
3. Edit the `.py` file, never the `.m` file, and run `pytest -x` again.

You are done when `pytest` is green. `pytest -k 05` runs exercise 5 alone.

| Exercise | Subject | The lesson, which gives the answer away |
|---|---|---|
"""

_TESTS = '''\
"""Each test runs a .m file in Octave beside its port, on many inputs."""

from pathlib import Path

from pyport.learn.exercises import check_exercise

HERE = Path(__file__).parent
'''


def stem(pitfall_id: str) -> str:
    """The name of an exercise's two files, and of the function in each."""
    return f"e{EXERCISES.index(pitfall_id) + 1:02}_{pitfall_id.replace('-', '_')}"


def write_exercises(folder: Path) -> None:
    readme, tests = _README, _TESTS
    files = {"pytest.ini": "[pytest]\naddopts = -rN\n"}
    for pitfall in map(BY_ID.__getitem__, EXERCISES):
        name, example = stem(pitfall.id), pitfall.example
        source = example.python_source("wrong", name)
        files[f"{name}.m"] = example.octave_source(name)
        files[f"{name}.py"] = f'"""Make this function agree with {name}.m."""\n\n{source}'
        readme += f"| `{name}` | {pitfall.title} | `pyport learn {pitfall.id}` |\n"
        tests += f'\n\ndef test_{name[1:]}():\n    check_exercise(HERE, "{pitfall.id}")\n'
    files |= {"README.md": readme, "test_exercises.py": tests}
    write_files(folder, {name: text.encode() for name, text in files.items()})


def check_exercise(folder: Path, pitfall_id: str) -> None:
    """Fail the calling test with the counterexample and a hint, and never with the patch."""
    pitfall, name = BY_ID[pitfall_id], stem(pitfall_id)
    example = pitfall.example
    try:
        port = _load(folder / f"{name}.py")
        pair = Pair(folder / f"{name}.m", port, args=example.specs, dims=example.dims)
        assert_parity(pair, explain=False)
    except ParityError as error:
        message = str(error)
    except AssertionError as failure:
        hint = textwrap.fill(f"Hint: {pitfall.cause}", 78, break_on_hyphens=False)
        advice = f"Edit {name}.py and try again.\nIf you are stuck: pyport learn {pitfall_id}"
        message = f"{str(failure).rstrip()}\n\n{hint}\n{advice}"
    else:
        return
    pytest.fail(message, pytrace=False)


def _load(path: Path) -> Callable[..., Any]:
    # Not an import: cached bytecode would hide a one-character edit made within a second.
    try:
        names = runpy.run_path(str(path))
    except Exception as error:
        problem = "".join(traceback.format_exception_only(error))
        raise LearnError(f"Python cannot run {path.name}:\n{problem}") from None
    function: Callable[..., Any] | None = names.get(path.stem)
    if not callable(function):
        raise LearnError(f"{path.name} must define a function named {path.stem}")
    return function
