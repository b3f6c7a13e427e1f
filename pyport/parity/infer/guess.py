"""From a reference, and a port if there is one, to specs that can be pasted."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from pyport.mfile import nodes as n
from pyport.mfile.names import dotted_name, own_nodes
from pyport.parity.conventions import choices
from pyport.parity.errors import ParityError, SpecError
from pyport.parity.generate.batch import Batch
from pyport.parity.infer.calls import RealCall
from pyport.parity.infer.calls.translation import under_convention
from pyport.parity.infer.clues import Clue
from pyport.parity.infer.evidence import Evidence
from pyport.parity.infer.examples import examples_of
from pyport.parity.infer.forms import MATRIX, SHAPE_NAMES, Form, Forms, assemble
from pyport.parity.infer.layout import Layout
from pyport.parity.infer.observed import Observed, observe, wider_forms
from pyport.parity.infer.others import other_forms
from pyport.parity.infer.port_clues import parameters
from pyport.parity.infer.positions import has_free_sign, is_position, position_source
from pyport.parity.infer.probe import SOLVERS, NeedsSpec, Probe
from pyport.parity.infer.ranges import Sampler, narrow
from pyport.parity.infer.reading import is_number
from pyport.parity.infer.shapes import choose
from pyport.parity.infer.strict import strict_copy
from pyport.parity.infer.usable import CALL_SECONDS, by_kind, usable_calls
from pyport.parity.infer.values import describe, kind_of
from pyport.parity.octave.function import OctaveFunction
from pyport.parity.octave.program import COUNTING, Program
from pyport.parity.pair import DEFAULT_RANGE, Pair
from pyport.parity.port.convention import PLAIN, Convention
from pyport.parity.spec.arguments import dimension_names
from pyport.parity.spec.guess import NO_GUESS, Guess, OtherForm
from pyport.parity.spec.notation import parse_spec

# NumPy's default sort is stable up to 16 elements, so only longer vectors show that it is not.
_SORTING = frozenset(["sort", "sortrows", "unique"])
_LONG_ENOUGH_TO_SORT = 32
_MOST_KINDS = 4
_FEW_CASES = 20
_FEW_ARGS = 6  # with more, other shapes for each would cost more than the check


@dataclass
class Inference:
    """What a Pair takes, given specs included. `notes` say what was assumed, and why."""

    args: dict[str, str]
    returns: dict[str, str] = field(default_factory=dict)
    dims: dict[str, tuple[int, int]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    examples: list[tuple[Any, ...]] = field(default_factory=list)
    guess: Guess = field(default=NO_GUESS, compare=False)
    outputs: tuple[Any, ...] = field(default=(), compare=False)  # the reference's, on one input
    # Real calls that the specs cannot hold, such as those with fewer arguments.
    unlike_examples: list[tuple[Any, ...]] = field(default_factory=list)

    def completed(self, pair: Pair) -> Pair:
        specs = {"args": self.args, "returns": self.returns, "dims": self.dims}
        examples = [*pair.examples, *self.examples, *self.unlike_examples]
        return pair.replace(**specs, examples=examples, guess=self.guess)


def undeclared(pair: Pair) -> list[str]:
    """The arguments that need a spec before the pair can be checked."""
    inputs = pair.function.program.signature.inputs
    names = _names(pair.function, pair.convention.view(pair.port, inputs, pair.specs))
    unknown = [name for name in pair.specs if name not in names]
    is_enough = _is_callable(pair) and not _needs_more(pair.function.program, len(pair.specs))
    if unknown and len(pair.specs) < len(names) and not is_enough:
        file = pair.function.path.name
        raise SpecError(f"{file} has no argument {unknown[0]}; it has {', '.join(names)}")
    if unknown:
        return []  # they are labels, in call order
    if pair.specs and list(pair.specs) == names[: len(pair.specs)] and is_enough:
        return []  # the rest are optional on both sides
    return [name for name in names if name not in pair.specs]


def _needs_more(program: Program, count: int) -> bool:
    """Does the reference use a further argument, with no sign that it may be left out?"""
    source, omitted = program.sources[program.path], set(program.signature.inputs[count:])
    nodes = list(own_nodes(source.functions[0])) if source.functions else []
    if program.called & COUNTING or n.Try in map(type, nodes) or choices(program):
        return False
    omitted -= {x.name for x in nodes if isinstance(x, n.Argument | n.Parameter) and x.default}
    return any(isinstance(node, n.Name) and node.name in omitted for node in nodes)


def _is_callable(pair: Pair) -> bool:
    try:
        pair.validate(len(pair.specs))
    except SpecError:
        return False
    return True


def infer(
    function: OctaveFunction,
    port: Callable[..., Any] | None = None,
    args: Mapping[str, str] | None = None,
    returns: Mapping[str, str] | None = None,
    dims: Mapping[str, tuple[int, int]] | None = None,
    columns: bool = False,
    convention: Convention = PLAIN,
    *,
    calls: Sequence[RealCall] = (),
) -> Inference:
    """Complete the given specs, or raise NeedsSpec. The same files always give the same result."""
    if port is not None:
        calls = list(under_convention(Pair(function, port, args, convention=convention), calls))
    port = port and convention.view(port, function.program.signature.inputs, args or ())
    args, names = args or {}, _names(function, port)
    shares_draws = False
    if port is not None:
        pair = Pair(function, port, {name: args.get(name, "float") for name in names})
        if not _is_callable(pair) or _needs_more(function.program, len(names)):
            pair.validate(max(len(names), len(function.program.signature.inputs)))  # says why
        shares_draws = pair.shares_draws
    evidence = Evidence(function.program, port)
    request = _Request(function, port, shares_draws, evidence, names, args, returns or {}, columns)
    longer = _with_varargin(request, calls)
    usable, slow = usable_calls(function, evidence, calls, len(longer.names))
    found = _like_calls(longer, usable, len(names)) or _blind(request)
    found.dims |= dims or {}
    if usable and not dims:
        _add_examples(longer, found, usable)
    if slow:
        limit = f"more than {CALL_SECONDS:g} s"
        found.notes.append(f"A call in {slow[0]} takes {limit}, so only smaller ones are tried.")
    own = {d for name in args for d in dimension_names(parse_spec(args[name]))} | {*(dims or {})}
    guessed = tuple(name for name in found.args if name not in args)
    forms = () if dims else found.guess.forms  # whose dimensions have other names
    free = tuple(name for name in found.guess.dims if name not in own)
    found.guess = Guess(guessed, free, forms, found.guess.observed)
    return found


def infer_from_calls(function: OctaveFunction, calls: Sequence[Sequence[Any]]) -> list[Inference]:
    """One inference for each way of calling, such as with a scalar and with a matrix."""
    kinds = by_kind([RealCall(tuple(args), "the script") for args in calls])[:_MOST_KINDS]
    evidence, found = Evidence(function.program, None), []
    for alike in sorted(kinds, key=lambda alike: len(alike[0].args)):
        names = function.program.signature.argument_names(len(alike[0].args))
        request = _Request(function, None, False, evidence, names, {}, {}, False)
        note = f"{function.path.name} rejects random values of these shapes: narrow the specs."
        as_seen = dict(zip(names, map(describe, alike[0].args), strict=True))
        found.append(_like_calls(request, alike, len(names)) or Inference(as_seen, notes=[note]))
        _add_examples(request, found[-1], [*alike[:-1][: _MOST_KINDS - 1], alike[-1]])
    return found


@dataclass(frozen=True)
class _Request:
    function: OctaveFunction
    port: Callable[..., Any] | None
    shares_draws: bool
    evidence: Evidence
    names: Sequence[str]
    args: Mapping[str, str]  # those that are declared
    returns: Mapping[str, str]
    columns: bool

    def options(self, names: Collection[str]) -> dict[str, list[Form]]:
        """The forms of these arguments, as declared or as the code suggests."""
        options: dict[str, list[Form]] = {}
        for place, name in enumerate(self.names):
            if name in names:
                given = [(name, [Form(fixed=self.args[name])])] if name in self.args else None
                options.update(given or self.evidence.options(name, place))
        if self.columns:
            return {name: [form.upright for form in forms] for name, forms in options.items()}
        return options

    def probe(self, leaves: Iterable[str]) -> Probe:
        open_names = [name for name in leaves if name not in self.args]
        return Probe(self.function, self.port, self.shares_draws, open_names)

    def takes(self, count: int) -> bool:
        args = dict.fromkeys(self.names[:count], "float")
        return self.port is None or _is_callable(Pair(self.function, self.port, args))

    def observe(
        self, calls: Sequence[RealCall], alike: Sequence[RealCall], count: int
    ) -> Observed | None:
        names = self.names[:count]
        if not self.takes(count):
            return None
        with suppress(NeedsSpec):
            others = self.options({*self.args, *names[len(alike[0].args) :]} & {*names})
            probe = self.probe(names)
            return observe(probe, self.evidence, names, calls, alike, others, self.columns)
        return None


def _with_varargin(request: _Request, calls: Sequence[RealCall]) -> _Request:
    """Only a real call can tell how many arguments `varargin` is meant to take."""
    signature = request.function.program.signature
    for count in sorted({len(call.args) for call in calls}, reverse=True):
        longer = replace(request, names=signature.argument_names(count))
        if signature.varargin and count > len(request.names) and longer.takes(count):
            return longer
    return request


def _like_calls(request: _Request, calls: Sequence[RealCall], named: int) -> Inference | None:
    """The kind of call that says most is ordinary, and the others are other forms."""
    kinds = by_kind(calls)[:_MOST_KINDS]
    # Optional arguments that no call passes are guessed, if they can be.
    counts = dict.fromkeys(
        max(len(alike[0].args), least) for alike in kinds[:1] for least in (named, 0)
    )
    tried = (request.observe(calls, kinds[0], count) for count in counts)
    if not (found := next(filter(None, tried), None)):
        return None
    forms, layout, evidence = found.forms, found.layout, request.evidence
    probe = found.probe
    probe.open_names = [name for name in forms if name not in request.args]
    _tie_labels(evidence, forms, layout)
    notes = [_origins(calls), *found.notes, *_adjust_dims(evidence, forms, layout)]
    inference = _finished(request, Sampler(probe, layout, _FEW_CASES), forms, notes, found.steady)
    others = list(wider_forms(found))
    plain = {name: replace(form, modifiers="") for name, form in forms.items()}
    others += other_forms(probe, evidence, plain, forms, layout) if len(forms) <= _FEW_ARGS else ()
    for alike in kinds[1:]:
        count = len(alike[0].args)
        is_shorter = kind_of(list(alike[0].args)) == kind_of(list(kinds[0][0].args[:count]))
        if not is_shorter and (other := request.observe(alike, alike, count)):
            texts = assemble(other.layout.texts(other.forms))
            unlike = [name for name in texts if texts[name] != inference.args.get(name)] or [*texts]
            when = f"{unlike[0]} is {texts[unlike[0]]}, as in {alike[0].origin}"
            others.append(OtherForm(when, texts, other.layout.dims))
    observed = tuple(dict.fromkeys(name.partition(".")[0] for name in found.seen))
    inference.guess = Guess((), tuple(layout.dims), tuple(others), observed)
    return inference


def _origins(calls: Sequence[RealCall]) -> str:
    origins = list(dict.fromkeys(c.origin for c in sorted(calls, key=lambda c: not c.is_direct)))
    where = " and ".join(origins) if len(origins) < 3 else f"{origins[0]} and elsewhere"
    return f"Ordinary inputs are like {len(calls)} real call{'s' * (len(calls) > 1)}, in {where}."


def _add_examples(request: _Request, found: Inference, calls: Sequence[RealCall]) -> None:
    calls = [call for call in calls if request.takes(len(call.args))]
    specs = {name: parse_spec(text) for name, text in found.args.items()}
    for example in examples_of(request.function, calls, specs, request.args):
        try:
            Batch.of_inputs(specs, example)
            found.examples.append(example)
        except (SpecError, ValueError):
            found.unlike_examples.append(example)


def sketch(function: OctaveFunction) -> Inference:
    """Specs to start from where `infer` fails. They rest on the code alone."""
    evidence, texts = Evidence(function.program, None), {}
    for place, name in enumerate(_names(function, None)):
        try:
            for leaf, (form, *_) in evidence.options(name, place):
                lengths = ["1..8"] if form.type == "count" else ["m", "n"]
                texts[leaf] = form.text(lengths)
        except NeedsSpec as error:
            texts = {leaf: text for leaf, text in texts.items() if not leaf.startswith(f"{name}.")}
            texts[name] = error.example or "const([])"
    return Inference(assemble(texts))


def _blind(request: _Request) -> Inference:
    """Without real calls: settle the forms that the code suggests, and their lengths and ranges."""
    evidence, file = request.evidence, request.function.path.name
    options = request.options(request.names)
    probe = request.probe(options)
    forms, layout, passed_over = _choose(probe, evidence, evidence.with_unrolled(options))
    notes = [
        f"{file} also takes {name} as {SHAPE_NAMES.get(form.shape, 'a vector')}, but the port "
        "raises on that."
        for name, form in passed_over.items()
    ]
    _tie_labels(evidence, forms, layout)
    notes += _adjust_dims(evidence, forms, layout)
    sampler = Sampler(probe, layout)
    hinted = forms
    forms, reasons = narrow(sampler, forms, evidence.means_complex)
    notes += [f"{x} is {forms[x].modifiers}: otherwise {file} {why}." for x, why in reasons.items()]
    found = _finished(request, sampler, forms, notes, forms)
    free = tuple(name for name, (_, high) in layout.dims.items() if high >= DEFAULT_RANGE[1])
    found.guess = Guess((), free, tuple(other_forms(probe, evidence, hinted, forms, layout)))
    return found


def _finished(
    request: _Request, sampler: Sampler, forms: Forms, notes: list[str], running: Forms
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


def _choose(
    probe: Probe, evidence: Evidence, options: Mapping[str, list[Form]]
) -> tuple[Forms, Layout, Forms]:
    """Among the forms that the reference takes on purpose, if there are any."""
    if strict := strict_copy(probe.function, divides_matrices=evidence.divides_matrices):
        with suppress(ParityError):
            return choose(Probe(strict, probe.port, probe.shares_draws, probe.open_names), options)
    return choose(probe, options)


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


def _names(function: OctaveFunction, port: Callable[..., Any] | None) -> list[str]:
    """As many arguments as both sides can take."""
    signature = function.program.signature
    count = len(signature.inputs) or int(signature.varargin)
    if port is not None and (taken := parameters(port, signature.inputs)) is not None:
        required = sum(parameter.default is parameter.empty for parameter in taken)
        count = max(min(count, len(taken)), required if signature.varargin else 0)
    return signature.argument_names(count)


def _tie_labels(evidence: Evidence, forms: Forms, layout: Layout) -> None:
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
            is_free = layout.dims.get(top) == DEFAULT_RANGE and [*lengths.values()].count(top) == 1
            if is_free and ".." in count:
                lengths[counts[-1]] = top
            elif is_free:
                lengths[slot] = count


def _adjust_dims(evidence: Evidence, forms: Forms, layout: Layout) -> list[str]:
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
