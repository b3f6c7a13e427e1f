"""The imports and functions that a piece of catalogue code needs around it."""

import ast
import inspect
from functools import cache

from pyport.parity.pitfalls import equivalents


@cache
def definitions() -> dict[str, str]:
    """Return the source of each function in `equivalents`, without its annotations."""
    source = inspect.getsource(equivalents)
    lines = source.splitlines(keepends=True)
    found = {}
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef):
            for parameter in node.args.args:
                parameter.annotation = None
            body = "".join(lines[node.body[0].lineno - 1 : node.end_lineno])
            found[node.name] = f"def {node.name}({ast.unparse(node.args)}):\n{body}"
    return found


def equivalents_used(code: str) -> list[str]:
    """Return the equivalents that `code` calls, each after those that it calls itself."""
    used = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Name) and node.id in definitions():
            used += [*equivalents_used(definitions()[node.id]), node.id]
    return list(dict.fromkeys(used))


def module_named(node: ast.AST) -> str | None:
    """Return the library module that `node` spells in catalogue code, such as `scipy.linalg`."""
    match node:
        case ast.Name(id="np" | "math" | "re" as name):
            return name
        case ast.Attribute(value=ast.Name(id="scipy"), attr=name):
            return f"scipy.{name}"
    return None


def import_statement(module: str) -> str:
    return "import numpy as np" if module == "np" else f"import {module}"


def preamble(code: str) -> str:
    """Return what a module must start with for `code` to run in it."""
    functions = [definitions()[name] for name in equivalents_used(code)]
    nodes = ast.walk(ast.parse("\n".join([*functions, code])))
    modules = {"np", *filter(None, map(module_named, nodes))}
    imports = "".join(sorted(f"{import_statement(module)}\n" for module in modules))
    return "".join(f"{part}\n\n" for part in [imports, *functions])
