"""Find the statements and branches that no case of a check reached.

Its batches are run again in a watched copy, which keeps only the probes that have not fired.
"""

import math
import time
from collections import deque
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pyport.parity.deadline import OutOfTime, seconds_left, time_limit
from pyport.parity.errors import ParityError
from pyport.parity.generate.batch import Batch
from pyport.parity.octave.function import OctaveFunction
from pyport.parity.octave.session import Noting
from pyport.parity.values import Results
from pyport.parity.watch.copy import WatchedCopy, same_results
from pyport.parity.watch.flow import early_return, is_later_call, unskippable
from pyport.parity.watch.probes import Aspect, Watchpoint, watchpoints

# A note takes about 20 µs and a new copy 10 ms, so either limit is worth a few new copies.
_NOTING = Noting(max_notes=2_000, max_bytes=math.inf, per_case=False)
_SECONDS_A_COPY = 0.03
# With these, a second run may take another path or leave the copy, and still give the same result.
_UNSTEADY = frozenset(["cd", "chdir", "clock", "cputime", "now", "time", "toc"])


@dataclass(frozen=True)
class Coverage:
    """What ran of one file. A statement is known by its first line."""

    file: Path
    ran: tuple[int, ...]  # lines with a statement that some case reached
    missed: tuple[int, ...]  # lines with statements, of which no case reached any
    unwatched: tuple[int, ...]  # lines of which neither is known
    partly: tuple[int, ...]  # lines that ran, and also hold a statement that no case reached
    # The statements that no case reached, and the branches not taken of those that one did.
    unreached: tuple[Watchpoint, ...]
    branches: int  # those that are not written, too
    branches_taken: int
    overdue: tuple[Watchpoint, ...] = ()  # not seen to run, perhaps only for want of time
    helpers: tuple["Coverage", ...] = ()  # of each other file that was entered


class CoverageWatch:
    """Is told of a check's batches, and runs them again when there is time."""

    def __init__(self, function: OctaveFunction, *, shares_draws: bool) -> None:
        self._function, self._program = function, function.program
        self._shares_draws = shares_draws
        points = watchpoints(self._program, Aspect.REACHED)
        self._points = [point for point in points if not is_later_call(point)]
        self._open = set(self._points)
        self._waiting: deque[tuple[Batch, Results]] = deque()
        self._has_returned = False
        self._is_late, self._is_faithful = False, True
        draws_freely = self._program.draws and not shares_draws
        self._is_sure = not (draws_freely or self._program.called & _UNSTEADY)

    def add(self, batch: Batch, results: Results, *, first: bool = False) -> None:
        """Take note of a batch and of its results. One that may reach rare code goes `first`."""
        if not self._has_returned and len(results.errors) < results.count:
            self._has_returned = True
            certain = unskippable(self._program)
            self._open -= {p for p in self._open if p.kind == "statement" and id(p.node) in certain}
        if self._open:
            self._waiting.insert(0 if first else len(self._waiting), (batch, results))

    def catch_up(self, seconds: float, batches: float = math.inf) -> None:
        """Watch the batches that wait. If any is left out, no code is said never to have run."""
        with suppress(ParityError, OutOfTime), time_limit(seconds):
            # The pace is the best so far, as the first batches are slowed by their probes.
            copy, made, pace = None, 0.0, math.inf
            while self._waiting and self._open and batches:
                batch, original = self._waiting[0]
                now = time.monotonic()
                if pace < math.inf and seconds_left() < 3 * len(batch) * pace:
                    break  # to be stopped by the limit would cost a new Octave
                is_old = now - made > _SECONDS_A_COPY
                if copy is None or (is_old and len(copy.points) > len(self._open)):
                    points = [point for point in self._points if point in self._open]
                    # The first copy runs to the end, so that its results can be checked.
                    ending = early_return(self._program, points) if copy else None
                    copy, made = WatchedCopy(self._function, points, edits=ending), time.monotonic()
                if not self._watch(copy, batch, original, returns_early=bool(ending)):
                    made = -math.inf  # probes that had fired kept firing: drop them, and repeat
                    continue
                self._waiting.popleft()
                batches, pace = batches - 1, min(pace, (time.monotonic() - now) / len(batch))
        self._is_sure &= not self._waiting
        self._is_late |= bool(self._waiting and self._is_faithful)
        self._waiting.clear()

    def _watch(
        self, copy: WatchedCopy, batch: Batch, original: Results, *, returns_early: bool
    ) -> bool:
        """Run a batch, and say whether there was room for all its notes."""
        seeds = batch.octave_seeds(self._shares_draws)
        arguments = batch.octave_columns(), len(batch), len(original.outputs)
        results = copy.function.run(*arguments, seeds=seeds, max_lost=1, noting=_NOTING)
        is_full = any(record and record["is_full"] for record in results.notes)
        if returns_early:
            is_faithful = results.errors.keys() <= original.errors.keys()
        else:
            is_faithful = results.errors.keys() == original.errors.keys()
            is_faithful = is_faithful and same_results(original.outputs, results.outputs)
        if None in results.notes or not (is_full or is_faithful):
            self._is_faithful = False
            raise ParityError("the watched copy does not behave as the original does")
        numbers = {number for record in results.notes for number in record["numbers"].flat}
        self._open -= {copy.points[int(number)] for number in numbers}
        return not is_full

    def coverage(self) -> Coverage | None:
        """None if nothing is known, or the files have changed since."""
        by_file: dict[Path, list[Watchpoint]] = {}
        for point in self._points:
            by_file.setdefault(point.file, []).append(point)
        entered = {file: all_ for file, all_ in by_file.items() if not self._open.issuperset(all_)}
        texts = [
            [s.text for s in p.sources.values()] for p in (self._program, self._function.program)
        ]
        if self._program.path not in entered or texts[0] != texts[1]:
            return None
        own, *helpers = (self._of_file(file, points) for file, points in entered.items())
        return replace(own, helpers=tuple(helpers))

    def _of_file(self, file: Path, points: Collection[Watchpoint]) -> Coverage:
        statements = [point for point in points if point.kind == "statement"]
        reached = [point for point in statements if point not in self._open]
        ran = {point.line for point in reached}
        left = {point.line for point in statements if point in self._open}
        taken = [point not in self._open for point in points if point.kind != "statement"]
        counts = len(taken), sum(taken)
        if not self._is_sure:
            overdue = tuple(p for p in statements if p in self._open and self._is_late)
            return Coverage(
                file, tuple(sorted(ran)), (), tuple(sorted(left - ran)), (), (), *counts, overdue
            )
        nodes = {id(point.node) for point in reached}
        unreached = tuple(
            point
            for point in points
            if point in self._open and (point.kind == "statement" or id(point.node) in nodes)
        )
        missed, partly = tuple(sorted(left - ran)), tuple(sorted(left & ran))
        return Coverage(file, tuple(sorted(ran)), missed, (), partly, unreached, *counts)
