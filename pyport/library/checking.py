"""Check a library's functions in two rounds: first every verdict, then the causes.

Looking for a cause takes far longer than a verdict, so it is done only where it tells something
new: not for a function that has its difference from a helper.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pyport.library.blame import blame
from pyport.library.contents import Entry
from pyport.library.pairing import complete
from pyport.library.project import Job, Project, is_stub, place_of
from pyport.options import Options, Row
from pyport.parity import Pair, ParityError, Report, with_convention
from pyport.parity.generate.batch import Batch
from pyport.parity.infer import Inference
from pyport.parity.render.summary import error_summary
from pyport.parity.report import ENOUGH_CASES
from pyport.parity.runner import PairResult, run_pair
from pyport.progress import Progress

UNPORTED = "unported"
# Seconds for each function: at first, if that proves just too few, and for a patch. With these,
# a library of 47 functions, a third of them slow, takes six times as long as the course.
_FIRST_SECONDS, _MOST_SECONDS, _PATCH_SECONDS = 4.0, 12.0, 15.0
_QUIET = Progress(lambda line: None)


@dataclass(frozen=True)
class Checked:
    entry: Entry
    row: Row
    inference: Inference | None = None
    cases: int | None = None  # that repeat the check
    failing: tuple[Batch, ...] = ()


@dataclass(frozen=True)
class Checker:
    project: Project
    options: Options
    is_close_look: bool = False  # at a few functions, which each get what a single one would

    def check(self, job: Job) -> Checked:
        entry = job.entry
        try:
            if (found := self.project.find(entry)) is None:
                return _unported(entry, "has no port")
            options = replace(self._options(entry), explain=False)
            completed = complete(self.project.pair(entry, found), options, lambda: job.calls)
            result = self._run(completed.pair, options)
        except ParityError as error:
            return self.lost(job, str(error))
        report = result.report
        if _is_unfinished(report):
            return _unported(entry, "waits for a helper that is not written yet")
        row = result.row | completed.row | _about(entry) | {"port": place_of(found)}
        row |= {"also_defined": list(found.rivals), "assumed": completed.text}
        failures = [report.failure, *report.lesser] if report.failure else []
        failing = tuple(f.case for f in failures if f.extent == report.extent)
        return Checked(entry, row, completed.inference, report.requested, failing)

    def _run(self, pair: Pair, options: Options) -> PairResult:
        if options.budget or options.cases or self.is_close_look:
            return run_pair(pair, options, progress=_QUIET)
        result = run_pair(pair, replace(options, budget=_FIRST_SECONDS), progress=_QUIET)
        report = result.report
        if report.budget and not report.failure and not report.has_enough_cases:
            seconds = _FIRST_SECONDS * 1.5 * ENOUGH_CASES / max(report.informative, 1)
            if _FIRST_SECONDS < seconds <= _MOST_SECONDS:
                return run_pair(pair, replace(options, budget=seconds), progress=_QUIET)
        return result

    def lost(self, job: Job, why: str) -> Checked:
        return Checked(job.entry, error_summary(job.entry.name, why) | _about(job.entry))

    def find_cause(self, differing: Sequence[Checked], checked: Checked) -> Row:
        """The row with the helpers that it has its difference from, or else with an explanation."""
        row = checked.row
        try:
            pair = self._pair(checked)
            others = (other for other in differing if other.entry != checked.entry)
            helpers = {other.entry.file: self._pair(other) for other in others}
            # A recording cannot answer for a helper on the arguments that a caller gives it.
            can_ask = helpers and not self.options.replay
            seconds = self.options.budget or _FIRST_SECONDS
            if can_ask and (blamed := blame(pair, checked.failing, helpers, seconds)):
                return row | {"caused_by": blamed}
            if not self.options.explain or (row["extent"] == "edge" and not self.is_close_look):
                return row
            options = replace(self._options(checked.entry), record=None, strength=False)
            options = replace(options, cases=checked.cases, seed=row["seed"])
            if not self.is_close_look:
                options = replace(options, budget=options.budget or _PATCH_SECONDS)
            again = run_pair(pair, options, progress=_QUIET).row
        except ParityError:
            return row
        return row | again if again.get("extent") == row["extent"] else row

    def _pair(self, checked: Checked) -> Pair:
        found = self.project.find(checked.entry)
        assert found is not None
        pair = self.project.pair(checked.entry, found)
        if checked.inference:
            return checked.inference.completed(with_convention(pair))
        return complete(pair, self.options).pair

    def _options(self, entry: Entry) -> Options:
        only = entry.file.removesuffix(".m")
        return replace(self.options, command=(*self.options.command, "--only", only))


def grouped(rows: Sequence[Row]) -> list[Row]:
    """Trace each difference back to a function that has it from no other. Callees come first.

    Functions that one patch mends share a helper that only the port has.
    """
    sources: dict[str, list[str]] = {}
    first_with: dict[tuple[str, str], str] = {}
    for row in rows:
        causes = row["caused_by"]
        if row["patch"] and not causes:
            causes = [first_with.setdefault((row["patch_file"], row["patch"]), row["file"])]
        roots = (root for cause in causes for root in sources.get(cause) or [cause])
        own = [root for root in dict.fromkeys(roots) if root != row["file"]]
        for file, others in sources.items():  # a port may call what its original does not
            if row["file"] in others and own:
                sources[file] = [x for x in dict.fromkeys([*others, *own]) if x != row["file"]]
        sources[row["file"]] = own
    return [row | {"caused_by": sources[row["file"]]} for row in rows]


def _about(entry: Entry) -> Row:
    return {"file": entry.file, "calls": list(entry.calls), "caused_by": []}


def _unported(entry: Entry, why: str) -> Checked:
    row = error_summary(entry.name, why) | {"verdict": UNPORTED, "text": f"{entry.name} {why}"}
    return Checked(entry, row | _about(entry))


def _is_unfinished(report: Report) -> bool:
    raised = report.failure.difference.actual if report.failure else None
    if not isinstance(raised, NotImplementedError) or report.informative:
        return False
    return _is_from_stub(raised)


def _is_from_stub(error: BaseException) -> bool:
    frames = error.__traceback__
    while frames and frames.tb_next:
        frames = frames.tb_next
    return frames is not None and is_stub(frames.tb_frame.f_code)
