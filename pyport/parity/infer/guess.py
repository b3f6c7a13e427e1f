"""From a reference, and a port if there is one, to specs that can be pasted."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pyport.mfile import nodes as n
from pyport.mfile.names import own_nodes
from pyport.parity.conventions import choices
from pyport.parity.errors import ParityError, SpecError
from pyport.parity.infer.calls import RealCall
from pyport.parity.infer.calls.translation import under_convention
from pyport.parity.infer.evidence import Evidence
from pyport.parity.infer.finish import adjust_dims, finished, tie_labels
from pyport.parity.infer.forms import SHAPE_NAMES, Form, Forms, assemble
from pyport.parity.infer.layout import Layout
from pyport.parity.infer.like_calls import add_examples, like_calls, with_varargin
from pyport.parity.infer.others import other_forms
from pyport.parity.infer.port_clues import parameters
from pyport.parity.infer.probe import NeedsSpec, Probe
from pyport.parity.infer.ranges import Sampler, narrow
from pyport.parity.infer.request import Inference, Request, is_callable
from pyport.parity.infer.shapes import choose
from pyport.parity.infer.strict import strict_copy
from pyport.parity.infer.usable import CALL_SECONDS, usable_calls
from pyport.parity.octave.function import OctaveFunction
from pyport.parity.octave.program import COUNTING, Program
from pyport.parity.pair import DEFAULT_RANGE, Pair
from pyport.parity.port.convention import PLAIN, Convention
from pyport.parity.spec.arguments import dimension_names
from pyport.parity.spec.guess import Guess
from pyport.parity.spec.notation import parse_spec


def undeclared(pair: Pair) -> list[str]:
    """The arguments that need a spec before the pair can be checked."""
    inputs = pair.function.program.signature.inputs
    names = _names(pair.function, pair.convention.view(pair.port, inputs, pair.specs))
    unknown = [name for name in pair.specs if name not in names]
    is_enough = is_callable(pair) and not _needs_more(pair.function.program, len(pair.specs))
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
        if not is_callable(pair) or _needs_more(function.program, len(names)):
            pair.validate(max(len(names), len(function.program.signature.inputs)))  # says why
        shares_draws = pair.shares_draws
    evidence = Evidence(function.program, port)
    request = Request(function, port, shares_draws, evidence, names, args, returns or {}, columns)
    longer = with_varargin(request, calls)
    usable, slow = usable_calls(function, evidence, calls, len(longer.names))
    found = like_calls(longer, usable, len(names)) or _blind(request)
    found.dims |= dims or {}
    if usable and not dims:
        add_examples(longer, found, usable)
    if slow:
        limit = f"more than {CALL_SECONDS:g} s"
        found.notes.append(f"A call in {slow[0]} takes {limit}, so only smaller ones are tried.")
    own = {d for name in args for d in dimension_names(parse_spec(args[name]))} | {*(dims or {})}
    guessed = tuple(name for name in found.args if name not in args)
    forms = found.guess.forms
    if dims:  # only those that widen the values have the same dimensions
        forms = tuple(replace(form, dims={**form.dims, **dims}) for form in forms if form.has_edges)
    free = tuple(name for name in found.guess.dims if name not in own)
    found.guess = Guess(guessed, free, forms, found.guess.observed)
    return found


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


def _blind(request: Request) -> Inference:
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
    tie_labels(evidence, forms, layout)
    notes += adjust_dims(evidence, forms, layout)
    sampler = Sampler(probe, layout)
    hinted = forms
    forms, reasons = narrow(sampler, forms, evidence.means_complex)
    notes += [f"{x} is {forms[x].modifiers}: otherwise {file} {why}." for x, why in reasons.items()]
    found = finished(request, sampler, forms, notes, forms)
    free = tuple(name for name, (_, high) in layout.dims.items() if high >= DEFAULT_RANGE[1])
    found.guess = Guess((), free, tuple(other_forms(probe, evidence, hinted, forms, layout)))
    return found


def _choose(
    probe: Probe, evidence: Evidence, options: Mapping[str, list[Form]]
) -> tuple[Forms, Layout, Forms]:
    """Among the forms that the reference takes on purpose, if there are any."""
    if strict := strict_copy(probe.function, divides_matrices=evidence.divides_matrices):
        with suppress(ParityError):
            return choose(Probe(strict, probe.port, probe.shares_draws, probe.open_names), options)
    return choose(probe, options)


def _names(function: OctaveFunction, port: Callable[..., Any] | None) -> list[str]:
    """As many arguments as both sides can take."""
    signature = function.program.signature
    count = len(signature.inputs) or int(signature.varargin)
    if port is not None and (taken := parameters(port, signature.inputs)) is not None:
        required = sum(parameter.default is parameter.empty for parameter in taken)
        count = max(min(count, len(taken)), required if signature.varargin else 0)
    return signature.argument_names(count)
