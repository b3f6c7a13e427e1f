"""The Python forms of a spec: text, a dict, a list, a strategy, a handle or a function."""

from collections.abc import Callable, Mapping
from typing import Any

from hypothesis.strategies import SearchStrategy

from pyport.parity.errors import SpecError
from pyport.parity.spec.arguments import Cells, Computed, Drawn, OneOf, Spec, Struct
from pyport.parity.spec.notation import parse_spec
from pyport.parity.values import MAX_NESTING, Handle


def one_of(*values: Any) -> Spec:
    """An argument that is one of these values."""
    if not values:
        raise SpecError("one_of needs at least one value")
    return OneOf(values)


def const(value: Any) -> Spec:
    """An argument that is always this value."""
    return one_of(value)


def derived(function: Callable[..., Any], /, like: Any = None, **ingredients: Any) -> Spec:
    """An argument that `function` computes.

    Its parameters name ingredients, earlier arguments, dimensions or `rng`. Ingredients are specs
    for values that only `function` sees. `like` is a spec that says how the result goes to Octave,
    for instance as an index or as a row.
    """
    specs = {name: as_spec(ingredient, 1) for name, ingredient in ingredients.items()}
    return Computed(function, specs, None if like is None else as_spec(like, 1))


def as_spec(declared: Any, depth: int = 0) -> Spec:
    if depth > MAX_NESTING:
        raise SpecError(f"a spec may be nested {MAX_NESTING} levels deep at most")
    spec: Spec
    if isinstance(declared, str):
        spec = parse_spec(declared)
    elif isinstance(declared, Spec):
        spec = declared
    elif isinstance(declared, Handle):
        spec = const(declared)
    elif isinstance(declared, SearchStrategy):
        spec = Drawn(declared)
    elif isinstance(declared, Mapping):
        spec = Struct({name: as_spec(inner, depth + 1) for name, inner in declared.items()})
    elif isinstance(declared, list):
        spec = Cells(tuple(as_spec(inner, depth + 1) for inner in declared))
    elif isinstance(declared, tuple) and len(declared) == 2 and callable(declared[1]):
        spec = const(Handle(*declared))
    elif callable(declared) and not isinstance(declared, type):
        spec = Computed(declared)
    else:
        raise SpecError(
            f'{declared!r} is not a spec. Give text such as "float[m,n]", a Hypothesis strategy, '
            "or const(value) for a fixed value"
        )
    return spec
