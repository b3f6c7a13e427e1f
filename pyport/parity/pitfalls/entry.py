"""What one entry of the catalogue holds."""

import copy
import textwrap
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from pyport.parity.pitfalls.requirements import preamble
from pyport.parity.pitfalls.rewrites import Rule

Form = Literal["wrong", "right"]


@dataclass(frozen=True)
class Input:
    """An argument of an example: the spec to search, and a small value that shows the mistake."""

    spec: str
    value: Any

    def for_python(self) -> Any:
        return copy.copy(self.value)

    def for_octave(self) -> Any:
        """Return the value as `OctaveFunction` should get it: a row as a row, int64 as double."""
        if not isinstance(self.value, np.ndarray):
            return self.value
        value = self.value.astype(float) if self.value.dtype == np.int64 else self.value
        return np.atleast_2d(value) if "[1," in self.spec else value


@dataclass(frozen=True)
class Example:
    """The same few lines in Octave, in tempting NumPy and in right NumPy.

    As at a prompt, the last line of each is an expression, and its value is the result.
    """

    inputs: Mapping[str, Input]
    octave: str
    wrong: str
    right: str
    dims: Mapping[str, tuple[int, int]] = field(default_factory=dict)

    @property
    def specs(self) -> dict[str, str]:
        """The `args` of a `Pair` that searches this example."""
        return {name: given.spec for name, given in self.inputs.items()}

    def octave_source(self, name: str = "example") -> str:
        """Return the text of a `.m` file whose one output is `result`."""
        *steps, last = self.octave.splitlines()
        body = textwrap.indent("\n".join([*steps, f"result = {last};"]), "  ")
        return f"function result = {name}({', '.join(self.inputs)})\n{body}\nend\n"

    def python_source(self, form: Form, name: str = "example") -> str:
        """Return the text of a module, with the imports and functions that the lines need."""
        code = self.wrong if form == "wrong" else self.right
        *steps, last = code.splitlines()
        body = textwrap.indent("\n".join([*steps, f"return {last}"]), "    ")
        return f"{preamble(code)}def {name}({', '.join(self.inputs)}):\n{body}\n"

    def port(self, form: Form) -> Callable[..., Any]:
        """Return one form as a function of the inputs."""
        namespace: dict[str, Callable[..., Any]] = {}
        exec(self.python_source(form), namespace)
        return namespace["example"]


@dataclass(frozen=True)
class Pitfall:
    """One way in which a port goes wrong. `cause` and `remedy` are a sentence each.

    `about` lists `constructs`, one of which the original must have; `&` starts a further list.
    """

    id: str
    title: str
    cause: str
    remedy: str
    example: Example
    rewrites: tuple[Rule, ...] = ()
    topic: str = field(default="", kw_only=True)  # the catalogue fills it in
    about: str = field(kw_only=True)

    def is_about(self, constructs: Set[str]) -> bool:
        return not any(constructs.isdisjoint(names.split()) for names in self.about.split("&"))

    @property
    def rule(self) -> str:
        return f"{self.cause} {self.remedy}"
