"""The last steps of inference: fit the sizes to the code, and tell the kinds of the outputs."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from pyport.mfile import nodes as n
from pyport.mfile.names import dotted_name
from pyport.parity.infer.clues import Clue
from pyport.parity.infer.evidence import Evidence
from pyport.parity.infer.forms import MATRIX, Form, Forms, assemble
from pyport.parity.infer.layout import Layout
from pyport.parity.infer.positions import has_free_sign, is_position, position_source
from pyport.parity.infer.probe import SOLVERS
from pyport.parity.infer.ranges import Sampler
from pyport.parity.infer.reading import is_number
from pyport.parity.infer.request import Inference, Request
from pyport.parity.pair import DEFAULT_RANGE

# NumPy's default sort is stable up to 16 elements, so only longer vectors show that it is not.
_SORTING = frozenset(["sort", "sortrows", "unique"])
_LONG_ENOUGH_TO_SORT = 32


def finished(
    request: Request, sampler: Sampler, forms: Forms, notes: list[str], running: Forms
) -> Inference:
    """Add the kinds of the outputs. The reference is known to take the `running` forms."""
    evidence, layout, file = request.evidence, sampler.layout, request.function.path.name
    if layout.port_refuses:
        notes.append(f"Sizes that the port turns down itself are left out, though {file} runs.")
    for solver in sorted(evidence.program.called & SOLVERS)[:1]:
        notes.append(f"{solver} stops at a tolerance, so results may differ: see Output(rtol=...).")
    for name, form in forms.items():
        if form.type == "index":
            notes.append(f"{name} is taken for an index, so the port gets it counted from 0.")
    texts = assemble(layout.texts(forms))
    for name in sorted({"max", "min"} & {called for called, _ in evidence.main.calls})[:1]:
        if "nan" not in " ".join(texts.values()):
            notes.append(f"No input holds NaN, which {name} skips: add 'with nan' if yours may.")
    kinds = _output_kinds(evidence, sampler, forms, request.returns, notes)
    dims = {name: span for name, span in layout.dims.items() if span != DEFAULT_RANGE}
    [outcome] = sampler.probe.outcomes(running, [layout.unequal])
    returned = outcome if isinstance(outcome, tuple) else ()
    return Inference(texts, kinds, dims, notes, outputs=returned)


def _output_kinds(
    evidence: Evidence, sampler: Sampler, forms: Forms, returns: Mapping[str, str], notes: list[str]
) -> dict[str, str]:
    kinds = dict(returns)
    outputs = evidence.main.signature.outputs
    for place, name in enumerate(outputs if returns.keys() <= set(outputs) else ()):
        source = position_source(name, evidence.main, evidence.functions)
        source = source if source and is_position(name, source, evidence.port_code) else None
        if source and name not in returns and _counts_from_zero(sampler, forms, place):
            kinds[name] = "index"
            notes.append(f"{name} comes from {source}, so it is taken for an index, from 0.")
        elif name not in returns and has_free_sign(name, evidence.main):
            kinds[name] = "value up to sign"
            notes.append(f"{name} holds eigenvectors or singular vectors, whose signs are free.")
    if kinds and not returns and outputs[-1] not in kinds:
        kinds[outputs[-1]] = "value"  # or the port could leave out those after the last one named
    return kinds


def tie_labels(evidence: Evidence, forms: Forms, layout: Layout) -> None:
    """Labels that are only compared with 1 to K raise no error above K, yet are meant to fit."""
    lengths, nodes = layout.lengths, evidence.main.nodes
    tops = [x.last for x in nodes if isinstance(x, n.Range) and is_number(x.first, 1)]
    counts = [
        form.slots(name)[0]
        for name, form in forms.items()
        if form.type == "count" and name in map(dotted_name, tops)
    ]
    for name, form in forms.items() if counts else ():
        if form.has_top and form.rank:
            top, count = lengths[slot := form.slots(name)[-1]], lengths[counts[-1]]
            is_free = layout.dims.get(top, (0, 0))[0] == 1 and [*lengths.values()].count(top) == 1
            if is_free and ".." in count:
                lengths[counts[-1]] = top
            elif is_free:
                lengths[slot] = count


def adjust_dims(evidence: Evidence, forms: Forms, layout: Layout) -> list[str]:
    def first_lengths(wanted: Callable[[Form], bool]) -> list[str]:
        found = (layout.lengths[f.slots(name)[0]] for name, f in forms.items() if wanted(f))
        return [length for length in dict.fromkeys(found) if length in layout.dims]

    notes, dims = [], layout.dims
    for place, (name, form) in enumerate(forms.items()):
        if form.type == "count" and Clue.FROM_END in evidence.clues(name, place):
            slot = form.slots(name)[0]
            layout.lengths[slot] = re.sub(r"^1\.\.", "0..", layout.lengths[slot])
    if evidence.program.called & _SORTING:
        for name in first_lengths(lambda form: form.rank > 0)[:1]:
            if dims[name][1] >= DEFAULT_RANGE[1]:
                dims[name] = dims[name][0], _LONG_ENOUGH_TO_SORT
    if turning := evidence.turns_on_one_row(forms):
        for name in first_lengths(lambda form: form.shape == MATRIX):
            if dims[name][0] == 1 < dims[name][1]:
                dims[name] = 2, dims[name][1]
                notes.append(f"{name} starts at 2: on one row, {turning} would work along the row.")
    return notes


def _counts_from_zero(sampler: Sampler, forms: Forms, place: int) -> bool:
    """A port that counts from 1 never returns 0. Without a port, Python's custom holds."""
    if sampler.probe.port is None:
        return True
    for batch in sampler.batches(forms):
        run = sampler.probe.run_port(batch)
        results = sampler.probe.reference([batch])
        for returned, expected in zip(run.returned if run else (), results, strict=False):
            outputs = returned if isinstance(returned, tuple) else (returned,)
            if not isinstance(expected, tuple) or place >= len(outputs):
                continue
            # A 0 that the reference has as well means "not found".
            if _has_zero(outputs[place]) and not _has_zero(expected[place]):
                return True
    return False


def _has_zero(value: Any) -> bool:
    try:
        return bool((np.asarray(value, dtype=np.float64) == 0).any())
    except (TypeError, ValueError):
        return False
