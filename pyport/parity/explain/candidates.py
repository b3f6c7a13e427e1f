"""The edits worth trying on a draft, likeliest first."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache, partial

from pyport.parity.explain.original.alignment import Alignment
from pyport.parity.explain.original.borrowing import (
    lacking_numbers,
    matching_limits,
    matching_terms,
)
from pyport.parity.explain.original.statements import missing_statements, stray_branches
from pyport.parity.explain.rewriting.edits import Edit, applying
from pyport.parity.explain.rewriting.file import Draft, Piece
from pyport.parity.explain.rewriting.general import Finder, general_edits
from pyport.parity.explain.rewriting.removals import disablings, removals
from pyport.parity.explain.running.source import Line, Module
from pyport.parity.octave.program import Program
from pyport.parity.pitfalls import CATALOGUE, Pitfall
from pyport.parity.pitfalls.requirements import definitions

Placed = tuple[Piece, Edit]


@dataclass(frozen=True)
class Candidate:
    """A draft, and the pitfalls whose rewrites made it."""

    module: Module
    draft: Draft
    pitfalls: tuple[Pitfall, ...] = ()
    is_disabled: bool = False  # in part, which is a thing to find out and never to offer

    @property
    def key(self) -> object:
        return self.module, self.draft.key


@dataclass(frozen=True)
class Step:
    """One rule applied to a candidate, in one place or in several."""

    base: Candidate
    edits: tuple[Placed, ...]
    pitfall: Pitfall | None = None
    disables: bool = False

    @property
    def detail(self) -> int:
        return self.edits[0][1].detail

    @property
    def brings_function(self) -> bool:
        return not self.edits[0][1].needs.isdisjoint(definitions())

    @property
    def rank(self) -> tuple[int, bool, bool]:
        """The narrowest fit first; then what brings no function along, and is about a call."""
        is_syntax = self.pitfall is None or self.pitfall.about.startswith("<")
        return -self.detail, self.brings_function, is_syntax

    def result(self) -> Candidate:
        base, pitfall = self.base, self.pitfall
        new = (pitfall,) if pitfall and all(pitfall is not p for p in base.pitfalls) else ()
        draft = base.draft.edited(self.edits)
        return Candidate(base.module, draft, base.pitfalls + new, base.is_disabled or self.disables)


def likely_steps(bases: Sequence[Candidate], causes: Set[str], program: Program) -> Iterator[Step]:
    """The original's conditions and numbers, removals, the rewrites of the pitfalls in `causes`,
    and then the rest of what the original has.

    A branch that is seldom taken must get its condition before anything can switch it off. Many an
    edit can be made to cancel a step that the original lacks, so removals are next: such a step is
    taken out openly. Either goes under the name of a rewrite, if one does just the same.
    """
    rewrites = sorted(
        (step for base in bases for step in _rewrites(base, causes)), key=lambda step: step.rank
    )
    named = {step.result().key: step for step in reversed(rewrites)}
    aligned = cache(partial(Alignment, program))
    first: list[Finder] = [
        lambda sites: matching_limits(aligned(sites)),
        removals,
        lambda sites: stray_branches(aligned(sites)),
    ]
    last: list[Finder] = [
        lambda sites: matching_terms(aligned(sites)),
        lambda sites: missing_statements(aligned(sites)),
        partial(lacking_numbers, [x for s in program.sources.values() for x in s.numbers]),
    ]
    for base in bases:
        yield from (named.get(step.result().key, step) for step in _steps(base, first))
        yield from (replace(step, disables=True) for step in _steps(base, [disablings]))
    yield from rewrites
    for base in bases:
        yield from _steps(base, last)


def general_steps(
    base: Candidate, causes: Set[str], focus: Set[Line] | None = None
) -> Iterator[Step]:
    """Slips, among them the rewrites of other pitfalls, which then name no cause."""
    others = [rule for p in CATALOGUE if p.id not in causes for rule in p.rewrites]
    # A function that imitates one of Octave's would itself suggest a cause.
    return (s for s in _steps(base, general_edits(others), focus) if not s.brings_function)


def _steps(
    base: Candidate, finders: Iterable[Finder], focus: Set[Line] | None = None
) -> Iterator[Step]:
    pieces = dict(base.module.sites(base.draft, focus))
    for edits_of in finders:
        for piece, sites in pieces.items():
            yield from (Step(base, ((piece, edit),)) for edit in edits_of(sites))


def _rewrites(base: Candidate, causes: Set[str]) -> list[Step]:
    """Each rewrite at each place, then at all of its places, since a habit repeats."""
    places = list(base.module.sites(base.draft))
    single, everywhere = [], []
    for pitfall in CATALOGUE:
        for rule in pitfall.rewrites if pitfall.id in causes else ():
            found = [(piece, edit) for piece, sites in places for edit in applying(rule, sites)]
            single += [Step(base, (placed,), pitfall) for placed in found]
            if len(together := _compatible(found)) > 1:
                everywhere.append(Step(base, together, pitfall))
    return [*single, *everywhere]


def _compatible(edits: list[Placed]) -> tuple[Placed, ...]:
    kept: list[Placed] = []
    for piece, edit in edits:
        if not any(piece == other_piece and edit.overlaps(other) for other_piece, other in kept):
            kept.append((piece, edit))
    return tuple(kept)
