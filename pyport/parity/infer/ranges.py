"""Keep to the values for which the reference was written, and no fewer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pyport.parity.generate.batch import Batch
from pyport.parity.infer.forms import MATRIX, SQUARE, Form, Forms, assemble
from pyport.parity.infer.layout import Layout
from pyport.parity.infer.probe import Hangs, Probe, fill, is_deliberate, slots_of
from pyport.parity.octave.obstacles import is_unset
from pyport.parity.pair import DEFAULT_RANGE
from pyport.parity.values import floats_in

# Each from the mildest restriction on.
_ANY = (
    *("nonzero", "in -10..10", "in 0..1000", "in 0.125..10", "in -1..1", "in 0..1", "in 1..10"),
    *("in 0.01..0.99", "symmetric", "distinct", "positive definite", "sorted distinct"),
)
_SMALLER = ("in -10..10", "in -2..2")
_AWAY_FROM_ZERO = ("nonzero", "in 0.125..10")
_POSITIVE = ("in 0.001..1000", "in 0.125..10")
_CASES_A_SIZE = 60


@dataclass
class Tally:
    """How many sampled cases went each way."""

    cases: int = 0
    raised: int = 0
    complex: int = 0
    not_finite: int = 0
    refused_by_port: int = 0  # of those that were not finite


class Sampler:
    """Runs the reference on cases like those of a real check, at a few sizes."""

    def __init__(self, probe: Probe, layout: Layout, cases: int = _CASES_A_SIZE) -> None:
        self.probe, self.layout, self.cases = probe, layout, cases
        self._tallies: dict[str, Tally] = {}

    def batches(self, forms: Forms) -> Iterator[Batch]:
        given = slots_of({name: form for name, form in forms.items() if form.fixed})
        dims = dict.fromkeys(given, (2, DEFAULT_RANGE[1])) | self.layout.dims
        texts = assemble(self.layout.texts(forms))
        is_large = max(self.layout.unequal.values(), default=0) > 100
        for extra in (1, 3):
            sizes = {name: min(low + extra, high) for name, (low, high) in dims.items()}
            if batch := fill(texts, sizes, 2 if self.probe.is_slow or is_large else self.cases):
                yield batch

    def tally(self, forms: Forms) -> Tally:
        key = repr(forms)
        if key not in self._tallies:
            tally = Tally()
            for batch in self.batches(forms):
                self._count(batch, tally)
            self._tallies[key] = tally
        return self._tallies[key]

    def _count(self, batch: Batch, tally: Tally) -> None:
        not_finite = []
        tally.cases += len(batch)
        if not self._tallies:  # a hang is noticed sooner in a small batch
            self.probe.reference([batch.take(range(min(len(batch), 6)))])
        for index, outcome in enumerate(self.probe.reference([batch])):
            if not isinstance(outcome, tuple):
                tally.raised += not is_unset(outcome)  # a slip says nothing of what was meant
                continue
            arrays = floats_in(outcome)
            tally.complex += any(array.imag.any() for array in arrays)
            if not all(np.isfinite(array).all() for array in arrays):
                not_finite.append(index)
        tally.not_finite += len(not_finite)
        if not_finite and (run := self.probe.run_port(batch.take(not_finite))):
            arithmetic = ArithmeticError | np.linalg.LinAlgError
            tally.refused_by_port += sum(
                isinstance(error, arithmetic) or "math domain" in str(error) or is_deliberate(error)
                for error in run.errors.values()
            )


def narrow(sampler: Sampler, forms: Forms, means_complex: bool) -> tuple[Forms, dict[str, str]]:
    """Return the forms with their ranges, and for each one narrowed what happens outside."""
    if sampler.probe.is_slow:
        return forms, {}
    forms, reasons = _clear_of_hangs(sampler, forms)
    tally = sampler.tally(forms)
    faults = {
        "raises an error": tally.raised,
        "turns complex": 0 if means_complex else tally.complex,
        "gives Inf or NaN, and the port raises": tally.refused_by_port,
    }
    steps: list[tuple[Sequence[str], Callable[[Tally], int], str]] = [
        (
            _ANY,
            lambda t: t.raised + t.refused_by_port + (0 if means_complex else t.complex),
            max(faults, key=faults.__getitem__),
        ),
        (_ANY, lambda t: 0 if means_complex else t.complex, "turns complex"),
        (_SMALLER, lambda t: t.not_finite, "overflows"),
        (_AWAY_FROM_ZERO, lambda t: t.not_finite, "gives Inf or NaN"),
    ]
    for ladder, trouble, reason in steps:
        names = [
            name
            for name, form in forms.items()
            if form == Form(shape=form.shape) and (form.is_scalar or ladder is not _AWAY_FROM_ZERO)
        ]
        narrowed = _mildest(sampler, forms, names, ladder, trouble) if names else forms
        reasons |= {name: reason for name in names if narrowed[name] != forms[name]}
        forms = narrowed
    return forms, reasons


def _clear_of_hangs(sampler: Sampler, forms: Forms) -> tuple[Forms, dict[str, str]]:
    """A loop may never end on a negative tolerance or step. Each hang is slow, so try little."""

    def ends(tried: Forms) -> bool:
        try:
            sampler.tally(tried)
        except Hangs:
            return False
        return True

    if ends(forms):
        return forms, {}
    free = [name for name, form in forms.items() if form == Form(shape=form.shape)]
    for modifiers in _POSITIVE:
        best = {**forms, **{name: replace(forms[name], modifiers=modifiers) for name in free}}
        if free and ends(best):
            break
    sampler.tally(best)
    for name in free:
        wider = best | {name: forms[name]}
        best = wider if wider != forms and ends(wider) else best
    return best, {
        name: "never ends, or takes too long" for name in free if best[name] != forms[name]
    }


def _mildest(
    sampler: Sampler,
    forms: Forms,
    names: Sequence[str],
    ladder: Sequence[str],
    trouble: Callable[[Tally], int],
) -> Forms:
    """Restrict all the arguments until the trouble ends, then give back what was not needed."""

    def restricted(base: Forms, some: Sequence[str], modifiers: str) -> Forms:
        fitting = [name for name in some if _fits(modifiers, name, base[name], sampler.layout)]
        return {**base, **{name: replace(base[name], modifiers=modifiers) for name in fitting}}

    before = least = trouble(sampler.tally(forms))
    best = forms
    for modifiers in ladder:
        if not least:
            break
        tried = restricted(forms, names, modifiers)
        if (left := trouble(sampler.tally(tried))) < least:
            best, least = tried, left
    if best is forms or least > before / 4:
        return forms
    for name in names:
        for modifiers in ("", *ladder):
            if modifiers == best[name].modifiers:
                break
            tried = restricted(best, [name], modifiers)
            if tried != best and trouble(sampler.tally(tried)) <= least:
                best = tried
                break
    return best


def _fits(modifiers: str, name: str, form: Form, layout: Layout) -> bool:
    if modifiers in ("symmetric", "positive definite", "distinct"):
        return form.rank > 0 and (
            form.shape == SQUARE
            or (form.shape == MATRIX and len({layout.lengths[s] for s in form.slots(name)}) == 1)
        )
    return form.rank == 1 or "sorted" not in modifiers
