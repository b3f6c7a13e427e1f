"""Why a pair differs and how to mend it; and, for one that agrees, what its spec would miss."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pyport.options import DEFAULT_BUDGET
from pyport.parity.deadline import OutOfTime, time_limit
from pyport.parity.errors import OctaveLost, ParityError
from pyport.parity.explain.mutants import Mutant, Strength, strength
from pyport.parity.explain.original.omissions import Omission, find_omission
from pyport.parity.explain.patch import Fix, PatchError
from pyport.parity.explain.relations import Relation
from pyport.parity.explain.running.source import PortSource
from pyport.parity.explain.search import Search
from pyport.parity.explain.survey import Survey, is_refusal, survey
from pyport.parity.matlab import Finding, discrepancies, moves_away
from pyport.parity.octave.isolation import Lost, isolated
from pyport.parity.pitfalls import BY_ID, Pitfall
from pyport.parity.port.silence import silenced
from pyport.parity.port.watchdog import PortTimeout
from pyport.parity.report import Report
from pyport.parity.search.sides import Unrepeatable
from pyport.parity.tracing import Divergence, first_divergence

__all__ = [
    "Explanation",
    "Fix",
    "Mutant",
    "Omission",
    "PatchError",
    "Relation",
    "Strength",
    "explain",
    "strength",
    "without_search",
]

_GRACE_SECONDS = 5.0
_MOST_STEPS = 10_000_000

Fields = dict[str, Any]  # some of an explanation's


@dataclass(frozen=True)
class Explanation:
    fix: Fix | None = None
    pitfalls: tuple[Pitfall, ...] = ()  # whose rewrites are in the patch
    cases: int = 0  # fresh inputs on which the patched port agreed
    relations: tuple[Relation, ...] = ()  # looked for only when there is no patch
    failures: int = 0  # failing cases over which the relations hold
    tried: int = 0  # edits; 0 if the source or fresh inputs were not to be had
    was_cut_short: bool = False  # a bound ended the search before the edits ran out
    divergence: Divergence | None = None
    omission: Omission | None = None  # a branch of the original that the port lacks
    matlab: tuple[Finding, ...] = ()  # where MATLAB would not give Octave's result
    trouble: str = ""  # what ended the search for a cause, if it did not end by itself

    @property
    def patch(self) -> str | None:
        """A unified diff for `fix.path` that was checked to work."""
        return self.fix.diff if self.fix else None


def explain(report: Report, budget: float | None = None) -> Explanation:
    """Find where a failing pair first diverges, and a checked patch or else relations.

    Edited ports run in a process of their own, for `budget` seconds at most; 60 unless given.
    """
    failure, seconds = report.failure, budget or DEFAULT_BUDGET
    if failure is None or isinstance(failure.difference.actual, NotImplementedError):
        return Explanation()  # nothing differs, or the port is not written yet
    found = Explanation()
    try:
        for fields in isolated(_findings(report, seconds), seconds + _GRACE_SECONDS):
            # The catalogue's entries are known by identity, which pickling would lose.
            pitfalls = tuple(BY_ID[name] for name in fields.pop("pitfalls", ()))
            found = replace(found, **fields, pitfalls=pitfalls or found.pitfalls)
    except Lost as lost:
        found = replace(found, trouble=str(lost))
    return found


def without_search(report: Report) -> Explanation:
    """What must be said even where no cause is asked for: that the port may be right."""
    with suppress(Exception, OutOfTime), time_limit(_GRACE_SECONDS), silenced():
        return Explanation(matlab=discrepancies(report))
    return Explanation()


def _findings(report: Report, seconds: float) -> Iterator[Fields]:
    """The verdict stands whatever happens here, so trouble only makes the explanation shorter."""
    found: Fields = {}
    with time_limit(seconds):
        for step in (_matlab, _divergence, _patch, _omission, _relations):
            try:
                with silenced(), time_limit(seconds if step is _patch else seconds / 4):
                    fields = step(report, found)
            except (ParityError, Unrepeatable, RecursionError):
                continue
            except OutOfTime:
                fields = {"trouble": "ran out of time"} if step is _patch else {}
            except Exception as error:
                fields = {"trouble": f"failed with {type(error).__name__}: {error}"}
            found |= fields
            yield fields


def _matlab(report: Report, found: Fields) -> Fields:
    return {"matlab": discrepancies(report)}


def _divergence(report: Report, found: Fields) -> Fields:
    return {"divergence": first_divergence(report)}


def _omission(report: Report, found: Fields) -> Fields:
    if (fix := found.get("fix")) and fix.after.count("\n") <= fix.before.count("\n"):
        return {}  # the port has every line, if in a wrong form
    can_run = not (report.replayed or _has_hung(report) or _port_has_hung(report))
    return {"omission": find_omission(report)} if can_run and _can_generate(report) else {}


def _patch(report: Report, found: Fields) -> Fields:
    if _has_hung(report) or not _can_generate(report):
        return {}
    if is_refusal(report.failure):
        seen = survey(report, can_generate=True)
        # Then every result is right, and an edit could agree only by making the port crash.
        if all(map(is_refusal, seen.failures)):
            return _surveyed(seen)
    program = PortSource(report.pair.port)
    if not program.modules:
        return {}
    search = Search(report, program)
    if (patch := search.run()) is None:
        return {"tried": search.tried, "was_cut_short": search.was_cut_short}
    candidate = patch.candidate
    patched = program.build(candidate.module, candidate.draft, _MOST_STEPS).port
    lesser = [program.build(c.module, c.draft, _MOST_STEPS).port for c in patch.lesser]
    if matlab := moves_away(report, patched, lesser):
        return {"matlab": matlab}
    pitfalls = [pitfall.id for pitfall in candidate.pitfalls]
    fix = candidate.draft.fix()
    mended = {"fix": fix, "pitfalls": pitfalls, "cases": patch.cases, "tried": search.tried}
    return mended | {"matlab": ()}  # the smallest input met a discrepancy only by chance


def _relations(report: Report, found: Fields) -> Fields:
    is_settled = found.get("fix") or found.get("matlab") or found.get("failures")
    if is_settled or _has_hung(report) or _port_has_hung(report):
        return {}
    return _surveyed(survey(report, can_generate=_can_generate(report)))


def _surveyed(seen: Survey) -> Fields:
    return {"relations": tuple(seen.relations()), "failures": len(seen.failures)}


def _has_hung(report: Report) -> bool:
    return report.failure is not None and isinstance(report.failure.difference.expected, OctaveLost)


def _port_has_hung(report: Report) -> bool:
    return report.failure is not None and isinstance(report.failure.difference.actual, PortTimeout)


def _can_generate(report: Report) -> bool:
    """A recording of given inputs holds no others on which to check a patch."""
    assert report.failure is not None
    has_more = not report.replayed or report.seed is not None
    case = report.failure.case
    return has_more and (case.sizes is not None or len(report.pair.specs) == len(case.columns))
