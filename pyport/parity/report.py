"""The outcome of a check."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from pyport.parity.generate.batch import Batch
from pyport.parity.judge.conditions import Condition
from pyport.parity.judge.difference import Difference, Status
from pyport.parity.pair import Pair
from pyport.parity.watch import Coverage

ENOUGH_CASES = 100


def enough_cases(requested: int) -> float:
    """How many informative cases it takes to agree."""
    return min(ENOUGH_CASES, requested / 2)


class Verdict(StrEnum):
    AGREE = "agree"
    DIFFER = "differ"
    INCONCLUSIVE = "inconclusive"


class Extent(StrEnum):
    """How far a difference reaches."""

    ORDINARY = "ordinary"
    EDGE = "edge"


class Lack(StrEnum):
    """What keeps cases that agree from proving anything."""

    GLOBAL = "global"  # nobody sets it
    MEMORY = "memory"  # one call changes the result of the next
    VARIATION = "variation"  # an output had only one value
    REACH = "reach"  # code that computes never ran
    TIME = "time"  # to see whether it did


class Doubt(NamedTuple):
    lack: Lack
    subject: str  # a variable, or a file and line


@dataclass
class Failure:
    """A case on which the sides differ."""

    case: Batch
    difference: Difference
    expected: dict[str, Any]  # Octave's outputs as they were compared; empty if a side raised
    actual: dict[str, Any]
    printed: str = ""  # by the reference, on this case
    extent: Extent = Extent.ORDINARY
    # At an edge, the sides differ where all the conditions of any one of these hold.
    when: tuple[tuple[Condition, ...], ...] = ()


class Recorded(Protocol):
    """A recording, as it stands in for Octave."""

    path: Path

    def judge(self, pair: Pair) -> "Report": ...

    def batches(self, pair: Pair) -> list[Batch]: ...

    def baseline(self, pair: Pair, batch: Batch) -> Any:
        """An engine's baseline of some cases from one of the batches."""


@dataclass
class Report:
    pair: Pair
    octave_version: str
    seed: int | None  # None if the inputs were given, not searched for
    requested: int  # the number of cases asked for
    counts: Counter[Status] = field(default_factory=Counter)
    known: Counter[str] = field(default_factory=Counter)  # cases for each known difference
    imprecise: int = 0  # undecided cases that only a loss of precision explains
    worst_error: float = 0.0  # among agreeing cases, relative to the output's largest element
    worst_share: float = 0.0  # the same, as a share of what was allowed
    failure: Failure | None = None  # the gravest
    lesser: list[Failure] = field(default_factory=list)  # one for each other cause
    doubts: list[Doubt] = field(default_factory=list)
    further: list[Batch] = field(default_factory=list)  # tried besides the cases asked for
    unported: list[str] = field(default_factory=list)  # forms on which the port always raises
    unrepeatable: bool = False  # the reference gave two results for one input
    rejection: tuple[BaseException, BaseException] | None = None  # a sample of both sides raising
    coverage: Coverage | None = None  # of the reference, if it could be watched
    budget: float | None = None  # in seconds, if it cut the number of cases
    unfinished: bool = False  # time ran out on cases that had been started
    replayed: Recorded | None = None  # the recording that stood in for Octave, if one did

    def __repr__(self) -> str:
        return f"<Report {self.pair.label}: {self.verdict}, {self.cases} cases>"

    @property
    def cases(self) -> int:
        """How many inputs were run on both sides."""
        return self.counts.total() - self.counts[Status.NOT_RUN]

    @property
    def informative(self) -> int:
        return self.counts[Status.AGREED] + self.counts[Status.WITHIN_NOISE]

    @property
    def has_enough_cases(self) -> bool:
        enough = enough_cases(self.requested) if self.budget is None else ENOUGH_CASES
        complete = not (self.unrepeatable or self.unfinished or self.counts[Status.NOT_RUN])
        return complete and self.informative >= max(enough, self.counts[Status.UNDECIDED])

    @property
    def verdict(self) -> Verdict:
        if self.failure is not None:
            return Verdict.DIFFER
        return Verdict.AGREE if self.has_enough_cases and not self.doubts else Verdict.INCONCLUSIVE

    @property
    def extent(self) -> Extent | None:
        """Whether an ordinary input differs, or only one at an edge. None if none does."""
        return None if self.failure is None else self.failure.extent

    @property
    def counterexample(self) -> dict[str, Any] | None:
        """The smallest failing input, as the port received it."""
        return None if self.failure is None else self.failure.case.inputs(0)
