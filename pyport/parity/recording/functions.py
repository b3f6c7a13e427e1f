"""Describe a Python function by its source, in a way that no Python version or layout changes."""

import ast
import contextlib
import functools
import linecache
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

from pyport.parity.recording.contents import Tree

_Definition = ast.Lambda | ast.FunctionDef
_IDLE_FIELDS = {"annotation", "returns", "type_comment", "kind", "ctx", "decorator_list"}
_CHANGERS = {"add", "append", "clear", "extend", "insert", "pop", "setdefault", "update"}


def outline(function: FunctionType) -> tuple[Tree, dict[str, Any]]:
    """Return the function's syntax, and the values of the outside names that it only reads."""
    code = function.__code__
    node = _definition(function)
    if node is None:  # typed at a prompt, or made by exec
        names = sorted(set(code.co_names))
        syntax: Tree = [*code.co_varnames[: code.co_argcount], *names]
    else:
        syntax = [_syntax(node.args), _syntax(node.body)]
        used = {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}
        names = sorted(used & set(_global_names(code)))
    outside = {name: function.__globals__[name] for name in names if name in function.__globals__}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # not yet assigned
            outside[name] = cell.cell_contents
    changed = set(_changed_names(node)) if node else set()
    read = {name: value for name, value in sorted(outside.items()) if name not in changed}
    # Defaults are how a loop binds its variable: lambda x, k=k: ...
    defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    return syntax, read | {str(number): value for number, value in enumerate(defaults)}


def _definition(function: FunctionType) -> _Definition | None:
    code = function.__code__
    linecache.checkcache(code.co_filename)
    text = "".join(linecache.getlines(code.co_filename, function.__globals__))
    spans = [
        ((line, column), (end_line, end_column))
        for line, end_line, column, end_column in code.co_positions()
        if line and end_line and column is not None and end_column
    ]
    candidates = [
        node
        for node in _definitions(text).get(code.co_firstlineno, [])
        if getattr(node, "name", "<lambda>") == code.co_name
    ]

    def fit(node: _Definition) -> tuple[int, int]:
        """Of several lambdas on one line, it is the innermost that holds the instructions."""
        body = node.body if isinstance(node, ast.Lambda) else node
        start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
        return sum(start <= first and last <= end for first, last in spans), node.col_offset

    return max(candidates, key=fit, default=None)


@functools.lru_cache(maxsize=16)
def _definitions(text: str) -> dict[int, list[_Definition]]:
    """A file's functions by their first line, which is that of the first decorator if any."""
    found: dict[int, list[_Definition]] = {}
    with contextlib.suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, _Definition):
                first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
                found.setdefault(first, []).append(node)
    return found


def _syntax(node: Any) -> Tree:
    """Like ast.dump, less docstrings, annotations and the empty fields that versions add."""
    if isinstance(node, list):
        return [_syntax(item) for item in node if not _is_idle(item)]
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if not isinstance(node, ast.AST):
        return node
    fields = ((name, _syntax(v)) for name, v in ast.iter_fields(node) if name not in _IDLE_FIELDS)
    return [type(node).__name__, *([name, v] for name, v in sorted(fields) if v not in (None, []))]


def _is_idle(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _global_names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)


def _changed_names(function: ast.AST) -> Iterator[str]:
    """Counters and caches, whose values say nothing about the domain."""
    for node in ast.walk(function):
        match node:
            case ast.Global(names) | ast.Nonlocal(names):
                yield from names
            case ast.Subscript(value=ast.Name(name), ctx=ast.Store()):
                yield name
            case ast.Attribute(value=ast.Name(name), attr=method) if method in _CHANGERS:
                yield name
