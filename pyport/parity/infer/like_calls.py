"""From real calls to specs, other forms and examples."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pyport.parity.errors import SpecError
from pyport.parity.generate.batch import Batch
from pyport.parity.infer.calls import RealCall
from pyport.parity.infer.evidence import Evidence
from pyport.parity.infer.examples import examples_of
from pyport.parity.infer.finish import adjust_dims, finished, tie_labels
from pyport.parity.infer.forms import assemble
from pyport.parity.infer.observed import Observed, observe
from pyport.parity.infer.others import other_forms
from pyport.parity.infer.probe import NeedsSpec
from pyport.parity.infer.properties import structure_of
from pyport.parity.infer.ranges import Sampler
from pyport.parity.infer.request import Inference, Request
from pyport.parity.infer.usable import by_kind
from pyport.parity.infer.values import describe, is_plain, kind_of
from pyport.parity.infer.wider import wider_forms
from pyport.parity.octave.function import OctaveFunction
from pyport.parity.spec.guess import Guess, OtherForm
from pyport.parity.spec.notation import parse_spec

_MOST_KINDS = 4
_FEW_CASES = 20
_FEW_ARGS = 6  # with more, other shapes for each would cost more than the check


def like_calls(request: Request, calls: Sequence[RealCall], named: int) -> Inference | None:
    """The most usual kind of call that can be generated is ordinary. The rest are other forms."""
    kinds = by_kind(calls)[:_MOST_KINDS]
    while kinds and not (found := _ordinary(request, calls, kinds[0], named)):
        kinds.pop(0)
    if not kinds or not found:
        return None
    forms, layout, evidence = found.forms, found.layout, request.evidence
    probe = found.probe
    tie_labels(evidence, forms, layout)
    notes = [_origins(calls), *found.notes, *adjust_dims(evidence, forms, layout)]
    inference = finished(request, Sampler(probe, layout, _FEW_CASES), forms, notes, found.steady)
    others = list(wider_forms(found))
    plain = {name: replace(form, modifiers="") for name, form in forms.items()}
    others += other_forms(probe, evidence, plain, forms, layout) if len(forms) <= _FEW_ARGS else ()
    for alike in kinds[1:]:
        count = len(alike[0].args)
        is_shorter = count < len(kinds[0][0].args) and _beside(kinds[0], alike)
        if not is_shorter and (other := _observe(request, alike, alike, count)):
            texts = assemble(other.layout.texts(other.forms))
            unlike = [name for name in texts if texts[name] != inference.args.get(name)] or [*texts]
            when = f"{unlike[0]} is {texts[unlike[0]]}, as in {alike[0].origin}"
            others.append(OtherForm(when, texts, other.layout.dims))
    observed = tuple(dict.fromkeys(name.partition(".")[0] for name in found.seen))
    inference.guess = Guess((), tuple(layout.dims), tuple(others), observed)
    return inference


def infer_from_calls(function: OctaveFunction, calls: Sequence[Sequence[Any]]) -> list[Inference]:
    """One inference for each way of calling, such as with a scalar and with a matrix."""
    kinds = by_kind([RealCall(tuple(args), "the script") for args in calls])[:_MOST_KINDS]
    evidence, found = Evidence(function.program, None), []
    for alike in sorted(kinds, key=lambda alike: len(alike[0].args)):
        names = function.program.signature.argument_names(len(alike[0].args))
        request = Request(function, None, False, evidence, names, {}, {}, False)
        note = f"{function.path.name} rejects random values of these shapes: narrow the specs."
        as_seen = dict(zip(names, map(describe, alike[0].args), strict=True))
        found.append(like_calls(request, alike, len(names)) or Inference(as_seen, notes=[note]))
        add_examples(request, found[-1], [*alike[:-1][: _MOST_KINDS - 1], alike[-1]])
    return found


def with_varargin(request: Request, calls: Sequence[RealCall]) -> Request:
    """Only a real call can tell how many arguments `varargin` is meant to take."""
    signature = request.function.program.signature
    for count in sorted({len(call.args) for call in calls}, reverse=True):
        longer = replace(request, names=signature.argument_names(count))
        if signature.varargin and count > len(request.names) and longer.takes(count):
            return longer
    return request


def add_examples(request: Request, found: Inference, calls: Sequence[RealCall]) -> None:
    calls = [call for call in calls if request.takes(len(call.args))]
    specs = {name: parse_spec(text) for name, text in found.args.items()}
    for example in examples_of(request.function, calls, specs, request.args):
        try:
            Batch.of_inputs(specs, example)
            found.examples.append(example)
        except (SpecError, ValueError):
            found.unlike_examples.append(example)


def _ordinary(
    request: Request, calls: Sequence[RealCall], alike: Sequence[RealCall], named: int
) -> Observed | None:
    """Optional arguments that no call passes are guessed, if they can be."""
    passed, telling = len(alike[0].args), _beside(alike, calls)
    counts = dict.fromkeys([max(passed, named), passed])
    return next(filter(None, (_observe(request, telling, alike, k) for k in counts)), None)


def _observe(
    request: Request, calls: Sequence[RealCall], alike: Sequence[RealCall], count: int
) -> Observed | None:
    with suppress(NeedsSpec):
        return (
            observe(replace(request, names=request.names[:count]), calls, alike)
            if request.takes(count)
            else None
        )
    return None


def _beside(alike: Sequence[RealCall], calls: Sequence[RealCall]) -> list[RealCall]:
    """The calls that have a say too: those with the same arguments, but fewer or more of them."""
    usual = list(zip(*(call.args for call in alike), strict=True))
    fixed = [
        is_plain(values[0]) and values[0].dtype.kind == "f" and structure_of(values).fixed_axes
        for values in usual
    ]

    def fits(values: Sequence[Any], is_fixed: object, arg: Any) -> bool:
        is_alike = kind_of(arg) == kind_of(values[0])
        return is_alike and (not is_fixed or arg.shape in {value.shape for value in values})

    return [call for call in calls if all(map(fits, usual, fixed, call.args))]


def _origins(calls: Sequence[RealCall]) -> str:
    origins = list(dict.fromkeys(c.origin for c in sorted(calls, key=lambda c: not c.is_direct)))
    where = " and ".join(origins) if len(origins) < 3 else f"{origins[0]} and elsewhere"
    return f"Ordinary inputs are like {len(calls)} real call{'s' * (len(calls) > 1)}, in {where}."
