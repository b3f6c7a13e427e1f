"""The edits worth trying on a draft, likeliest first."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass

from pyport.parity.explanation.rewriting.edits import Edit, applying
from pyport.parity.explanation.rewriting.file import Draft, Piece
from pyport.parity.explanation.rewriting.general import general_edits
from pyport.parity.explanation.running.program import Module
from pyport.parity.pitfalls import CATALOGUE, Pitfall
from pyport.parity.pitfalls.requirements import definitions

_INCIDENTAL = {"numel", "full", "rows", "size", "zeros", "ones", "eye", "sum", "abs"}

Placed = tuple[Piece, Edit]


@dataclass(frozen=True)
class Candidate:
    """A draft, and the pitfalls whose rewrites made it."""

    module: Module
    draft: Draft
    pitfalls: tuple[Pitfall, ...] = ()

    def edited(self, edits: Iterable[Placed], pitfall: Pitfall | None = None) -> "Candidate":
        new = (pitfall,) if pitfall and all(pitfall is not p for p in self.pitfalls) else ()
        return Candidate(self.module, self.draft.edited(edits), self.pitfalls + new)


@dataclass(frozen=True)
class Step:
    """One rule applied to a candidate, in one place or in several."""

    base: Candidate
    edits: tuple[Placed, ...]
    pitfall: Pitfall | None = None

    @property
    def detail(self) -> int:
        return self.edits[0][1].detail

    @property
    def rank(self) -> tuple[int, bool]:
        """The narrowest fit first; among equals, what brings no new function along."""
        return -self.detail, not self.edits[0][1].needs.isdisjoint(definitions())

    def result(self) -> Candidate:
        return self.base.edited(self.edits, self.pitfall)


def catalogue_steps(base: Candidate, words: Set[str]) -> list[Step]:
    """Each rewrite at each place, then at all of its places, since a habit repeats.

    Of rewrites that fit equally well, those about functions among the reference's `words` go first.
    """
    places = list(base.module.sites(base.draft))
    single, everywhere = [], []
    for pitfall in sorted(CATALOGUE, key=lambda pitfall: not _mentioned(pitfall, words)):
        for rule in pitfall.rewrites:
            found = [(piece, edit) for piece, sites in places for edit in applying(rule, sites)]
            single += [Step(base, (placed,), pitfall) for placed in found]
            if len(together := _compatible(found)) > 1:
                everywhere.append(Step(base, together, pitfall))
    return sorted([*single, *everywhere], key=lambda step: step.rank)


def general_steps(base: Candidate, numbers: Sequence[float]) -> Iterator[Step]:
    # A blind edit could redirect a write, so such a port gets only the catalogue's.
    if not base.module.acts_outside:
        pieces = dict(base.module.sites(base.draft))
        for edits_of in general_edits(numbers):
            for piece, sites in pieces.items():
                yield from (Step(base, ((piece, edit),)) for edit in edits_of(sites))


def _mentioned(pitfall: Pitfall, words: Set[str]) -> bool:
    called = set(re.findall(r"\w{3,}(?=\()", pitfall.example.octave))
    return bool((called - _INCIDENTAL) & words)


def _compatible(edits: list[Placed]) -> tuple[Placed, ...]:
    kept: list[Placed] = []
    for piece, edit in edits:
        if not any(piece == other_piece and edit.overlaps(other) for other_piece, other in kept):
            kept.append((piece, edit))
    return tuple(kept)
