"""A port's parameters, and which of them it takes only by keyword."""

import functools
import inspect
from collections.abc import Callable, Sequence
from inspect import Parameter
from typing import Any

Port = Callable[..., Any]


def positional(parameters: Sequence[Parameter]) -> list[str]:
    return [p.name for p in parameters if p.kind <= p.POSITIONAL_OR_KEYWORD]


def keywords_for(parameters: Sequence[Parameter], names: Sequence[str]) -> list[str]:
    """The keywords of the last arguments, for which the port has no position.

    They go to the parameter of the same name, or else to the next that is free. If the port has
    too few parameters there are no keywords, so that the call itself says what is wrong.
    """
    kinds = [parameter.kind for parameter in parameters]
    rest = names[len(positional(parameters)) :]
    if not parameters or not rest or Parameter.VAR_POSITIONAL in kinds:
        return []
    offered = [p for p in parameters if p.kind == p.KEYWORD_ONLY and p.name != "rng"]
    offered.sort(key=lambda parameter: parameter.default is not parameter.empty)
    same = {
        name: p.name for p in offered for name in rest if plain_name(name) == plain_name(p.name)
    }
    same |= {name: name for name in rest if any(p.name == name for p in offered)}
    takes_any = Parameter.VAR_KEYWORD in kinds
    free = (
        p.name
        for p in offered
        if p.name not in same.values() and (p.default is p.empty or not takes_any)
    )
    keywords = [same.get(name) or next(free, name if takes_any else "") for name in rest]
    return keywords if all(keywords) and len(set(keywords)) == len(keywords) else []


def plain_name(name: str) -> str:
    """What `numIters`, `num_iters` and `num_iters_` have in common."""
    return name.replace("_", "").lower()


def parameters_of(port: Port) -> tuple[Parameter, ...]:
    """The port's parameters, seen through decorators; none for a built-in that hides them."""
    try:
        return _cached_parameters(port)
    except TypeError:  # a callable object that cannot be hashed
        return _parameters(port)


def _parameters(port: Port) -> tuple[Parameter, ...]:
    try:
        found = inspect.signature(port, follow_wrapped=False).parameters.values()
        if any(parameter.kind == parameter.VAR_POSITIONAL for parameter in found):
            found = inspect.signature(port).parameters.values()
    except (TypeError, ValueError):
        return ()
    return tuple(found)


_cached_parameters = functools.lru_cache(maxsize=16)(_parameters)
