"""Run examples, scripts and tests in Octave, and note their calls. No file is changed."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from pyport.parity.errors import OctaveError, OctaveLost, OctaveTimeout, ParityError
from pyport.parity.infer.calls.call import RealCall
from pyport.parity.infer.calls.examples import help_example, test_blocks
from pyport.parity.octave.driver_files import write_function
from pyport.parity.octave.function import OctaveFunction
from pyport.parity.octave.source import load_source, suspects
from pyport.parity.watch import Observation, observe_examples, observe_script

Found = Iterator[tuple[Path, RealCall]]  # the file of the function that was called

_EXAMPLE_SECONDS = 5.0
_ASSERTION = r"\b(?:verify|assert|assume|fatalAssert)[A-Z]\w*|\b(?:addTeardown|applyFixture)\b"
_TEST_CASE = """classdef pyport_test_case < handle
  properties
    TestData = struct();
  end
  methods
{methods}
  end
end
"""


def calls_in_examples(files: Sequence[Path], functions: Sequence[OctaveFunction]) -> Found:
    """From the help texts and the `%!` blocks of these files."""
    names = {file.stem for file in files}
    examples = []
    for file in files:
        source = load_source(file)
        examples.append((f"the help of {file.name}", file, help_example(source, names)))
        examples += [(f"the tests in {file.name}", file, block) for block in test_blocks(source)]
    examples = [example for example in examples if example[2]]
    code = [(file, statements) for _, file, statements in examples]
    observations = observe_examples(code, functions, _EXAMPLE_SECONDS) if code else []
    for (origin, _, _), seen in zip(examples, observations, strict=True):
        yield from _calls(seen, origin, {function.path for function in functions})


def calls_in_script(
    script: Path, functions: Sequence[OctaveFunction], timeout: float
) -> tuple[list[tuple[Path, RealCall]], str]:
    """Also say why the script stopped early, if it did. No assertion stops it."""
    text = load_source(script).text
    if re.search(r"(?m)^\s*classdef\b", text):
        raise ParityError(f"{script.name} is a class, and only tests that are functions can be run")
    if re.search(f"{_ASSERTION}|functiontests", text):
        with tempfile.TemporaryDirectory() as folder:
            _write_stand_ins(Path(folder), text)
            seen = observe_script(script, functions, timeout, [Path(folder)])
    else:  # a plain script may never end, and the kill that ends it would leave the folder
        seen = observe_script(script, functions, timeout)
    error = seen.error
    if isinstance(error, OctaveTimeout):
        raise ParityError(f"{script.name} did not end within {timeout:g} s; --timeout allows more")
    if isinstance(error, OctaveLost):
        raise ParityError(f"{script.name} could not be run: it ended the Octave process")
    calls = list(_calls(seen, script.name, {function.path for function in functions}))
    if not isinstance(error, OctaveError) or re.match("(?:exit|quit) cannot run", error.message):
        return calls, ""
    where = f" at line {error.line}" + f" of {error.file}" * (error.file != script.name)
    is_located = error.line > 0 and not error.file.startswith("pyport_")
    problem = f"{script.name} stopped{where * is_located}: {error.message}"
    return calls, "\n".join([problem, *suspects(script)])


def _write_stand_ins(folder: Path, text: str) -> None:
    """Assertions that do nothing, both as functions and as methods of the test case."""
    names = sorted(set(re.findall(_ASSERTION, text)))
    for name in names:
        write_function(folder, name, "varargout = cell(1, nargout);")
    if "functiontests" in text:
        methods = "\n".join(f"    function {name}(varargin)\n    end" for name in names)
        (folder / "pyport_test_case.m").write_text(_TEST_CASE.format(methods=methods))
        write_function(folder, "functiontests", "varargout = {pyport_run_tests(varargin{1})};")


def _calls(seen: Observation, origin: str, library: set[Path]) -> Found:
    for call in seen.calls:
        yield call.point.file, RealCall(tuple(call.args), origin, call.caller not in library)
