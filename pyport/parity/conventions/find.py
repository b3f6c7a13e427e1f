"""Find a pair's convention from names, signatures, defaults and documentation."""

from collections.abc import Mapping
from dataclasses import replace
from inspect import Parameter
from typing import Any

from pyport.parity.conventions.dispatch import as_choice
from pyport.parity.conventions.matching import by_name, matched
from pyport.parity.conventions.outputs import open_outputs
from pyport.parity.conventions.spellings import clashes, is_foreign_struct, spelling
from pyport.parity.conventions.stacks import stacks_first
from pyport.parity.conventions.usage import Usage, quoted
from pyport.parity.pair import Pair
from pyport.parity.port.convention import Convention
from pyport.parity.port.keywords import parameters_of
from pyport.parity.spec.arguments import OneOf


def with_convention(pair: Pair) -> Pair:
    """The pair with the convention that its sides show, and the specs which that settles.

    A convention that is declared stays. Octave is not run, so a replay finds the same.
    """
    pair = pair.replace(reference=pair.function, returns=pair.returns or open_outputs(pair) or None)
    if pair.convention.is_plain and (choice := as_choice(pair)):
        return choice
    signature = pair.function.program.signature
    names = signature.argument_names(len(signature.inputs))
    if not pair.convention.is_plain or not pair.specs.keys() <= set(names):
        return pair  # other labels say that the arguments are in the order of the call
    usages = {name: Usage(pair.function.program, name) for name in names}
    convention, specs = _arguments(pair, usages)
    args = {**specs, **(pair.args or {})}
    pair = pair.replace(args={x: args[x] for x in names if x in args}, convention=convention)
    return pair.replace(convention=replace(convention, stacks_first=stacks_first(pair, usages)))


def _arguments(pair: Pair, usages: Mapping[str, Usage]) -> tuple[Convention, dict[str, str]]:
    port, names = pair.port, list(usages)
    parameters = {p.name: p for p in parameters_of(port) if p.name != "rng" or "rng" in names}
    if not parameters or any(p.kind == p.VAR_POSITIONAL for p in parameters.values()):
        return pair.convention, {}
    takes_any = any(p.kind == p.VAR_KEYWORD for p in parameters.values())
    parameters = {name: p for name, p in parameters.items() if p.kind != p.VAR_KEYWORD}
    targets = _targets(pair, usages, dict(parameters))
    if takes_any and len(targets) < len(names):
        return pair.convention, {}  # the rest go to `**options`, under their own names
    values: dict[str, Mapping[str, Any]] = {}
    for name, target in list(targets.items()):
        if words := spelling(usages[name], parameters[target], port):
            values[name] = words
        elif clashes(usages[name], parameters[target]) and _may_stay(pair, usages[name]):
            del targets[name]
    # One that the port is not given needs a value, unless all after it are left out as well.
    passed = _passed(pair, usages, targets)
    specs = {x: usages[x].default_spec or "" for x in passed if x not in (*targets, *pair.specs)}
    specs |= {x: f"oneof({', '.join(map(quoted, values[x]))})" for x in passed if x in values}
    targets = {name: targets[name] for name in passed if name in targets}
    without = [name for name in names if name not in targets]
    if any(p.default is p.empty and name not in targets.values() for name, p in parameters.items()):
        return pair.convention, {}
    if any(name in pair.specs and not _may_stay(pair, usages[name]) for name in without):
        return pair.convention, {}
    values = {x: _for_declared(pair, x, words) for x, words in values.items() if x in passed}
    if not values and pair.convention.targets(port, names) == targets and not specs:
        return pair.convention, {}
    found = replace(pair.convention, without=without, values=values)
    if list(targets.values()) != [x for x in parameters if x in targets.values()]:
        return replace(found, names=targets), specs  # another order reads best in full
    # Naming one argument's parameter moves those after it, so they are named one at a time.
    while astray := [x for x in targets if found.targets(port, names).get(x) != targets[x]]:
        found = replace(found, names={**found.names, astray[0]: targets[astray[0]]})
    return found, specs


def _targets(
    pair: Pair, usages: Mapping[str, Usage], parameters: dict[str, Parameter]
) -> dict[str, str]:
    """The parameter that stands for each argument that has one. `parameters` are used up."""
    same, flags, without = by_name(list(usages), list(parameters)), {}, []
    for name, usage in usages.items():
        spare = [p for p in parameters.values() if p.name not in same.values()]
        spare = [parameters[same[name]]] if name in same else spare
        if is_foreign_struct(usage, pair.port) and _may_stay(pair, usage):
            if name not in same or parameters[same[name]].default is None:
                without.append(name)
                for counterpart in [p for p in spare if p.default is None][:1]:
                    del parameters[counterpart.name]
        elif len(found := [p for p in spare if spelling(usage, p, pair.port)]) == 1:
            flags[name] = parameters.pop(found[0].name).name
    rest = [name for name in usages if name not in (*flags, *without)]
    optional = [name for name in rest if usages[name].is_optional]
    return matched(rest, optional, list(parameters.values())) | flags


def _passed(pair: Pair, usages: Mapping[str, Usage], targets: Mapping[str, str]) -> list[str]:
    """The arguments that the reference is given: as many as can be, or those declared."""
    passed = []
    for name, usage in usages.items():
        if name not in targets and not usage.default_spec:
            break
        passed.append(name)
    required = {p.name for p in parameters_of(pair.port) if p.default is p.empty}
    needed = [name for name in passed if targets.get(name) in required]
    is_complete = bool(pair.specs) and pair.specs.keys() >= set(needed)
    wanted = pair.specs.keys() if is_complete else {*targets, *pair.specs}
    while passed and passed[-1] not in wanted:
        passed.pop()
    return passed


def _may_stay(pair: Pair, usage: Usage) -> bool:
    """May it be kept at its default? Not if the user has declared other values for it."""
    declared = (pair.args or {}).get(usage.name)
    return declared is None or str(declared).replace("'", '"') == usage.default_spec


def _for_declared(pair: Pair, name: str, words: Mapping[str, Any]) -> Mapping[str, Any]:
    """The spellings of the values that the user has declared. A flag is false but for one word."""
    if name not in pair.specs:
        return words
    spec = pair.specs[name]
    declared = spec.values if isinstance(spec, OneOf) else ()
    texts = [value for value in declared if isinstance(value, str)]
    found = {text: words[word] for text in texts for word in words if text.startswith(word)}
    if "other" in words:
        found = dict.fromkeys(texts, words["other"]) | found
    return {**found, **{text: words[text] for text in texts if text in words}} or words
