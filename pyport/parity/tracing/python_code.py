"""What traces and patches both ask of Python code: whose it is, and which names it uses."""

import ast
import functools
import inspect
import site
import sysconfig
from collections.abc import Iterable
from pathlib import Path
from types import CodeType
from typing import Any

_LIBRARIES: tuple[str | Path, ...] = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    *site.getsitepackages(),
    site.getusersitepackages(),
    Path(__file__).parents[1],
)


def own_code(port: Any) -> CodeType | None:
    while isinstance(port := inspect.unwrap(port), functools.partial):
        port = port.func
    code = getattr(port, "__code__", None)
    library = (getattr(port, "__module__", None) or "").partition(".")[0] in ("numpy", "scipy")
    return None if library else code


@functools.cache
def is_users(own: str, file: str) -> bool:
    """The port's `own` file counts wherever it is installed."""
    return file == own or not any(map(Path(file).is_relative_to, _LIBRARIES))


def first_line(node: Any) -> int:
    """Return the line on which a statement or lambda starts, counting its decorators."""
    return int(min(part.lineno for part in [node, *getattr(node, "decorator_list", ())]))


def names_in(trees: Iterable[ast.AST], use: type[ast.expr_context]) -> frozenset[str]:
    names = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name))
    return frozenset(name.id for name in names if isinstance(name.ctx, use))


def root_name(node: ast.AST) -> str | None:
    """Return the `a` of `a`, `a[1]` or `a.b`."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None
