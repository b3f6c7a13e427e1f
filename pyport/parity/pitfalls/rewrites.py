"""The notation in which an entry says how its wrong idiom becomes the right one.

A pattern is Python source. A name in capitals stands for any expression, and `...` in a call for
its other arguments. `np.f(X)` also matches `x.f()`, any alias of the import and arguments given
by keyword. The right side may call the functions of `equivalents`, which a patch brings along.
A capital that only the right side has is tried as each of the function's variables.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rewrite:
    """Replace an expression or a statement. `wrong` may list several spellings.

    With `beside`, the rewrite applies only where that function is called too. A `one_way`
    rewrite is never planted in reverse, because its right side is too common to suggest it.
    """

    wrong: str | tuple[str, ...]
    right: str
    beside: str | None = None
    one_way: bool = False

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.wrong,) if isinstance(self.wrong, str) else self.wrong


class Index(Rewrite):
    """Replace one position or slice between square brackets, on any axis."""


class Result(Rewrite):
    """Replace one of the values that a function returns."""


@dataclass(frozen=True)
class Argument:
    """Rebind a parameter `X` to `right` at the top of its function."""

    right: str


@dataclass(frozen=True)
class Option:
    """Give a parameter the value `right`, in a call to any of the space-separated `functions`.

    `X` stands for the call's first argument. The mistake is to leave the parameter out.
    """

    functions: str
    name: str
    right: str


@dataclass(frozen=True)
class Snapshot:
    """Make statements that write to an array, element by element, read from a copy of it."""


Rule = Rewrite | Argument | Option | Snapshot
