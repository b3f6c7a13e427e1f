"""Does the port keep a stack of matrices along its first axis, where Octave uses the last?"""

import inspect
import itertools
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from pyport.parity.conventions.usage import Usage
from pyport.parity.generate.batch import Batch
from pyport.parity.pair import Pair
from pyport.parity.port.convention import Convention
from pyport.parity.port.keywords import parameters_of
from pyport.parity.port.run import run_port

_LENGTH = r"\s*([\w.+]+)\s*"
_SHORT, _BY = r"(\d+|[a-zA-Z])", r"(?: ?x ?|-by-)"
_SHAPES = rf"\({_LENGTH},{_LENGTH},{_LENGTH}\)|\b{_SHORT}{_BY}{_SHORT}{_BY}{_SHORT}\b"
_FIRST = r"(?i)\b(?:first|leading) (?:axis|dimension)|\baxis 0|\b(?:list|sequence)(?: of|\[)"
_LAST = r"(?i)\b(?:last|third|trailing) (?:axis|dimension)|\baxis (?:2|-1)"
# § stands for the parameter's name: an example that lists its matrices, and a use of the last axis.
_LISTED = r"§ = (?:\w+\.(?:array|stack)\()?\[\w+(?:, ?\w+)+\]\)?$"
_ON_LAST = r"§\[(?::, ?:|\.\.\.), ?\w+\]"
_COUNT = 7  # of matrices in a trial, unlike the length of their sides
_MOST_TRIALS = 64
_SECONDS = 2.0


def stacks_first(pair: Pair, usages: Mapping[str, Usage]) -> bool:
    """Yes if it runs only so; or, where that does not settle it, if its documentation says so."""
    program = pair.function.program
    targets = pair.convention.targets(pair.port, list(usages))
    stacks = {name: targets[name] for name in targets if usages[name].is_stack}
    if not stacks and not any(Usage(program, x).is_stack for x in program.signature.outputs):
        return False
    runs = {axis for axis in (0, 2) if stacks and _runs(pair, usages, stacks, axis)}
    return (runs if len(runs) == 1 else set(_documented(pair, stacks))) == {0}


def _documented(pair: Pair, stacks: Mapping[str, str]) -> Iterator[int]:
    """The axis for which each piece of evidence speaks."""
    text, code = inspect.getdoc(pair.port) or "", ""
    with suppress(OSError, TypeError):
        code = inspect.getsource(pair.port)
    for shape in re.finditer(_SHAPES, text):
        lengths = list(filter(None, shape.groups()))
        for axis, (count, *sides) in ((0, lengths), (2, lengths[::-1])):
            are_fixed = sides[0] == sides[1] or all(map(str.isdigit, sides))
            yield from [axis] * (are_fixed and not count.isdigit() and count not in sides)
    own = [p for p in parameters_of(pair.port) if p.name in stacks.values()]
    for parameter in own:
        name = rf"\b{parameter.name}\b"
        said = " ".join([str(parameter.annotation), *re.findall(rf"{name}.*", text)])
        yield from [0] * bool(re.search(_FIRST, said))
        yield from [0] * bool(re.search(_LISTED.replace("§", name), text, re.MULTILINE))
        yield from [2] * bool(re.search(_ON_LAST.replace("§", name), code))
    yield from [0] * bool(re.search(r"(?i)\balong (?:the first axis|axis 0)", text))
    yield from [2] * bool(re.search(_LAST, text))


def _runs(pair: Pair, usages: Mapping[str, Usage], stacks: Mapping[str, str], axis: int) -> bool:
    """Does the port ever return, on stacks along this axis and plain values for the rest?"""
    targets = pair.convention.targets(pair.port, list(usages))
    required = {p.name for p in parameters_of(pair.port) if p.default is p.empty}
    names = [name for name in targets if name in stacks or targets[name] in required]
    cases: list[tuple[Any, ...]] = []
    for side in (3, 4, 2):
        matrix = np.eye(side) + 0.125
        stack = np.stack([matrix] * _COUNT, axis)
        plain = [1, np.ones(side), np.ones(_COUNT), matrix]
        values = itertools.product(*([stack] if name in stacks else plain for name in names))
        cases += itertools.islice(values, _MOST_TRIALS)
    columns = dict(zip(names, map(list, zip(*cases, strict=True)), strict=True))
    batch = Batch(dict.fromkeys(names), columns, np.zeros(len(cases), dtype=np.int64))
    by_name = Convention(names={name: targets[name] for name in names})
    run = run_port(pair.port, batch, _SECONDS, pair.shares_draws, convention=by_name)
    return len(run.errors) < len(cases)
