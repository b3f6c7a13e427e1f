"""What a recording holds."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any

from pyport.parity.errors import ParityError
from pyport.parity.generate.batch import Batch
from pyport.parity.values import Array, Results

# The names of the reruns in which every float moves: by its own last places, or by its array's.
RELATIVE, NORMWISE = "", "*"


class RecordingError(ParityError):
    """A recording cannot be written, or is missing, stale or damaged."""


class Edge(IntEnum):
    """What the reference does when a case's inputs move by a few units in the last place."""

    NONE = 0  # it stays within its allowance
    SIMPLE = 1  # it jumps, but too few numbers take part for their order to matter
    EXACT = 2  # it jumps, at a tie between numbers whose sums and products are exact
    UNSURE = 3  # rounding may decide. Kept only for the user's own inputs, and under a map


@dataclass
class Evidence:
    """What is known about the reference's noise on one case.

    An allowance is laid out like the output as it is compared. Where that layout depends on the
    port (a map, a free order, a sparse result), the reruns themselves are kept in its place.
    """

    edge: Edge
    allowances: dict[str, Array] = field(default_factory=dict)  # by output
    reruns: dict[str, Results] = field(default_factory=dict)  # by the whole argument moved


@dataclass
class Group:
    """Cases of one shape, with Octave's results."""

    batch: Batch
    results: Results
    evidence: list[Evidence]
    example: int | None = None  # which of the pair's examples this is

    def take(self, indices: list[int]) -> "Group":
        evidence = [self.evidence[index] for index in indices]
        batch, results = self.batch.take(indices), self.results.take(indices)
        return replace(self, batch=batch, results=results, evidence=evidence)


@dataclass
class Variant:
    """The cases for one way of calling the reference. Which way is replayed depends on the port."""

    nargout: int
    shared_draws: bool | None  # None if the reference draws nothing
    groups: list[Group] = field(default_factory=list)
    wanted: int = 1  # the number of cases kept, or of those examined if too few were decisive
    unrepeatable: bool = False


@dataclass
class Origin:
    """What a recording was made from."""

    octave_version: str
    seed: int
    cases: int  # how many were generated to choose from
    spec: str  # a digest
    files: list[list[str]]  # the name and digest of each
    handles: list[str]  # the Octave side of each function argument, which may call further files
    notation: dict[str, dict[str, Any]] | None  # args, returns and dims, if they are all text


Tree = Any  # what JSON can hold
