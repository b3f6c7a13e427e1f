"""A Python file as its functions, methods and other statements, with the names that each uses."""

import ast
import warnings
from collections.abc import Iterator, Set
from dataclasses import dataclass
from pathlib import Path

from pyport.parity.tracing.python_code import first_line

Dotted = tuple[str, ...]

_FUNCTION = ast.FunctionDef | ast.AsyncFunctionDef
_SCOPE = _FUNCTION | ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass(frozen=True, eq=False)
class Unit:
    """A top-level statement, or a method that is called by its name."""

    path: Path
    lines: range
    title: str | None  # of a function, class or method
    binds: frozenset[str]  # global names
    reads: frozenset[Dotted]  # global names, with the attributes that follow them
    attributes: frozenset[str]
    method: str | None = None


class Outline:
    """A file that cannot be parsed has no units. An import keeps its dots, as empty parts."""

    def __init__(self, path: Path, text: bytes) -> None:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(text)
            self.units = [unit for node in tree.body for unit in _units(path, node)]
        except (SyntaxError, ValueError, RecursionError):
            tree, self.units = ast.Module([], []), []
        self.imports = list(_imports(tree))

    def unit_at(self, line: int) -> Unit | None:
        return next((unit for unit in self.units if line in unit.lines), None)


def _units(path: Path, node: ast.stmt) -> Iterator[Unit]:
    """Yield a class's methods before the rest of it."""

    def unit(node: ast.stmt, title: str | None, binds: Set[str], method: str | None = None) -> Unit:
        lines = range(first_line(node), (node.end_lineno or 0) + 1)
        attributes = frozenset(n.attr for n in ast.walk(node) if isinstance(n, ast.Attribute))
        reads = frozenset(_reads(node, set()))
        return Unit(path, lines, title, frozenset(binds), reads, attributes, method)

    if isinstance(node, ast.ClassDef):
        for member in list(node.body):
            if isinstance(member, _FUNCTION) and not member.name.startswith("__"):
                node.body.remove(member)
                yield unit(member, f"{node.name}.{member.name}", set(), member.name)
    is_demo = isinstance(node, ast.If) and "__name__" in ast.unparse(node.test)
    yield unit(node, getattr(node, "name", None), set() if is_demo else set(_bound(node)))


def _bound(node: ast.AST) -> Iterator[str]:
    """Yield the names that a node assigns in the scope around it."""
    if isinstance(node, _FUNCTION | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.arg):
        yield node.arg
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, _SCOPE):
        for child in ast.iter_child_nodes(node):
            yield from _bound(child)


def _reads(node: ast.AST, local: Set[str]) -> Iterator[Dotted]:
    head, attributes = node, list[str]()
    while isinstance(head, ast.Attribute):
        attributes.insert(0, head.attr)
        head = head.value
    if isinstance(head, ast.Name):
        if head.id not in local and isinstance(head.ctx, ast.Load):
            yield head.id, *attributes
        return
    children, inner = list(ast.iter_child_nodes(node)), local
    if isinstance(node, _SCOPE):
        declared = {n for g in ast.walk(node) if isinstance(g, ast.Global) for n in g.names}
        inner = {*local, *(name for child in children for name in _bound(child))} - declared
    for child in children:
        # A default, as in `def f(k=k)`, is read outside the function.
        yield from _reads(child, local if isinstance(child, ast.arguments) else inner)


def _imports(tree: ast.Module) -> Iterator[tuple[str, Dotted]]:
    """Yield each name that an import binds, or `*`, with what it stands for."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                parts = tuple(alias.name.split("."))
                yield (alias.asname, parts) if alias.asname else (parts[0], parts[:1])
        elif isinstance(node, ast.ImportFrom):
            module = ("",) * node.level + tuple(node.module.split(".") if node.module else ())
            for alias in node.names:
                name = alias.asname or alias.name
                yield name, module if name == "*" else (*module, alias.name)
