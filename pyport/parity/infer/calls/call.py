"""A call that someone wrote, as opposed to one that was generated."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, eq=False)
class RealCall:
    """The arguments are as OctaveFunction returns values, or as the port got them."""

    args: tuple[Any, ...]
    origin: str  # such as "the help of f.m" or "demo.py"
    is_direct: bool = True  # else another function of the library made it
    parameters: tuple[str, ...] | None = None  # the port's names for them, if it was called
    is_slow: bool = False  # too slow to be run as an example
