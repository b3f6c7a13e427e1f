"""Looks for an edit, or a chain of them, after which the port agrees with Octave.

A candidate meets the known counterexamples first, which costs no call to Octave. One that passes
them gets a full check, and an input that fails it there joins the counterexamples.
"""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from pyport.parity.errors import OctaveLost, ParityError
from pyport.parity.explain.candidates import Candidate, Step, general_steps, likely_steps
from pyport.parity.explain.causes import possible_causes
from pyport.parity.explain.disguises import is_disguised
from pyport.parity.explain.oracle import baseline_for, batches_for, check_for
from pyport.parity.explain.rewriting.file import Draft
from pyport.parity.explain.running.source import EditedPort, PortSource
from pyport.parity.explain.running.witness import Witness, ranked
from pyport.parity.explain.sharing.users import Users
from pyport.parity.generate.batch import Batch
from pyport.parity.generate.simplify import complexity
from pyport.parity.report import Report, Verdict
from pyport.parity.search.explore import default_cases

MAX_CANDIDATES = 8000
MAX_CHECKS = 40
MAX_EDITS = 4
MAX_LOOP_STEPS = 3_000_000
MAX_SECONDS = 45  # a last resort for slow ports; the counts end an ordinary search long before
# A patch must not fail the next check by bad luck, so its own is longer.
CHECK_FACTOR = 2

_CHECK_STEPS = 200_000
_SAMPLE = 200
_PANEL_CASES = 6
_FIRST_EDITS = 30
_SPECIFIC = 2


class _Spent(Exception):
    """A bound was reached."""


@dataclass(frozen=True)
class Found:
    candidate: Candidate
    cases: int
    lesser: tuple[Candidate, ...] = ()  # with each edit left out; none if one builds on another


class Search:
    def __init__(self, report: Report, program: PortSource) -> None:
        assert report.failure is not None
        self.tried = 0
        self.was_cut_short = False
        self._report, self._pair, self._program = report, report.pair, program
        self._causes = possible_causes(report)
        self._users = Users(program, report.pair.function.path.stem)
        self._shared: Found | None = None  # a patch to fall back on, of code that others use
        self._seed = report.seed or 0
        self._cases = CHECK_FACTOR * max(report.requested, default_cases(report.pair))
        self._roots = [Candidate(module, Draft(module.file)) for module in program.modules]
        cases = (failure.case for failure in (report.failure, *report.lesser))
        self._witnesses = [self._witness(c) for c in cases if c.form == report.failure.case.form]
        self._seen: set[object] = set()
        self._misses: list[tuple[Step, EditedPort]] = []
        self._checks = self._loop_steps = 0
        self._deadline = time.monotonic() + MAX_SECONDS

    def run(self) -> Found | None:
        # An unedited copy that passes is not the port that failed: the file has changed since.
        if self._witnesses[0].to_beat.passed:
            return None
        found = None
        try:
            found = self._first_found(self._steps())
        except _Spent:
            self.was_cut_short = True
        found = found or self._shared
        if found and found.candidate.is_disabled:
            # Whatever else agreed would only disable the same code, in disguise. Nor is the code
            # to be deleted: it may be a guard for inputs that the specs leave out.
            self.tried = 0
            return None
        return found

    def _steps(self) -> Iterator[Step]:
        """Chain edits that each move the first divergence later; failing that, look further."""
        bases, promising = self._roots, None
        for _ in range(MAX_EDITS):
            yield from self._near_divergence(bases)
            if self._shared:
                break
            leads, others = self._sorted_misses(bases)
            promising = promising or [*leads, *others]
            if not (best := self._ranked(leads, bases[0], must_gain=True)):
                break
            bases = best[:1]
        for base in bases if bases is self._roots else [*bases, *self._roots]:
            yield from general_steps(base, self._causes)
        # Where two mistakes share a statement, mending one moves no divergence.
        if promising and not self._shared:
            for first in self._ranked(promising, self._roots[0])[:_FIRST_EDITS]:
                yield from self._near_divergence([first])

    def _near_divergence(self, bases: list[Candidate]) -> Iterator[Step]:
        """The likely edits anywhere, then slips in the lines up to the first divergence."""
        self._misses = []
        yield from likely_steps(bases, self._causes, self._pair.function.program)
        for base in bases:
            variant = self._built(base)
            yield from general_steps(base, self._causes, self._refuter(variant).in_doubt(variant))

    def _sorted_misses(self, bases: list[Candidate]) -> tuple[list[Candidate], list[Candidate]]:
        """The edits that moved the divergence later, and those that may have mended something."""
        leads: list[Candidate] = []
        others: list[Candidate] = []
        for base in bases:
            witness = self._refuter(variant := self._built(base))
            before = witness.grade(variant, traced=True)
            for step, variant in (miss for miss in self._misses if miss[0].base is base):
                grade = witness.grade(variant, traced=True)
                if grade.passed or grade.progress > before.progress:
                    leads.append(step.result())
                elif grade.score > before.score or (step.pitfall and step.detail >= _SPECIFIC):
                    others.append(step.result())
        return leads, others

    def _ranked(
        self, candidates: list[Candidate], base: Candidate, *, must_gain: bool = False
    ) -> list[Candidate]:
        panel = [*self._witnesses[:_PANEL_CASES], *self._fresh]
        variants = ((c, self._built(c)) for c in candidates if not is_disguised(c.draft))
        return ranked(variants, self._built(base), panel, must_gain=must_gain)

    def _refuter(self, variant: EditedPort) -> Witness:
        """A fresh case if one fails: the zeros of a shrunk one make wrong lines look right."""
        failing = (w for w in chain(self._fresh, self._witnesses) if not w.grade(variant).passed)
        return next(failing, self._witnesses[0])

    @cached_property
    def _fresh(self) -> list[Witness]:
        """Some cases that fail and a few that pass, as far from special as a sample has them."""
        batches = batches_for(self._report, _SAMPLE)
        cases = [(size, b, i) for b in batches for i, size in enumerate(complexity(b))]
        cases.sort(key=lambda case: -case[0])
        failing: list[Witness] = []
        passing: list[Witness] = []
        for _, batch, index in cases[: _SAMPLE // 4]:
            witness = self._witness(batch.take([index]))
            (passing if witness.to_beat.passed else failing).append(witness)
            if len(failing) == _PANEL_CASES:
                break
        return [*failing, *passing[: _PANEL_CASES // 2]]

    def _first_found(self, steps: Iterable[Step]) -> Found | None:
        """Go on past a patch of shared code, for one that changes nothing but the port."""
        for step in steps:
            if self._shared and self._users.of(step.result().draft):
                continue
            if found := self._try(step):
                found = self._trimmed(step, found)
                if not (users := self._users.of(found.candidate.draft)):
                    return found
                draft = replace(found.candidate.draft, other_users=users)
                self._shared = Found(replace(found.candidate, draft=draft), found.cases)
        return None

    def _trimmed(self, step: Step, found: Found) -> Found:
        """Leave out the places where a rule that was applied everywhere is not needed."""
        try:
            for placed in step.edits:
                fewer = replace(step, edits=tuple(e for e in step.edits if e is not placed))
                if fewer.edits and (smaller := self._try(fewer)):
                    step, found = fewer, smaller
        except _Spent:
            pass
        fewest = (tuple(e for e in step.edits if e is not placed) for placed in step.edits)
        lesser = tuple(replace(step, edits=edits).result() for edits in fewest)
        return found if step.base.draft.key else replace(found, lesser=lesser)

    def _try(self, step: Step) -> Found | None:
        candidate = step.result()
        if candidate.key in self._seen or not candidate.draft.key:
            return None
        self._seen.add(candidate.key)
        self._spend()
        try:
            variant = self._built(candidate)
        except Exception:  # an edit may break anything, the module's constants included
            return None
        refuter = next((w for w in self._witnesses if not w.grade(variant).passed), None)
        self._witnesses.sort(key=lambda witness: witness is not refuter)
        self._loop_steps += variant.meter.total
        if not variant.meter.overran:
            self._misses.append((step, variant))
        return None if refuter or is_disguised(candidate.draft) else self._check(candidate)

    def _spend(self) -> None:
        if (
            self.tried >= MAX_CANDIDATES
            or self._checks >= MAX_CHECKS
            or self._loop_steps >= MAX_LOOP_STEPS
            or time.monotonic() > self._deadline
        ):
            raise _Spent
        self.tried += 1

    def _built(self, candidate: Candidate, max_steps: int = _CHECK_STEPS) -> EditedPort:
        return self._program.build(candidate.module, candidate.draft, max_steps)

    def _witness(self, case: Batch) -> Witness:
        baseline = baseline_for(self._report, case)
        return Witness(baseline, self._built(self._roots[0]), is_live=not self._report.replayed)

    def _check(self, candidate: Candidate) -> Found | None:
        self._checks += 1
        variant = self._built(
            candidate, _CHECK_STEPS + 10 * max(w.max_steps for w in self._witnesses)
        )
        pair = self._pair.replace(port=variant.port, random=self._pair.shares_draws)
        try:
            report = check_for(self._report, pair, self._cases, self._seed + self._checks)
        except ParityError:
            return None
        if report.verdict is Verdict.AGREE and not variant.meter.overran:
            return Found(candidate, report.cases)
        if report.failure is not None:
            if isinstance(report.failure.difference.expected, OctaveLost):
                raise _Spent  # no edit to the port can stop the reference from hanging
            self._witnesses.insert(0, self._witness(report.failure.case))
        return None
