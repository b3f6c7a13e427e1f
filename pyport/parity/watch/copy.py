"""Run a reference, or a script that calls it, with probes at some of its watchpoints."""

import math
import pickle
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import numpy as np

from pyport.mfile import Edit
from pyport.parity.octave.function import OctaveFunction
from pyport.parity.octave.session import Noting
from pyport.parity.octave.source import load_source
from pyport.parity.values import Column, Results
from pyport.parity.watch.observation import Observation, read_events
from pyport.parity.watch.probes import Aspect, Watchpoint, insertions, watchpoints

MAX_NOTES = 10_000
MAX_BYTES = 32_000_000

# It names `source`, so every .m file in its folders counts as one that it may call.
_SCRIPT_RUNNER = """function pyport_script(varargin)
  if isempty(varargin{1})
    source(pyport_enter(varargin{2:end}));
  else
    pyport_enter(varargin{2:end});
    feval(varargin{1});
  end
end
"""
_EXAMPLE_RUNNER = """function pyport_example(pyport_code)
  rand('state', 0);
  randn('state', 0);
  eval(pyport_code);
end
"""
_CALLS_A_STATEMENT = 400  # a simulation makes millions, and they are all alike


class WatchedCopy:
    """A copy of a function's files, with a probe at each of `points`.

    Variables come with their values if those take no more than `value_bytes`. `edits` are further
    changes. Octave takes some milliseconds to go from one copy or original to another.
    """

    def __init__(
        self,
        function: OctaveFunction,
        points: Sequence[Watchpoint],
        *,
        value_bytes: int = 0,
        edits: Mapping[Path, Sequence[Edit]] | None = None,
    ) -> None:
        self.points = points
        changes = insertions(points, value_bytes)
        for file, more in (edits or {}).items():
            changes.setdefault(file, []).extend(more)
        self.function = function.edited(changes)

    def observe(
        self,
        columns: Sequence[Column],
        count: int,
        nargout: int,
        *,
        seeds: Column | None = None,
        max_notes: float = MAX_NOTES,
        max_bytes: float = MAX_BYTES,
    ) -> list[Observation]:
        """Run a batch, as `OctaveFunction.run` does. A case is stopped at either limit."""
        noting = Noting(max_notes, max_bytes, per_case=True)
        results = self.function.run(columns, count, nargout, seeds=seeds, max_lost=1, noting=noting)
        return [self._observation(results, index) for index in range(count)]

    def _observation(self, results: Results, index: int) -> Observation:
        record, error = results.notes[index], results.errors.get(index)
        if record is None:
            return Observation([], (), error, is_complete=False)
        outputs = () if error else results.case(index)
        return Observation(read_events(record, self.points), outputs, error, not record["is_full"])


def observe_script(
    script: Path,
    functions: Collection[OctaveFunction],
    timeout: float,
    stand_ins: Sequence[Path] = (),
) -> Observation:
    """Run a script in its folder, and observe the calls of these functions. No file is changed.

    The script may be a function without arguments. `stand_ins` are further folders for the path.
    """
    entry = script.stem if load_source(script).signature else ""
    script = script.parent.resolve() / script.name
    copy = _watching_calls(_SCRIPT_RUNNER, script, functions, timeout, stand_ins)
    program, programs = copy.function.program, [function.program for function in functions]
    folders = [place for f in program.folders for place in (f, f / "private")]
    files = [str(file) for folder in folders for file in program.sources if file.parent == folder]
    # Nothing outranks a package in the working folder, so the script is then run from elsewhere.
    is_hidden = any("." in p.name and p.folders[0] == script.parent for p in programs)
    arguments = entry, str(script), "." if is_hidden else str(script.parent), *files
    columns: list[Column] = [[argument] for argument in arguments]
    return copy.observe(columns, 1, 0, max_notes=math.inf, max_bytes=math.inf)[0]


def observe_examples(
    examples: Sequence[tuple[Path, Sequence[str]]],
    functions: Sequence[OctaveFunction],
    timeout: float,
) -> list[Observation]:
    """Run the statements that each file gives as an example, going on after any that fails."""
    folders = [file.parent for file, _ in examples if file.parent.name[:1] not in "+@"]
    copy = _watching_calls(_EXAMPLE_RUNNER, functions[0].path, functions, timeout, folders)
    step = f"try\npyport_called({_CALLS_A_STATEMENT * 2});\n{{}}\nend\n"
    codes = ("".join(map(step.format, statements)) for _, statements in examples)
    return [copy.observe([[code]], 1, 0)[0] for code in codes]


def _watching_calls(
    runner_source: str,
    beside: Path,
    functions: Collection[OctaveFunction],
    timeout: float,
    folders: Sequence[Path],
) -> WatchedCopy:
    programs = [function.program for function in functions]
    own = [beside.parent] * (beside not in [program.path for program in programs])
    runner = OctaveFunction.from_source(
        runner_source,
        timeout,
        paths=[*own, *(folder for program in programs for folder in program.folders), *folders],
        packages=dict.fromkeys(name for function in functions for name in function.packages),
    )
    runner.path = runner.paths[0] / runner.path.name
    sources, wanted = runner.program.sources, {program.path for program in programs}
    points = [
        point
        for point in watchpoints(runner.program, Aspect.CALLS)
        if point.file in wanted and point.function is sources[point.file].functions[0]
    ]
    return WatchedCopy(runner, points)


def same_results(original: Sequence[object], copy: Sequence[object]) -> bool:
    """Are two lists of outputs the same, but for last digits that can vary from run to run?"""
    return len(original) == len(copy) and all(map(_same, original, copy))


def _same(first: object, second: object) -> bool:
    if pickle.dumps(first) == pickle.dumps(second):
        return True
    if isinstance(first, list) and isinstance(second, list):
        return same_results(first, second)
    if isinstance(first, dict) and isinstance(second, dict):
        return same_results([*first, *first.values()], [*second, *second.values()])
    if not (isinstance(first, np.ndarray) and isinstance(second, np.ndarray)):
        return False
    if (first.shape, first.dtype) != (second.shape, second.dtype):
        return False
    if first.dtype.kind in "fc":
        return np.allclose(first, second, rtol=1e-9, atol=0, equal_nan=True)
    return same_results(first.ravel().tolist(), second.ravel().tolist())
