"""How a port is called, where that is not with the reference's arguments in their order."""

import functools
import inspect
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields
from inspect import Parameter
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np

from pyport.parity.errors import SpecError
from pyport.parity.port.keywords import Port, keywords_for, parameters_of, positional


class Places(NamedTuple):
    """The arguments, by their places in the reference's call, that the port is given."""

    positions: list[int]
    keywords: dict[str, int]


@dataclass(frozen=True, kw_only=True, repr=False)
class Convention:
    """See docs/conventions.md. Arguments are known by their names in the pair's `args`."""

    names: Mapping[str, str] = field(default_factory=dict)  # argument -> the port's parameter
    without: Sequence[str] = ()  # arguments that only the reference is given
    values: Mapping[str, Mapping[Any, Any]] = field(default_factory=dict)  # the port's spellings
    options: Mapping[str, Any] = field(default_factory=dict)  # keywords that only the port is given
    stacks_first: bool = False  # 3-D arrays have Octave's last axis first

    def __post_init__(self) -> None:
        if isinstance(self.without, str) or not isinstance(self.without, Collection):
            raise SpecError(f"without must be a list of names, but it is {self.without!r}")
        tables = {"names": self.names, "values": self.values, "options": self.options}
        if isinstance(self.values, Mapping):
            tables |= {f"values[{name!r}]": table for name, table in self.values.items()}
        for label, table in tables.items():
            if not isinstance(table, Mapping):
                raise SpecError(f"{label} must be a dict, but it is {table!r}")
        if both := sorted({*self.names, *self.values} & {*self.without}):
            raise SpecError(f"the convention both passes {both[0]} to the port and goes without it")
        targets = [*self.names.values(), *self.options]
        if twice := [target for target in targets if targets.count(target) > 1]:
            raise SpecError(f"the convention gives the port's {twice[0]} two values")
        object.__setattr__(self, "without", list(self.without))

    def __repr__(self) -> str:
        """Source text."""
        given = {f.name: getattr(self, f.name) for f in fields(self)}
        return f"Convention({', '.join(f'{k}={v!r}' for k, v in given.items() if v)})"

    @property
    def is_plain(self) -> bool:
        """Is the port called just as the reference is?"""
        return not (self.names or self.without or self.values or self.options or self.stacks_first)

    def places(self, port: Port, names: Sequence[str]) -> Places:
        """Arguments that the convention does not name fill the other parameters in order."""
        parameters = parameters_of(port)
        free = [p for p in parameters if p.name not in (*self.names.values(), *self.options)]
        rest = [k for k, name in enumerate(names) if name not in (*self.names, *self.without)]
        keywords, slots = keywords_for(free, [names[k] for k in rest]), positional(free)
        count = len(rest) - len(keywords)
        found = {self.names[name]: k for k, name in enumerate(names) if name in self.names}
        found |= dict(zip([*slots[:count], *keywords], rest, strict=False))
        leading = list(takewhile(found.__contains__, positional(parameters)))
        return Places([*map(found.pop, leading), *rest[len(slots) : count]], found)

    def targets(self, port: Port, names: Sequence[str]) -> dict[str, str]:
        """The port's parameter for each argument that has one of its own."""
        positions, keywords = self.places(port, names)
        found = dict(zip(positional(parameters_of(port)), positions, strict=False)) | keywords
        return {names[k]: target for target, k in sorted(found.items(), key=lambda item: item[1])}

    def applied(self, port: Port, names: Sequence[str]) -> Port:
        """The port, such that it is called as the reference is, with the arguments so named."""
        positions, keywords = self.places(port, names)
        if self.is_plain and not keywords:
            return port

        def call(*args: Any, **options: Any) -> Any:
            given = list(map(self._argument, names, args))
            options |= {**self.options, **{key: given[k] for key, k in keywords.items()}}
            return self._result(port(*(given[k] for k in positions), **options))

        return call

    def as_given(self, port: Port, inputs: Mapping[str, Any]) -> dict[str, Any]:
        """One case as the port is given it, under the names of the port's own parameters."""
        if self.is_plain:
            return dict(inputs)
        targets = self.targets(port, list(inputs))
        kept = {name: value for name, value in inputs.items() if name not in self.without}
        return {targets.get(x, x): self._argument(x, kept[x]) for x in kept} | dict(self.options)

    def _argument(self, name: str, value: Any) -> Any:
        if name in self.values:
            try:
                return self.values[name][value]
            except (KeyError, TypeError):
                raise SpecError(f"the convention has no spelling of {name}={value!r}") from None
        return np.moveaxis(value, -1, 0) if self.stacks_first and _is_stack(value) else value

    def _result(self, value: Any) -> Any:
        if self.stacks_first and isinstance(value, tuple):
            return tuple(map(self._result, value))
        return np.moveaxis(value, 0, -1) if self.stacks_first and _is_stack(value) else value

    def view(self, port: Port, names: Sequence[str], declared: Collection[str] = ()) -> Port:
        """For inference: the port with its parameters in the order of the reference's `names`.

        It takes any number of them, up to the last that the port is given or that is `declared`.
        """
        if self.is_plain:
            return port
        applied = functools.cache(lambda count: self.applied(port, _labels(names, count)))

        @functools.wraps(port)
        def view(*args: Any, **options: Any) -> Any:
            return applied(len(args))(*args, **options)

        own, targets = {p.name: p for p in parameters_of(port)}, self.targets(port, names)
        known = list(takewhile(lambda name: name in (*targets, *self.without), names))
        while known and known[-1] not in (*targets, *declared):
            known.pop()
        shown = [
            own.pop(targets.get(name, ""), Parameter(f"_{name}", Parameter.POSITIONAL_ONLY))
            for name in known
        ]
        rest = [p for p in own.values() if p.default is p.empty or p.name == "rng"]
        view.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
            [p.replace(kind=p.POSITIONAL_OR_KEYWORD) for p in shown]
            + [p for p in rest if p.name not in self.options],
            __validate_parameters__=False,  # one with a default may now come first
        )
        return view


def _labels(names: Sequence[str], count: int) -> list[str]:
    return [*names, *(f"arg{place + 1}" for place in range(len(names), count))][:count]


def _is_stack(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.ndim == 3


PLAIN = Convention()
