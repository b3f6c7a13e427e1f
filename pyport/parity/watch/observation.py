"""What the probes of a watched copy noted in one case."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from pyport.parity.values import Array
from pyport.parity.watch.probes import Aspect, Watchpoint

_T = TypeVar("_T")
_OUTCOMES: dict[str, np.ufunc] = {"<": np.less, "<=": np.less_equal, "==": np.equal}
_OUTCOMES |= {">": np.greater, ">=": np.greater_equal, "~=": np.not_equal}
_OUTCOMES |= {"abs": np.less, "min": np.less_equal, "max": np.greater_equal}


@dataclass(frozen=True)
class Decision:
    """One evaluation of a comparison, `min`, `max` or `abs`, element by element.

    A margin is the first operand less the second, or the operand of `abs`. For the extreme of one
    array it is the winner's lead, whose sign alternates with the winner's place. There are none
    where the operands are no numbers, or have over 100,000 elements.
    """

    point: Watchpoint
    margins: Array
    winners: Array | None = None  # for the extreme of one array, counted from 0

    @property
    def outcome(self) -> Array:
        """A comparison's result, whether `abs` met a negative number, whether `min` or `max` took
        its first argument, or else the winners."""
        if self.winners is not None:
            return self.winners
        return np.asarray(_OUTCOMES[self.point.kind](self.margins.real, 0))

    @property
    def distance(self) -> Array:
        """How far an operand would have to move to change the outcome."""
        return np.abs(self.margins)


@dataclass(frozen=True)
class Variable:
    """A variable as it was at a watchpoint."""

    name: str
    class_name: str
    shape: tuple[int, ...]
    is_complex: bool
    value: Any  # None unless values were asked for, and this one is plain data and small enough


@dataclass(frozen=True)
class ObservedVariables:
    """A function's inputs or outputs, a loop's counter, or what a statement has just assigned."""

    point: Watchpoint
    variables: Sequence[Variable]


@dataclass(frozen=True)
class ObservedCall:
    """A call that returned, of the function at `point`, from a line of one of the user's files."""

    point: Watchpoint
    caller: Path
    line: int
    args: list[Any]


# A statement or branch that was reached stands for itself.
Event = Watchpoint | Decision | ObservedVariables | ObservedCall


@dataclass(frozen=True)
class Observation:
    """The events of one case, in order, and what the copy returned or raised."""

    events: Sequence[Event]
    outputs: tuple[Any, ...]  # empty if it raised
    error: BaseException | None
    is_complete: bool  # not if it hung, or was stopped for want of room for more notes

    @property
    def reached(self) -> list[Watchpoint]:
        return self._of(Watchpoint)

    @property
    def decisions(self) -> list[Decision]:
        return self._of(Decision)

    @property
    def variables(self) -> list[ObservedVariables]:
        return self._of(ObservedVariables)

    @property
    def calls(self) -> list[ObservedCall]:
        return self._of(ObservedCall)

    def _of(self, kind: type[_T]) -> list[_T]:
        return [event for event in self.events if isinstance(event, kind)]


def read_events(record: Mapping[str, Any], points: Sequence[Watchpoint]) -> list[Event]:
    """Read a record of pyport_note.m, whose numbers count `points`."""
    notes = zip(record["numbers"].flat, record["details"].flat, strict=True)
    return [_event(points[int(number)], list(details.flat)) for number, details in notes]


def _event(point: Watchpoint, details: list[Any]) -> Event:
    match point.aspect:
        case Aspect.DECISIONS:
            return Decision(point, *details)
        case Aspect.VARIABLES:
            return ObservedVariables(point, [_variable(*noted.flat) for noted in details])
        case Aspect.CALLS:
            caller, line, *args = details
            return ObservedCall(point, Path(caller), int(line.item()), args)
    return point


def _variable(name: str, kind: str, size: Array, is_complex: Array, value: Any = None) -> Variable:
    return Variable(name, kind, tuple(map(int, size.flat)), bool(is_complex.item()), value)
