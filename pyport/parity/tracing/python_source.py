"""Describe the statements of a Python function as those of a .m file are described."""

import ast
import functools
import linecache
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from types import CodeType

from pyport.parity.tracing.python_code import first_line, names_in, root_name
from pyport.parity.tracing.statement import TracedStatement

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_BLANK_ARRAYS = ("empty", "full", "ones", "zeros")
_GROWING = ("append", "extend")


@dataclass
class PythonFunction:
    header: TracedStatement
    at_line: dict[int, TracedStatement] = field(default_factory=dict)
    # For each return, its parts. One that is a bare variable has that name as its code.
    results: dict[int, list[TracedStatement]] = field(default_factory=dict)
    counters: set[str] = field(default_factory=set)  # the targets of its for loops


def describe(code: CodeType) -> PythonFunction | None:
    """None for a lambda or a comprehension, and where the source cannot be found."""
    linecache.checkcache(code.co_filename)
    source = "".join(linecache.getlines(code.co_filename))
    node = _definitions(source).get((code.co_name, code.co_firstlineno))
    if node is None:
        return None
    function = PythonFunction(TracedStatement(node.lineno, node.lineno, "", node.name))
    _add(function, node.body, (), opens_loop=False)
    return function


@functools.lru_cache(maxsize=16)
def _definitions(source: str) -> dict[tuple[str, int], ast.FunctionDef]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        return {}
    return {
        (node.name, first_line(node)): node
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
    }


def _add(
    function: PythonFunction, body: Sequence[ast.AST], loops: tuple[int, ...], *, opens_loop: bool
) -> None:
    for node in body:
        if isinstance(node, ast.stmt):
            _note(function, node, loops, opens_loop=opens_loop and node is body[0])
        if isinstance(node, (*_DEFINITIONS, ast.ClassDef)):
            continue
        for name in ("body", "cases", "handlers", "orelse", "finalbody"):
            if name == "body" and isinstance(node, ast.For | ast.While):
                _add(function, node.body, (*loops, node.lineno), opens_loop=True)
            else:
                _add(function, getattr(node, name, ()), loops, opens_loop=False)


def _note(
    function: PythonFunction, node: ast.stmt, loops: tuple[int, ...], *, opens_loop: bool
) -> None:
    parts = list(_own_parts(node))
    last = max((getattr(part, "end_lineno", 0) or 0 for part in parts), default=0)
    last = max(last, node.lineno)
    if isinstance(node, ast.For):
        function.counters |= names_in([node.target], ast.Store)
        parts = [node.iter]
    in_part = frozenset(_changed_in_part(parts))
    assigned = names_in(parts, ast.Store) - _comprehended(parts)
    statement = TracedStatement(
        node.lineno,
        last,
        " ".join(map(ast.unparse, parts)),
        function.header.function,
        loops,
        opens_loop,
        retests=isinstance(node, ast.For | ast.While),
        assigns=assigned | in_part,
        in_part=in_part,
        reads=_reads(parts) | (assigned if isinstance(node, ast.AugAssign) else set()),
        preallocates=not in_part and _is_blank(node),
    )
    if first := function.at_line.get(node.lineno):  # it shares a line, as in `if c: y = 0`
        statement = replace(
            first,
            last=max(first.last, last),
            assigns=first.assigns | statement.assigns,
            in_part=first.in_part | in_part,
            reads=first.reads | statement.reads,
        )
    function.at_line |= dict.fromkeys(range(statement.line, statement.last + 1), statement)
    if isinstance(node, ast.Return) and node.value:
        values = node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]
        function.results[statement.line] = [
            replace(statement, line=value.lineno, code=ast.unparse(value), reads=_reads([value]))
            for value in values
        ]


def _own_parts(node: ast.stmt) -> Iterator[ast.AST]:
    """The expressions of a statement, without the blocks under it."""
    if not isinstance(node, (*_DEFINITIONS, ast.ClassDef)):
        children = ast.iter_child_nodes(node)
        yield from (child for child in children if isinstance(child, ast.expr | ast.withitem))


def _walk(parts: Sequence[ast.AST]) -> Iterator[ast.AST]:
    return (node for part in parts for node in ast.walk(part))


def _comprehended(parts: Sequence[ast.AST]) -> frozenset[str]:
    return names_in([n.target for n in _walk(parts) if isinstance(n, ast.comprehension)], ast.Store)


def _reads(parts: Sequence[ast.AST]) -> frozenset[str]:
    return names_in(parts, ast.Load) - _comprehended(parts)


def _changed_in_part(parts: Sequence[ast.AST]) -> Iterator[str]:
    for node in _walk(parts):
        is_stored = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
        if is_stored or (isinstance(node, ast.Attribute) and node.attr in _GROWING):
            yield from filter(None, [root_name(node)])


def _is_blank(node: ast.stmt) -> bool:
    value = node.value if isinstance(node, ast.Assign | ast.AnnAssign) else None
    if isinstance(value, ast.BinOp):  # [0] * n
        return isinstance(value.left, ast.List)
    if isinstance(value, ast.Call):
        return ast.unparse(value.func).rpartition(".")[2].startswith(_BLANK_ARRAYS)
    return isinstance(value, ast.Constant) or (isinstance(value, ast.List) and not value.elts)
