"""What a name in the user's file means, and how that file would spell a library's name."""

import ast
import importlib
import inspect
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from pyport.parity.pitfalls.requirements import definitions

_LIBRARIES = ("np", "scipy", "math", "re", "statistics", "collections")

# Other spellings of a function. A loose likeness is harmless, since every edit is checked.
_SPELLINGS = {
    "np.abs": "abs np.absolute np.fabs math.fabs",
    "np.all": "all",
    "np.any": "any",
    "np.arccos": "np.acos math.acos",
    "np.arcsin": "np.asin math.asin",
    "np.arctan": "np.atan math.atan",
    "np.arctan2": "np.atan2 math.atan2",
    "np.conj": "np.conjugate",
    "np.cos": "math.cos",
    "np.dot": "np.matmul",
    "np.floor": "math.floor",
    "np.fmod": "math.fmod",
    "np.log": "math.log",
    "np.max": "max np.amax",
    "np.min": "min np.amin",
    "np.mod": "np.remainder",
    "np.nonzero": "np.where",
    "np.power": "pow np.pow math.pow",
    "np.ravel": "np.flatten",
    "np.round": "round np.around np.rint",
    "np.sin": "math.sin",
    "np.sqrt": "math.sqrt",
    "np.tan": "math.tan",
    "np.trapezoid": "np.trapz scipy.integrate.trapezoid",
    "np.trunc": "np.fix math.trunc",
    "np.convolve": "scipy.signal.convolve scipy.signal.fftconvolve",
    "np.correlate": "scipy.signal.correlate",
}
_USUAL = {other: usual for usual, others in _SPELLINGS.items() for other in others.split()}


def usual_name(name: str) -> str:
    """Return the name under which the catalogue knows a function."""
    return _USUAL.get(name) or re.sub(r"^scipy\.(fft|linalg)(pack)?\.", r"np.\1.", name)


@cache
def _library_object(name: str) -> Any:
    module, _, attribute = name.rpartition(".")
    if module.partition(".")[0] not in _LIBRARIES:
        return None
    try:
        return getattr(importlib.import_module(re.sub(r"^np\b", "numpy", module)), attribute, None)
    except Exception:  # a submodule may do anything on import
        return None


@cache
def _positional_parameters(name: str) -> tuple[str, ...]:
    try:
        parameters = inspect.signature(_library_object(name)).parameters.values()
    except (TypeError, ValueError):
        return ()
    return tuple(p.name for p in parameters if p.kind <= p.POSITIONAL_OR_KEYWORD)


@dataclass(frozen=True)
class Call:
    """A call in function form: `x.sum(0)` is `np.sum` with the arguments `x` and `0`."""

    name: str | None
    arguments: list[ast.expr]
    keywords: list[ast.keyword]
    parameters: tuple[str, ...] = ()

    def find(self, key: int | str) -> ast.expr | None:
        """Return the argument at a position or of a name, whichever way it was passed."""
        if isinstance(key, str) and key in self.parameters:
            key = self.parameters.index(key)
        if isinstance(key, int):
            if key < len(self.arguments):
                return self.arguments[key]
            key = self.parameters[key] if key < len(self.parameters) else ""
        return next((keyword.value for keyword in self.keywords if keyword.arg == key), None)


class Names:
    """The imports of one file. Full names start with `np` for NumPy."""

    def __init__(self, tree: ast.Module) -> None:
        self._anywhere = dict(_imports(ast.walk(tree)))
        self._global = dict(_imports(tree.body))
        self._starred = [full[:-2] for full in self._anywhere.values() if full.endswith(".*")]
        self.functions = {n.name: n for n in tree.body if isinstance(n, ast.FunctionDef)}
        self._taken = {*self._anywhere, *self.functions, *variables(tree)}

    def resolve(self, node: ast.AST) -> str | None:
        """Return the full name of an imported or built-in thing, such as `np.linalg.norm`."""
        if isinstance(node, ast.Attribute):
            base = self.resolve(node.value)
            return base and f"{base}.{node.attr}"
        if not isinstance(node, ast.Name):
            return None
        if node.id in self._anywhere:
            return self._anywhere[node.id]
        if node.id in self._taken:
            return None
        starred = (f"{module}.{node.id}" for module in self._starred)
        return next(filter(_library_object, starred), node.id if node.id in _USUAL else None)

    def call(self, node: ast.AST) -> Call | None:
        """Read a call, or an operator that has a function form, as a call."""
        match node:
            case ast.Call(func=function, args=arguments, keywords=keywords):
                name = self.resolve(function)
                if name is None and isinstance(function, ast.Attribute):
                    return _method_call(function, node)
                if name is None:
                    return Call(None, arguments, keywords)
                return Call(usual_name(name), arguments, keywords, _positional_parameters(name))
            case ast.BinOp(op=ast.Mod() | ast.Pow() | ast.MatMult()):
                name = {ast.Mod: "np.mod", ast.Pow: "np.power"}.get(type(node.op), "np.dot")
                return Call(name, [node.left, node.right], [])
            case ast.Attribute(attr="T"):
                return Call("np.transpose", [node.value], [])
        return None

    def spell(self, name: str) -> tuple[str, bool]:
        """Return how to write a module or an equivalent here, and whether it must be added."""
        if name in definitions():
            own = self.functions.get(name)
            if own and ast.dump(own) == ast.dump(ast.parse(definitions()[name]).body[0]):
                return name, False
            return (f"{name}_" if name in self._taken else name), True
        alias = next((alias for alias, full in self._global.items() if full == name), None)
        return alias or name, alias is None


def variables(tree: ast.AST) -> list[str]:
    """Return the parameters and assigned names in a tree."""
    found = []
    for node in ast.walk(tree):
        match node:
            case ast.arg(arg=name) | ast.Name(id=name, ctx=ast.Store()):
                found.append(name)
    return list(dict.fromkeys(found))


def _method_call(method: ast.Attribute, node: ast.Call) -> Call:
    if not hasattr(np.ndarray, method.attr):
        return Call(None, node.args, node.keywords)
    name = usual_name(f"np.{method.attr}")
    # The method takes a shape as several arguments, so its positions are not the function's.
    parameters = () if name == "np.reshape" else _positional_parameters(name)
    return Call(name, [method.value, *node.args], node.keywords, parameters)


def _imports(nodes: Iterable[ast.AST]) -> Iterable[tuple[str, str]]:
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                full = re.sub(r"^numpy\b", "np", prefix + alias.name)
                if alias.name == "*":
                    yield full, full
                elif alias.asname or prefix:
                    yield alias.asname or alias.name, full
                else:
                    yield alias.name, full
                    yield alias.name.partition(".")[0], full.partition(".")[0]


CATALOGUE_NAMES = Names(ast.parse(f"import numpy as np, {', '.join(_LIBRARIES[1:])}"))
