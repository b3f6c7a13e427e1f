"""Match the reference's arguments with the port's parameters: by name, and else by place."""

from collections.abc import Collection, Sequence
from inspect import Parameter
from typing import Any

from pyport.parity.port.keywords import plain_name, positional


def by_name(names: Sequence[str], parameters: Sequence[str]) -> dict[str, str]:
    """Names that differ only in case, as `X` and `x`, are matched only if both sides have both."""
    found: dict[str, str] = {}
    for key in map(plain_name, names):
        own, theirs = ([x for x in side if plain_name(x) == key] for side in (names, parameters))
        if len(own) == len(theirs) == 1:
            found[own[0]] = theirs[0]
        elif sorted(own) == sorted(theirs):
            found |= {name: name for name in own}
    return found


def matched(
    names: Sequence[str], optional: Collection[str], parameters: Sequence[Parameter]
) -> dict[str, str]:
    """By name if that leaves nothing required unmatched; otherwise in order."""
    required = [p.name for p in parameters if p.default is p.empty]
    slots = positional(parameters)
    slots += [name for name in required if name not in slots]
    found = by_name(names, [p.name for p in parameters])
    for name in (name for name in optional if name not in found):  # `tol` and `tolerance`
        spare = (p.name for p in parameters if p.name not in (*required, *found.values()))
        if len(longer := [x for x in spare if plain_name(x).startswith(plain_name(name))]) == 1:
            found[name] = longer[0]
    named = dict(found)
    # The others go together where they follow the same name, or else stand in the same place.
    for own, theirs in (
        (_after(names, named), _after(slots, {target: target for target in named.values()})),
        (dict(enumerate(names)), dict(enumerate(slots))),
    ):
        for place, name in own.items():
            if place in theirs and name not in found and theirs[place] not in found.values():
                found[name] = theirs[place]
    left = [name for name in names if name not in found and name not in optional]
    wanted = [name for name in required if name not in found.values()]
    if len(left) == len(wanted) == 1 and len(named) > 1:
        return found | {left[0]: wanted[0]}
    # An argument may be optional with no sign of it, as long as none after it is passed.
    is_tail = all(name not in found for name in names[names.index(left[0]) :]) if left else True
    return found if is_tail and not wanted else dict(zip(names, slots, strict=False))


def _after(names: Sequence[str], anchors: dict[str, str]) -> dict[Any, str]:
    """Each name that is no anchor, under the anchor before it and its distance from that."""
    found = {}
    anchor, start = "", 0
    for place, name in enumerate(names):
        if name in anchors:
            anchor, start = anchors[name], place + 1
        else:
            found[anchor, place - start] = name
    return found
