"""Why a pair differs and how to mend it; and, for one that agrees, what its spec would miss."""

import contextlib
from dataclasses import dataclass, replace

from pyport.parity.engine.sides import Unrepeatable
from pyport.parity.errors import OctaveLost, ParityError
from pyport.parity.explanation.mutants import Mutant, Strength, strength
from pyport.parity.explanation.patch import Fix, PatchError
from pyport.parity.explanation.relations import Relation
from pyport.parity.explanation.running.program import Program, silenced
from pyport.parity.explanation.search import Search
from pyport.parity.explanation.survey import survey
from pyport.parity.pitfalls import Pitfall
from pyport.parity.report import Report
from pyport.parity.run.watchdog import PortTimeout
from pyport.parity.tracing import Divergence, first_divergence

__all__ = [
    "Explanation",
    "Fix",
    "Mutant",
    "PatchError",
    "Relation",
    "Strength",
    "explain",
    "strength",
]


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

    @property
    def patch(self) -> str | None:
        """A unified diff for `fix.path` that was checked to work."""
        return self.fix.diff if self.fix else None


def explain(report: Report) -> Explanation:
    """Find where a failing pair first diverges, and a checked patch or else relations."""
    if report.failure and isinstance(report.failure.difference.actual, NotImplementedError):
        return Explanation()  # the port is not written yet
    return replace(_patch_or_relations(report), divergence=first_divergence(report))


def _patch_or_relations(report: Report) -> Explanation:
    failure, pair = report.failure, report.pair
    if failure is None or isinstance(failure.difference.expected, OctaveLost):
        return Explanation()
    # A recording of given inputs holds no others on which to check a patch.
    has_more = not report.replayed or report.seed is not None
    can_generate = has_more and len(pair.specs) == len(failure.case.columns)
    explanation = Explanation()
    # The verdict stands whatever happens here, so trouble only makes the explanation shorter.
    with contextlib.suppress(ParityError, Unrepeatable, RecursionError), silenced():
        program = Program(pair.port)
        if can_generate and program.modules:
            search = Search(report, program)
            if found := search.run():
                fix, pitfalls = found.candidate.draft.fix(), found.candidate.pitfalls
                return Explanation(fix, pitfalls, found.cases, tried=search.tried)
            explanation = Explanation(tried=search.tried, was_cut_short=search.was_cut_short)
        if not isinstance(failure.difference.actual, PortTimeout):
            seen = survey(report, can_generate=can_generate)
            relations = tuple(seen.relations())
            explanation = replace(explanation, relations=relations, failures=len(seen.failures))
    return explanation
