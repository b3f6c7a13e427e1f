"""Compiles a piece of source so that its loops can be stopped after a number of steps."""

import __future__

import ast
import re
import warnings
from collections import Counter
from functools import lru_cache
from types import CodeType

from pyport.parity.explain.running.copying import nested_code

STEP = "__step__"
EDITED = "<edited port>"
_LOOP = re.compile(r"^[ \t]*(for|while)\b", re.MULTILINE)

# A function within its piece: its qualified name, and how many of that name come before it.
Key = tuple[str, int]


class Runaway(Exception):
    """An edited port went round its loops far more often than the original."""


class Meter:
    """Counts loop steps in each call. Once a call has overrun, every later one fails at once."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.overran = False
        self.most = 0
        self.total = 0
        self._steps = 0

    def restart(self) -> None:
        if self.overran:
            raise Runaway
        self._steps = 0

    def step(self) -> bool:
        self._steps += 1
        self.total += 1
        if self._steps > self.most:
            self.most = self._steps
        if self._steps > self.limit:
            self.overran = True
            raise Runaway
        return True


@lru_cache(maxsize=512)
def compiled(text: str) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        source = _metered(ast.parse(text)) if _LOOP.search(text) else text
        flags = __future__.annotations.compiler_flag
        code: CodeType = compile(source, EDITED, "exec", flags, dont_inherit=True)
    return code


@lru_cache(maxsize=512)
def functions_in(text: str) -> dict[Key, CodeType]:
    seen: Counter[str] = Counter()
    found = {}
    for code in nested_code(compiled(text)):
        found[code.co_qualname, seen[code.co_qualname]] = code
        seen[code.co_qualname] += 1
    return found


def _metered(tree: ast.Module) -> ast.Module:
    """Count a step in every loop. Visiting statements alone is several times faster than a walk."""
    pending: list[ast.AST] = [tree]
    while pending:
        node = pending.pop()
        for block in ("body", "orelse", "finalbody", "handlers", "cases"):
            pending += getattr(node, block, ())
        if isinstance(node, ast.For | ast.While):
            name = ast.copy_location(ast.Name(STEP, ast.Load()), node)
            call = ast.copy_location(ast.Call(name, [], []), node)
            node.body.insert(0, ast.copy_location(ast.Expr(call), node))
    return tree
