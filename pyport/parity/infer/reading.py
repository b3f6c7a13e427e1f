"""The reference's functions, indexed by how they use each name."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from pyport.mfile import Signature, children
from pyport.mfile import nodes as n
from pyport.mfile.names import dotted_name, own_nodes, root_name, variables
from pyport.parity.octave.program import Program


class Assignment(NamedTuple):
    targets: tuple[str | None, ...]  # without subscripts or fields
    value: n.Expression  # for `a += b`, the whole of it
    is_loop: bool


class Function:
    def __init__(self, node: n.Function) -> None:
        self.node, self.signature = node, Signature.of(node)
        self.nodes = list(own_nodes(node))
        self.variables = variables(node)
        # To call one of these is no subscript.
        self.variables -= {
            dotted_name(node.targets[0])
            for node in self.nodes
            if isinstance(node, n.Assign) and isinstance(node.value, n.Lambda | n.Handle)
        }
        self.parents = {id(child): outer for outer in self.nodes for child in children(outer)}
        self._uses: dict[str, list[n.Node]] = defaultdict(list)
        for use in self.nodes:
            if (name := dotted_name(use)) and not isinstance(self.parent(use), n.Field):
                self._uses[name].append(use)

    def parent(self, node: n.Node) -> n.Node | None:
        return self.parents.get(id(node))

    def ancestors(self, node: n.Node) -> Iterator[tuple[n.Node, n.Node]]:
        """Each expression around a node, innermost first, with its part that holds the node."""
        while isinstance(outer := self.parent(node), n.Expression):
            yield outer, node
            node = outer

    def uses(self, name: str) -> list[n.Node]:
        """Where a variable, or a field such as `options.tol`, is named in full."""
        return self._uses.get(name, [])

    @property
    def names(self) -> list[str]:
        return list(self._uses)

    @cached_property
    def calls(self) -> list[tuple[str, tuple[n.Expression, ...]]]:
        """Each `name(a, b)`, be it a call or a subscript."""
        return [(dotted_name(x.base), x.args) for x in self.nodes if isinstance(x, n.Index)]

    @cached_property
    def assignments(self) -> list[Assignment]:
        found = []
        for node in self.nodes:
            match node:
                case n.For(targets, values):
                    found.append(Assignment(tuple(map(root_name, targets)), bare(values), True))
                case n.Assign(targets, value, op):
                    value = bare(value) if op == "=" else node
                    found.append(Assignment(tuple(map(root_name, targets)), value, False))
        return found


def functions(program: Program) -> dict[str, Function]:
    """Every function in reach by the name that calls it. The reference comes first."""
    signature = program.signature
    inputs, outputs = (tuple(map(n.Parameter, p)) for p in (signature.inputs, signature.outputs))
    unread = n.Function(signature.name, inputs, outputs, ())
    found = {program.path.stem: (program.sources[program.path].functions or [unread])[0]}
    for path, source in program.sources.items():
        for number, node in enumerate(source.functions):
            found.setdefault(node.name if number else path.stem, node)
    return {name: Function(node) for name, node in found.items()}


def bare(node: n.Expression) -> n.Expression:
    while isinstance(node, n.Parens):
        node = node.value
    return node


def is_number(node: n.Node | None, *values: float) -> bool:
    return isinstance(node, n.Number) and node.value in values


def called(node: n.Node | None) -> str:
    """The `f` of `f(x)`; empty for anything else."""
    return dotted_name(node.base) if isinstance(node, n.Index) else ""
