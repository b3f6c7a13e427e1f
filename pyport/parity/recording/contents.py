"""What a recording holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pyport.parity.errors import ParityError
from pyport.parity.generate.batch import Batch
from pyport.parity.report import Doubt
from pyport.parity.search.measure import Stored
from pyport.parity.spec.guess import NO_GUESS, Guess
from pyport.parity.values import Handle, Results, leaves_of


class RecordingError(ParityError):
    """A recording cannot be written, or is missing, stale or damaged."""


@dataclass(frozen=True)
class Group:
    """Cases of one shape, with the reference's results and what was measured close to each."""

    batch: Batch
    results: Results
    stored: list[Stored]
    example: int | None = None  # which of the pair's examples this is
    is_further: bool = False  # it is none of the cases asked for

    def take(self, indices: list[int]) -> "Group":
        stored = [self.stored[index] for index in indices]
        batch, results = self.batch.take(indices), self.results.take(indices)
        return replace(self, batch=batch, results=results, stored=stored)


@dataclass(frozen=True)
class CallForm:
    """The cases for one way of calling the reference. Which way is replayed depends on the port."""

    nargout: int
    shared_draws: bool | None  # None if the reference draws nothing
    groups: list[Group] = field(default_factory=list)
    wanted: int = 1  # how many cases count as asked for, of which enough must be informative
    unrepeatable: bool = False
    doubts: Sequence[Doubt] = ()


@dataclass(frozen=True)
class Origin:
    """What a recording was made from."""

    octave_version: str
    seed: int
    cases: int  # how many were generated to choose from
    spec: str  # a digest
    files: list[list[str]]  # the name and digest of each
    handles: list[str]  # the Octave side of each function argument, which may call further files
    notation: dict[str, dict[str, Any]] | None  # args, returns and dims, if they are all text
    guess: Guess = NO_GUESS


def handles_in(batches: Sequence[Batch]) -> Iterator[Handle]:
    """The function arguments, of which a recording can hold only the Octave side."""
    leaves = leaves_of([dict(batch.columns) for batch in batches])
    return (leaf for leaf in leaves if isinstance(leaf, Handle))


Tree = Any  # what JSON can hold
