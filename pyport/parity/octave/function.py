"""A .m function that can be called from Python."""

import copy
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from pyport.mfile import Edit
from pyport.parity.deadline import seconds_left
from pyport.parity.errors import CannotCross, NotRun, OctaveError, OctaveLost, OctaveTimeout
from pyport.parity.octave.program import Program, load_program
from pyport.parity.octave.session import BatchRequest, Job, Meanwhile, Noting, borrow
from pyport.parity.octave.source import source_for
from pyport.parity.values import Column, Results, take

# A batch that is this much later than expected is rerun case by case, to find the one that hangs.
_GRACE_SECONDS = 3.0


class OctaveFunction:
    """Calls the function in a .m file. Values come back in Octave's own shape and class.

    `timeout` is in seconds a call. `paths` are further folders for Octave's path, and `packages`
    are loaded with `pkg load`.
    """

    def __init__(
        self,
        path: str | PathLike[str],
        timeout: float = 30,
        *,
        paths: Iterable[str | PathLike[str]] = (),
        packages: Iterable[str] = (),
    ) -> None:
        if not timeout > 0:
            raise OctaveError(f"timeout must be a positive number of seconds, not {timeout!r}")
        if isinstance(paths, str | PathLike) or isinstance(packages, str):
            raise OctaveError("paths and packages must each be a list, even of one item")
        given = Path(path).expanduser()
        self.path = given.parent.resolve() / given.name
        self.timeout = timeout
        self.paths = tuple(Path(folder).expanduser().resolve() for folder in paths)
        self.packages = tuple(packages)
        self._source: str | None = None
        self._program: Program | None = None
        self._seconds_a_case = 0.0

    @classmethod
    def from_source(cls, source: str, timeout: float = 30, **options: Any) -> "OctaveFunction":
        """Make a function from the text of a function file."""
        if not (signature := source_for(source).signature):
            raise OctaveError("the source does not begin with a function definition")
        function = cls(f"{signature.name}.m", timeout, **options)
        function._source = source
        return function

    def __repr__(self) -> str:
        return f"OctaveFunction({str(self.path)!r})"

    def __call__(self, *args: Any, nargout: int = 1) -> Any:
        results = self.run([[arg] for arg in args], 1, nargout, guarded=False)
        if results.errors:
            raise results.errors[0]
        self._refuse(results)
        return results.case(0) if nargout > 1 else results.outputs[0][0] if nargout else None

    def map(self, calls: Iterable[Sequence[Any]], nargout: int = 1) -> list[Any]:
        """Make many calls in one round trip. Each gives a tuple of outputs or an OctaveError."""
        rows = list(calls)
        if not rows:
            return []
        if not all(isinstance(row, tuple | list) and len(row) == len(rows[0]) for row in rows):
            raise OctaveError("map takes one tuple of arguments for each call, all of one length")
        columns = [list(column) for column in zip(*rows, strict=True)]
        results = self.run(columns, len(rows), nargout, guarded=False)
        self._refuse(results)
        return [results.errors.get(index) or results.case(index) for index in range(len(rows))]

    @property
    def program(self) -> Program:
        """The function's files as they are now."""
        if self._program is None or self._program.is_stale():
            self._program = load_program(self.path, self.paths, self._source)
        return self._program

    def edited(
        self, edits: Mapping[Path, Sequence[Edit]], helpers: Iterable[Path] = (), entry: str = ""
    ) -> "OctaveFunction":
        """A function that runs a copy of this one's files, with these edits of their sources.

        `helpers` are further folders for Octave's path, whose files count as no part of it.
        `entry` names one of their functions, to be called in place of this one.
        """
        twin, program = copy.copy(self), replace(self.program, name=entry or self.program.name)
        folders = (*program.folders, *helpers)
        twin._program = replace(program, edits=edits, folders=folders, watched=(), stamp=())
        return twin

    def within(self, seconds: float) -> "OctaveFunction":
        """This function with no more than `seconds` for a call, for inputs on which it may hang."""
        twin = copy.copy(self)
        twin.timeout = min(self.timeout, seconds)
        return twin

    def launch(self) -> None:
        """Have Octave start in the background, while the caller does other work."""
        with borrow() as session:
            session.launch()

    def load(self, *, helpers: bool = False) -> str:
        """Have Octave parse the file, and return Octave's version."""
        job = Job(self.program, self.packages, parse_helpers=helpers)
        with borrow() as session:
            try:
                session.prepare(job)
            except OctaveLost:  # it may have been killed while idle
                session.prepare(job)
            return session.version

    def run(
        self,
        columns: Sequence[Column],
        count: int,
        nargout: int,
        *,
        seeds: Column | None = None,
        capture: bool = False,
        max_lost: int | None = None,
        meanwhile: Meanwhile = None,
        guarded: bool = True,
        noting: Noting | None = None,
    ) -> Results:
        """Run a batch. `seeds` start each case's shared draws; `meanwhile` overlaps with Octave.

        If `guarded`, what the function writes to the user's files goes to copies of them. With
        `noting`, the results hold the notes of a watched copy's probes.
        """
        if not isinstance(nargout, int) or nargout < 0:
            raise OctaveError(f"nargout must be a whole number from 0 up, not {nargout!r}")
        job = Job(self.program, self.packages, seeds is not None, guarded=guarded, noting=noting)
        call = BatchRequest(
            columns if seeds is None else [*columns, seeds], count, nargout, capture
        )
        if count == 1:
            return self._run_one(job, call, meanwhile)
        if job.program.state.files:  # the working folder is refreshed between round trips
            return self._run_singly(job, call, max_lost or count)
        expected = 20 * count * self._seconds_a_case
        try:
            return self._timed(job, call, min(self.timeout, _GRACE_SECONDS) + expected, meanwhile)
        except OctaveLost:
            return self._run_singly(job, call, max_lost or count)

    def _timed(self, job: Job, call: BatchRequest, seconds: float, meanwhile: Meanwhile) -> Results:
        with borrow() as session:
            session.prepare(job)
            start = time.perf_counter()
            results = session.call(job, call, seconds, meanwhile)
        self._seconds_a_case = (time.perf_counter() - start) / call.cases
        return results

    def _run_one(self, job: Job, call: BatchRequest, meanwhile: Meanwhile = None) -> Results:
        # Octave may have been killed while idle, so only a second loss is the case's fault.
        for _ in range(2):
            try:
                return self._timed(job, call, self.timeout, meanwhile)
            except OctaveTimeout:
                seconds_left()  # the time of the whole check may be what has run out
                message = f"{self.path.name} did not return within {self.timeout:g} s"
                return _failed(call, OctaveTimeout(message))
            except OctaveLost:
                meanwhile = None
        return _failed(call, OctaveLost(f"{self.path.name} ended the Octave process"))

    def _run_singly(self, job: Job, call: BatchRequest, max_lost: int) -> Results:
        results = Results(call.cases, [[] for _ in range(call.nargout)])
        for index in range(call.cases):
            one = call._replace(columns=[take(column, [index]) for column in call.columns], cases=1)
            part = self._run_one(job, one) if max_lost else _failed(one, NotRun("not run"))
            max_lost -= isinstance(part.errors.get(0), OctaveLost)
            for column, value in zip(results.outputs, part.case(0), strict=True):
                assert isinstance(column, list)
                column.append(value)
            if part.errors:
                results.errors[index] = part.errors[0]
            results.printed += part.printed
            results.refused += part.refused
            results.notes += part.notes
        return results

    def _refuse(self, results: Results) -> None:
        if results.refused:
            raise CannotCross(results.refused[0].complaint(self.path.name))


def _failed(call: BatchRequest, error: Exception) -> Results:
    return Results(1, [[None]] * call.nargout, {0: error}, [""] * call.capture, notes=[None])
