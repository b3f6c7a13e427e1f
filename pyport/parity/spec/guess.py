"""What was guessed about a pair's arguments. A guess says what is ordinary, not what is tried."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class OtherForm:
    """Specs that both sides accept besides the likeliest. A difference on them is at an edge."""

    when: str  # what sets them apart, as in "x is a matrix"
    args: Mapping[str, str]
    dims: Mapping[str, tuple[int, int]]
    has_edges: bool = False  # ties, zeros and the like are tried too, as the likeliest lack some


@dataclass(frozen=True)
class Guess:
    args: tuple[str, ...] = ()  # whose specs nobody declared
    dims: tuple[str, ...] = ()  # whose ranges nobody declared
    forms: tuple[OtherForm, ...] = ()
    observed: tuple[str, ...] = ()  # the arguments whose specs come from real calls


NO_GUESS = Guess()
