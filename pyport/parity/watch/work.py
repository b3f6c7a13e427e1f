"""Tell the unreached code that computes from that which raises, prints or cannot be reached."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from pyport.mfile import nodes as n
from pyport.mfile import walk
from pyport.mfile.names import dotted_name, own_nodes
from pyport.parity.octave.obstacles import GUARDS
from pyport.parity.octave.program import COUNTING, Program
from pyport.parity.watch.coverage import Coverage
from pyport.parity.watch.dependence import Dependence, tests_of
from pyport.parity.watch.probes import Watchpoint, assigned_in

# What these choose is a matter of how many arguments there are, and every count is tried.
_COUNTING = COUNTING | {"nargout"}
_CONVERTING = frozenset(["double", "full", "logical", "char", "transpose", "repmat"])


def unreached_work(program: Program, coverage: Coverage, args: Collection[str]) -> list[Watchpoint]:
    """The statements that never ran, can change a result, and wait for other values of `args`."""
    points = [p for file in (coverage, *coverage.helpers) for p in file.unreached + file.overdue]
    unreached = {id(point.node): point for point in points if point.kind == "statement"}
    if not unreached or (main := program.main) is None:
        return []
    on_args = Dependence(program, main, args)
    functions = {id(point.function): point.function for point in points if point.function}
    forestalled = set(_forestalled(program, unreached))
    return [
        unreached[id(node)]
        for function in functions.values()
        if not all(id(node) in unreached for node in function.body if _is_code(node))
        for node in _within_reach(function.body, function, on_args, unreached)
        if id(node) in unreached and id(node) not in forestalled
        if _computes(node, function, program)
    ]


def _forestalled(program: Program, unreached: Collection[int]) -> Iterator[int]:
    """A helper's branch for a case that its caller has met and dealt with, under the same test."""
    functions = [function for source in program.sources.values() for function in source.functions]
    branches = [
        (function, clause)
        for function in functions
        for node in own_nodes(function)
        for clause in (node.clauses if isinstance(node, n.If) else ())
        if clause.test and clause.body
    ]
    for caller, taken in (both for both in branches if id(both[1].body[0]) not in unreached):
        inside = {dotted_name(node) for node in walk(taken)}
        called = {dotted_name(node) for node in own_nodes(caller)} - inside
        for helper, clause in branches:
            if helper is not caller and helper.name in called and clause.test == taken.test:
                yield from map(id, walk(clause))


def _within_reach(
    body: n.Block, function: n.Function, on_args: Dependence, unreached: Collection[int]
) -> Iterator[n.Node]:
    """The statements to which the arguments may lead, but for those on the way to an error."""
    if any(map(_raises, body)):
        body = tuple(node for node in body if tests_of(node))
    for node in body:
        if not isinstance(node, n.Jump) or len(body) == 1:  # after a message, it only gives up
            yield node
        match node:
            case n.If(clauses) | n.Switch(_, clauses):
                for number, clause in enumerate(clauses, 1):
                    tests = tests_of(replace(node, clauses=clauses[:number]))
                    counts = any(dotted_name(x) in _COUNTING for t in tests[-1:] for x in walk(t))
                    # A fixed argument may have chosen it, as a dispatching string does.
                    ran = any(id(first) not in unreached for first in clause.body[:1])
                    if not (counts or _is_clamp(clause)) and (
                        ran or any(on_args.holds(test, function) for test in tests)
                    ):
                        yield from _within_reach(clause.body, function, on_args, unreached)
            case n.For() | n.While() | n.DoUntil() | n.Try() | n.UnwindProtect():
                yield from _within_reach(node.body, function, on_args, unreached)


def _is_clamp(clause: n.Clause) -> bool:
    """`if a > 1, a = 1; end` is a `min`, and often one that only rounding brings into play."""
    match clause:
        case n.Clause(n.Binary(_, name, limit), [n.Evaluate(n.Assign([target], value, "="))]):
            return (name, limit) == (target, value)
    return False


def _is_code(node: n.Node) -> bool:
    return not isinstance(node, n.Function | n.Arguments)


def _raises(node: n.Node) -> bool:
    call = node.value if isinstance(node, n.Evaluate) else node
    name = call.name if isinstance(call, n.Command) else dotted_name(getattr(call, "base", call))
    return name in GUARDS


def _computes(node: n.Node, function: n.Function, program: Program) -> bool:
    if not isinstance(node, n.Evaluate):
        return isinstance(node, n.Jump)
    names = [] if _only_converts(node.value) else assigned_in(node)
    is_read = {dotted_name(x) for x in own_nodes(function)} & set(names)
    return bool(is_read and Dependence(program, function, names).outputs(function))


def _only_converts(node: n.Node) -> bool:
    """As in `x = x'` or `x = double(x)`, or a copy of x for each row, where NumPy broadcasts."""
    match node:
        case n.Assign([target], n.Postfix(_, same) | n.Index(same, [n.Colon()]), "="):
            return same == target
        case n.Assign([target], n.Index(n.Name(name), [same, *_]), "=") if name in _CONVERTING:
            return same == target
        case n.Assign([target], n.Index(same, subscripts), "="):
            return same == target and all(x == n.Colon() or _is_ones(x) for x in subscripts)
        case n.Assign([target], n.Binary("*" | ".*", left, right), "="):
            same, ones = sorted((left, right), key=_is_ones)
            return _is_ones(ones) and same in (target, n.Index(target, (n.Number("1", 1),)))
    return False


def _is_ones(node: n.Node) -> bool:
    return isinstance(node, n.Index) and node.base == n.Name("ones")
