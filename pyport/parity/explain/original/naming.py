"""Finds the port's name for each variable of the original."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import cast

from pyport.mfile import nodes as n
from pyport.mfile import transform
from pyport.mfile.names import assigned_by, own_nodes, variables
from pyport.parity.explain.original.spelling import UNKNOWN, Spelling, switch_as_if
from pyport.parity.explain.original.terms import ANY_NAME, Term, port_formulas
from pyport.parity.explain.rewriting.sites import Sites
from pyport.parity.tracing.names import counterparts

# Each round's names make the formulas that use them more alike in the next.
_LIKENESSES = (0.9, 0.7, 0.5)


def spelling_for(function: n.Function, sites: Sites) -> Spelling:
    """Names match as in a trace, then by their place, and then by their places in formulas."""
    function = cast(n.Function, transform(function, switch_as_if))
    inputs = [a.arg for own in sites.functions[:1] for a in own.args.args if a.arg != "self"]
    port = {*inputs, *(node.id for node in sites.nodes if isinstance(node, ast.Name))}
    nodes = list(own_nodes(function))
    local = variables(function)
    original = local | {node.name for node in nodes if isinstance(node, n.Name)}
    names = {theirs: own for own, theirs in counterparts(port, original).items()}
    _match(names, zip((parameter.name for parameter in function.inputs), inputs, strict=False))
    counters = (name for node in nodes if isinstance(node, n.For) for name in assigned_by(node))
    _match(names, zip(counters, _counters(sites), strict=False))
    # A port may leave an input as it is, and give the changed value another name.
    changed = {name for node in nodes if isinstance(node, n.Assign) for name in assigned_by(node)}
    renamed = changed & set(inputs) - set(sites.assigned)
    for least in _LIKENESSES:
        pairs = _alike(Spelling(function, names), sites, least)
        if least == _LIKENESSES[0]:
            names = {k: v for k, v in names.items() if k not in renamed & dict(pairs).keys()}
        _match(names, (pair for pair in pairs if pair[0] in local))
    return Spelling(function, names)


def _match(names: dict[str, str], pairs: Iterable[tuple[str, str]]) -> None:
    for theirs, own in pairs:
        if own not in names.values():
            names.setdefault(theirs, own)


def _counters(sites: Sites) -> Iterable[str]:
    for node in sites.nodes:
        match node:
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"))):
                yield name
            case ast.For(ast.Tuple([ast.Name(name), _]), ast.Call(ast.Name("enumerate"))):
                yield name


def _alike(spelling: Spelling, sites: Sites, least: float) -> list[tuple[str, str]]:
    """Pairs of names that stand at the same places in alike formulas, the surest first."""
    shared = set(spelling.names.values())
    original = [formula for _, formula in spelling.formulas(shared)]
    votes: dict[tuple[str, str], float] = defaultdict(float)
    for own, theirs in product(port_formulas(sites, shared), original):
        likeness = own.parts[-1].likeness(theirs.parts[-1])
        for pair in _names_opposite(own, theirs) if likeness >= least else ():
            votes[pair] += likeness * len(own.key)
    return sorted(votes, key=lambda pair: -votes[pair])


def _names_opposite(own: Term, theirs: Term) -> Iterator[tuple[str, str]]:
    if (
        own.label == ANY_NAME
        and isinstance(own.node, ast.Name)
        and isinstance(theirs.node, ast.Name)
    ):
        yield theirs.node.id.removeprefix(UNKNOWN), own.node.id
    elif own.label == theirs.label and len(own.parts) == len(theirs.parts):
        for pair in zip(own.parts, theirs.parts, strict=True):
            yield from _names_opposite(*pair)
