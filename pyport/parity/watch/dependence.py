"""Tell from the tree which variables can depend on which, also through calls of helpers."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from pyport.mfile import children
from pyport.mfile import nodes as n
from pyport.mfile.names import assigned_by, dotted_name, own_nodes
from pyport.parity.octave.program import Program

_MEASURES = frozenset(["size", "numel", "length", "rows", "columns", "ndims", "isempty"])


class Dependence:
    """What depends on the variables `names` of one function.

    With `by_value`, only their values count: not their sizes, nor the branches that they choose.
    """

    def __init__(
        self,
        program: Program,
        function: n.Function,
        names: Collection[str],
        *,
        by_value: bool = False,
    ) -> None:
        self._by_value = by_value
        self._called: dict[str, list[n.Function]] = defaultdict(list)
        for file, source in program.sources.items():
            for defined in source.functions:
                self._called[file.stem if defined is source.main else defined.name].append(defined)
        self._functions = {id(function): function}
        self._dependent: dict[int, set[str]] = defaultdict(set, {id(function): set(names)})
        known = -1
        while (count := sum(map(len, self._dependent.values()))) > known:
            known = count
            for one in list(self._functions.values()):
                self._spread(one)

    def outputs(self, function: n.Function) -> set[str]:
        return {output.name for output in function.outputs} & self._dependent[id(function)]

    def holds(self, node: n.Node, function: n.Function) -> bool:
        """Does this expression of a function depend on them?"""
        return not self._dependent[id(function)].isdisjoint(self._names(node))

    def _names(self, node: n.Node) -> Iterator[str]:
        if isinstance(node, n.Name):
            yield node.name
        elif not (self._by_value and dotted_name(getattr(node, "base", node)) in _MEASURES):
            for child in children(node):
                yield from self._names(child)

    def _spread(self, function: n.Function) -> None:
        dependent, nodes = self._dependent[id(function)], list(own_nodes(function))
        settings = Counter(name for node in nodes for name in _set_by(node))
        chosen = set() if self._by_value else self._chosen(function, nodes)
        for node in nodes:
            if names := _set_by(node):
                if self.holds(node.values if isinstance(node, n.For) else node, function):
                    dependent.update(names)
                elif id(node) in chosen:  # a variable that is set once has but one value
                    dependent.update(name for name in names if settings[name] > 1)
            elif isinstance(node, n.Lambda):  # it may be called with anything
                dependent.update(parameter.name for parameter in node.inputs)
            elif isinstance(node, n.Handle):
                for callee in self._called.get(node.name.rpartition(".")[2], ()):
                    self._enter(callee, (parameter.name for parameter in callee.inputs))
            elif isinstance(node, n.Function):  # a nested one sees the variables around it
                self._enter(node, dependent)
                dependent.update(self._dependent[id(node)])
            elif isinstance(node, n.Index):
                for callee in self._called.get(dotted_name(node.base).rpartition(".")[2], ()):
                    self._pass_on(node, function, callee)

    def _pass_on(self, call: n.Index, caller: n.Function, callee: n.Function) -> None:
        for place, argument in enumerate(call.args if callee.inputs else ()):
            if self.holds(argument, caller):
                parameter = callee.inputs[min(place, len(callee.inputs) - 1)]  # or varargin
                self._enter(callee, [parameter.name])

    def _enter(self, function: n.Function, names: Iterable[str]) -> None:
        self._functions[id(function)] = function
        self._dependent[id(function)].update(names)

    def _chosen(self, function: n.Function, nodes: list[n.Node]) -> set[int]:
        """The ids of the nodes that run or not, as the variables decide."""
        forks = [node for node in nodes if any(self.holds(x, function) for x in tests_of(node))]
        inside = [inner for fork in forks for inner in own_nodes(fork)]
        jumps = [node.start for node in inside if isinstance(node, n.Jump)]
        after = [node for node in nodes if jumps and node.start > min(jumps)]
        return {id(node) for node in (*inside, *after)}


def tests_of(node: n.Node) -> list[n.Expression]:
    """The expressions that decide which statements of a branch or loop run, or how often."""
    match node:
        case n.If(clauses):
            return [clause.test for clause in clauses if clause.test]
        case n.Switch(test) | n.While(test) | n.DoUntil(_, test) | n.For(_, test):
            return [test]
    return []


def _set_by(node: n.Node) -> list[str]:
    return [] if isinstance(node, n.Parameter | n.Try) else assigned_by(node)
