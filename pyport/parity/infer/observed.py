"""Forms and sizes like those of real calls."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from pyport.parity.infer.calls import RealCall
from pyport.parity.infer.evidence import Evidence
from pyport.parity.infer.forms import Form, Forms, combinations
from pyport.parity.infer.layout import USUAL, Group, Layout
from pyport.parity.infer.lengths import Lengths
from pyport.parity.infer.probe import Hangs, Probe, Sizes, slots_of
from pyport.parity.infer.properties import range_within
from pyport.parity.infer.ranges import Sampler
from pyport.parity.infer.request import Request
from pyport.parity.infer.seen import Seen, leaves, one_of_texts, span_text, with_forms
from pyport.parity.infer.values import is_numbers
from pyport.parity.spec.arguments import Numbers
from pyport.parity.spec.notation import parse_spec

_MOST_COMBINATIONS = 40
_CASES_A_SIZE = 8
MOST_HANGS = 2
RANGE = r"in \S+"
_NOT_ROUND = 1.0137


@dataclass
class Observed:
    probe: Probe
    forms: Forms
    layout: Layout
    seen: dict[str, Seen]
    growing: list[Group]
    steady: Forms  # with the scalars and texts of one real call, for trying sizes
    notes: list[str]


def observe(
    request: Request, calls: Sequence[RealCall], alike: Sequence[RealCall]
) -> Observed | None:
    """Like the calls that are `alike`. None if the reference takes no such generated input."""
    names, evidence = request.names, request.evidence
    base = min(alike, key=lambda call: sum(getattr(arg, "size", 1) for arg in call.args))
    unseen = {*request.args, *names[len(base.args) :]}
    others = request.options(unseen)
    found = (
        leaf for leaf in _seen(evidence, names, base, calls) if _owner(leaf.name) not in unseen
    )
    seen = {leaf.name: leaf for leaf in found}
    options = {**{name: leaf.forms for name, leaf in seen.items()}, **others}
    options = dict(sorted(options.items(), key=lambda item: names.index(_owner(item[0]))))
    probe = request.probe(options)
    given = _given_sizes(dict(zip(names, base.args, strict=False)), others)
    for forms, needs_port in _candidates(evidence.with_unrolled(options), request):
        lengths = _lengths(probe, forms, seen, given)
        with suppress(Hangs):
            is_refused = needs_port and probe.port_error(lengths.forms, lengths.start)
            if not is_refused and lengths.settle():
                layout, growing = lengths.layout()
                return _narrowed(
                    evidence, Observed(probe, forms, layout, seen, growing, lengths.forms, [])
                )
        if probe.hangs > MOST_HANGS:
            break
    return None


def _owner(leaf: str) -> str:
    return leaf.partition(".")[0]


def _candidates(
    options: Mapping[str, list[Form]], request: Request
) -> Iterator[tuple[Forms, bool]]:
    """First those that the port must take too. If there is none, the check reports the port."""
    flat = [forms for _, forms in islice(combinations(options), _MOST_COMBINATIONS)]
    upright: list[Forms] = [{name: form.upright for name, form in one.items()} for one in flat]
    usual = upright if request.columns else flat
    yield from ((forms, True) for forms in ([*usual, *upright[:2]] if request.port else ()))
    yield from ((forms, False) for forms in usual)


def _lengths(probe: Probe, forms: Forms, seen: Mapping[str, Seen], given: Sizes) -> Lengths:
    known: Sizes = {}
    largest: Sizes = {}
    for name, leaf in seen.items():
        known |= leaf.sizes(forms[name])
        largest |= leaf.largest(forms[name])
    sizes = dict.fromkeys(slots_of(forms), next(iter(known.values()), USUAL)) | given | known
    held = [slot for name, leaf in seen.items() for slot in leaf.held(forms[name])]
    steady = {name: _steady(seen.get(name), form) for name, form in forms.items()}
    return Lengths(probe, steady, sizes, sizes | largest, held)


def _seen(
    evidence: Evidence, names: Sequence[str], base: RealCall, calls: Sequence[RealCall]
) -> Iterator[Seen]:
    """Calls with fewer or more arguments have their say on those that they share with `base`."""
    lengths = {k for arg in base.args for k in getattr(arg, "shape", ()) if k > 1}
    for place, name in enumerate(names[: len(base.args)]):
        values = [call.args[place] for call in (base, *calls) if place < len(call.args)]
        for leaf in leaves(name, values):
            yield with_forms(leaf, evidence, place, lengths)


def _given_sizes(values: Mapping[str, object], others: Mapping[str, list[Form]]) -> Sizes:
    """What the dimensions of declared specs are in a call."""
    sizes: Sizes = {}
    for name, (form, *_) in others.items():
        spec, value = form.fixed and parse_spec(form.fixed), values.get(name)
        if isinstance(spec, Numbers) and isinstance(value, np.ndarray):
            shape = [value.size] if len(spec.shape) == 1 else value.shape
            sizes |= {d: k for d, k in zip(spec.shape, shape, strict=False) if isinstance(d, str)}
    return sizes


def _steady(seen: Seen | None, form: Form) -> Form:
    """A scalar or an option is as in the real call, so that only the sizes can be at fault."""
    value = seen.values[0] if seen else None
    if isinstance(value, str):
        return one_of_texts([value])
    if is_numbers(value) and form.type in ("float", "int") and form.is_scalar and not form.fixed:
        number = seen.values[0].item() if seen else 0
        number = number * _NOT_ROUND if form.type == "float" else int(number)
        return Form(fixed=f"const({number!r})") if np.isfinite(number) else form
    return form


def _with_range(form: Form, span: str) -> Form:
    return replace(form, modifiers=re.sub(RANGE, span, form.modifiers).strip())


def _narrowed(evidence: Evidence, found: Observed) -> Observed | None:
    """Keep closer to the real numbers where the reference turns down many of those around them."""
    probe = found.probe
    sampler, forms = Sampler(probe, found.layout, _CASES_A_SIZE), found.forms

    def trouble(tried: Forms) -> float:
        try:
            tally = sampler.tally(tried)
        except Hangs:
            return 1
        failed = tally.raised + tally.refused_by_port + tally.complex * (not evidence.means_complex)
        return failed / max(tally.cases, 1)

    if probe.is_slow or (before := trouble(forms)) <= 0.25:
        return found
    close = {
        name: _with_range(forms[name], span_text(range_within(leaf.numbers)))
        for name, leaf in found.seen.items()
        if leaf.numbers.size and forms[name].type == "float"
        if not re.search("whole|binary|zeros", forms[name].modifiers)
    }
    texts = [name for name in found.seen if re.match(r"str\b", forms[name].fixed)]
    close |= {name: one_of_texts(found.seen[name].values) for name in texts}
    if (least := trouble({**forms, **close})) > before / 2:
        return found if before < 1 else None
    for name in list(close):
        rest = {other: form for other, form in close.items() if other != name}
        close = rest if trouble({**forms, **rest}) <= max(least, 0.1) else close
    file = probe.function.path.name
    notes = [
        f"{name} keeps close to the real calls, since otherwise {file} often fails."
        for name in close
    ]
    return replace(found, forms={**forms, **close}, notes=notes)
