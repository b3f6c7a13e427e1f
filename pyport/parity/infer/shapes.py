"""Choose among the forms that the reference accepts.

The evidence sets a cost for each. Whether the port raises can tip a close call; what it returns
plays no part.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

import numpy as np

from pyport.mfile.names import dotted_name
from pyport.parity.infer.forms import COLUMN, FIRM, ROW, SCALAR, Form, Forms, combinations
from pyport.parity.infer.layout import USUAL, Layout, find_layout, starts
from pyport.parity.infer.probe import Hangs, NeedsSpec, Probe, Sizes, slots_of
from pyport.parity.octave.obstacles import cannot_run

_MAX_COMBINATIONS = 60
_THOROUGH_COMBINATIONS = 6
_MAX_LAYOUTS = 4
_MOST_HANGS = 3
_PORT_RAISES = 3.0
_PORT_NEEDS_UPRIGHT = 1.9
_PORT_NEEDS_EQUAL_LENGTHS = 1.0  # enough to turn a column into a row, but not to change a rank
_ONLY_SMALL = 1.0  # a wrong form often runs by luck on two elements
_DOUBLED_OUTPUT = 0.3  # a row that meets a column by mistake makes a matrix


@dataclass
class Choice:
    cost: float
    forms: Forms
    start: Sizes
    unaided: float  # the cost before the port was asked


def choose(probe: Probe, options: Mapping[str, Sequence[Form]]) -> tuple[Forms, Layout, Forms]:
    """Return the forms, their layout, and the likelier forms on which the port raised."""
    choices: list[Choice] = []
    likeliest = islice(combinations(options), _MAX_COMBINATIONS)
    for number, (cost, forms) in enumerate(chain(likeliest, _all_scalars(options))):
        if cost >= min((choice.cost for choice in choices), default=math.inf) + 1:
            break
        if cost >= 2 * FIRM:
            continue  # the reference might run, but not on what its author meant
        thorough = number < _THOROUGH_COMBINATIONS and all(c.cost > c.unaided for c in choices)
        if found := _start(probe, forms, thorough):
            start, outputs = found
            cost += _DOUBLED_OUTPUT * math.log2(max(sum(map(_size, outputs)), 1))
            cost += FIRM * _crosses_by_luck(forms)
            cost += _ONLY_SMALL * (max(start.values(), default=USUAL) < USUAL)
            choices.append(_ask_port(probe, Choice(cost, forms, start, cost)))
    if not choices:
        raise _blame(probe)
    best = min(choices, key=lambda choice: choice.cost)
    if probe.port_error(best.forms, best.start):
        choices += _for_the_port(probe, options, best)

    solved: list[tuple[float, Choice, Layout]] = []
    for choice in sorted(choices, key=lambda choice: choice.cost)[:_MAX_LAYOUTS]:
        if solved and choice.cost >= min(cost for cost, _, _ in solved):
            break
        layout = find_layout(probe, choice.forms, choice.start)
        raises = probe.port_error(choice.forms, layout.unequal) is not None
        solved.append((choice.cost + _PORT_NEEDS_EQUAL_LENGTHS * raises, choice, layout))
    _, best, layout = min(solved, key=lambda entry: entry[0])
    unaided = min(choices, key=lambda choice: choice.unaided).forms
    passed_over = {n: f for n, f in unaided.items() if f.upright != best.forms[n].upright}
    return best.forms, layout, passed_over


def _crosses_by_luck(forms: Forms) -> bool:
    """In a long formula for scalars, `a * b` also runs on a row and a column."""
    shapes = [form.shape for form in forms.values() if not form.fixed]
    return len(shapes) > 3 and {ROW, COLUMN} <= {*shapes} <= {ROW, COLUMN, SCALAR}


def _all_scalars(options: Mapping[str, Sequence[Form]]) -> Iterator[tuple[float, Forms]]:
    """With many arguments, this would come too late in the order of costs."""
    mild = {
        name: [f for f in forms if f.is_scalar and f.cost < FIRM] for name, forms in options.items()
    }
    yield FIRM, {name: (mild[name] or forms)[0] for name, forms in options.items()}


def _start(probe: Probe, forms: Forms, thorough: bool) -> tuple[Sizes, tuple[Any, ...]] | None:
    for choices in starts(forms, thorough):
        try:
            outcomes = probe.outcomes(forms, choices)
        except Hangs:  # as `while n ~= 0` does on a fraction
            if probe.hangs > _MOST_HANGS:
                raise
            return None
        for sizes, outcome in zip(choices, outcomes, strict=True):
            if isinstance(outcome, tuple):
                return sizes, outcome
    return None


def _for_the_port(
    probe: Probe, options: Mapping[str, Sequence[Form]], best: Choice
) -> list[Choice]:
    """Any forms that the port takes, short of those that the reference's code speaks against.

    Where the reference only repeats its work for each element, nothing speaks against scalars.
    """
    arrays = [name for name, form in best.forms.items() if form.rank == 1 and not form.has_top]
    scalars = {**best.forms, **{name: replace(best.forms[name], shape=SCALAR) for name in arrays}}
    mild = {name: [f for f in forms if f.cost < FIRM] or forms for name, forms in options.items()}
    candidates = [forms for _, forms in islice(combinations(mild), 4 * _MAX_COMBINATIONS)]
    is_mild = all(scalars[name] in mild[name] for name in arrays)
    if arrays and (is_mild or probe.works_piecewise(best.forms, best.start, arrays)):
        candidates.append(scalars)
    for forms in candidates:
        start = {slot: best.start.get(slot, USUAL) for slot in slots_of(forms)}
        if not probe.port_error(forms, start) and isinstance(
            probe.outcomes(forms, [start])[0], tuple
        ):
            return [Choice(best.unaided, forms, start, math.inf)]
    return []


def _ask_port(probe: Probe, choice: Choice) -> Choice:
    if probe.port_error(choice.forms, choice.start) is None:
        return choice
    upright = {name: form.upright for name, form in choice.forms.items()}
    if upright != choice.forms and probe.port_error(upright, choice.start) is None:
        return replace(choice, cost=choice.cost + _PORT_NEEDS_UPRIGHT, forms=upright)
    return replace(choice, cost=choice.cost + _PORT_RAISES)


def _size(value: Any) -> int:
    return value.size if isinstance(value, np.ndarray) else 1


def _blame(probe: Probe) -> Exception:
    """Name the arguments on the line at which the likeliest inputs failed."""
    program, names = probe.function.program, list(probe.open_names)
    if not probe.errors:
        return NeedsSpec(names, "the given specs have no values at small sizes.")
    error = probe.errors[0]
    if not names:
        return cannot_run(error, program, "It fails on every input that was tried.")
    if error.file == program.path.name:
        nodes = program.sources[program.path].nodes
        # A bare error(...) names nothing, but the condition above it does.
        for line in (error.line, error.line - 1):
            used = (dotted_name(node) for node in nodes if node.line == line)
            if found := [name for name in dict.fromkeys(used) if name in names]:
                names = found
                break
    return NeedsSpec(names, f"{program.path.name} rejects every guess, such as with: {error}")
