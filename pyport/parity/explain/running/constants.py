"""Module-level data that a port reads, and when an edit means computing it again."""

import ast
from collections.abc import Iterable
from typing import Any

from pyport.parity.explain.rewriting.file import Draft, Piece, SourceFile
from pyport.parity.explain.rewriting.sites import acts_outside
from pyport.parity.tracing.python_code import names_in

_DEFINITION = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


class NeedsImport(Exception):
    """Only importing the module again could show what an edit does."""


class _Statement:
    def __init__(self, piece: Piece) -> None:
        self.tree = ast.parse(piece.text)
        self.reads = names_in([self.tree], ast.Load)
        self.writes: set[str] = set()
        self.reads_on_import: set[str] = set()
        self.is_definition = any(isinstance(node, _DEFINITION) for node in self.tree.body)
        self._note(self.tree)

    def _note(self, node: ast.AST) -> None:
        children = list(ast.iter_child_nodes(node))
        match node:
            case ast.FunctionDef() | ast.Lambda():
                children = [node.args, *getattr(node, "decorator_list", ())]
            case ast.Name(id=name):
                (self.reads_on_import if isinstance(node.ctx, ast.Load) else self.writes).add(name)
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                self.writes |= names_in([node.value], ast.Load)
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name)))):
                self.writes.add(name)
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))):
                children = []
        if isinstance(node, _DEFINITION):
            self.writes.add(node.name)
        for child in children:
            self._note(child)


class Constants:
    """`used` holds the global names that the port's functions mention."""

    def __init__(self, file: SourceFile, values: dict[str, Any], used: set[str]) -> None:
        self._statements: dict[Piece, _Statement] = {}
        self._is_data: dict[Piece, bool] = {}
        needed = set(used)
        for piece in reversed(file.pieces):
            statement = _Statement(piece)
            makes_code = any(callable(values.get(name)) for name in statement.writes)
            if makes_code or statement.writes & needed:
                self._statements = {piece: statement, **self._statements}
                self._is_data[piece] = not makes_code and not statement.is_definition
                needed |= statement.reads if statement.writes & needed else set()
        self.editable = [
            piece
            for piece, statement in self._statements.items()
            if self._is_data[piece]
            and all(isinstance(node, ast.Assign | ast.AnnAssign) for node in statement.tree.body)
            and not acts_outside(statement.tree)
            and all(_is_numeric(values.get(name)) for name in statement.writes)
        ]

    def stale(self, draft: Draft) -> list[Piece]:
        """Return the statements that make data from something edited, in the order of the file."""
        affected = {piece for piece, _ in draft.key if piece in self._statements}
        while True:
            names = {name for piece in affected for name in self._statements[piece].writes}
            more = {p for p, s in self._statements.items() if (s.reads | s.writes) & names}
            if more <= affected:
                break
            affected |= more
        stale = [piece for piece in self._statements if piece in affected and self._is_data[piece]]
        data = {name for piece in stale for name in self._statements[piece].writes}
        for piece, statement in self._statements.items():
            is_baked_in = not self._is_data[piece] and statement.reads_on_import & data
            if is_baked_in or (piece in stale and acts_outside(statement.tree)):
                raise NeedsImport
        return stale

    def names_in(self, pieces: Iterable[Piece]) -> set[str]:
        return {name for piece in pieces for name in self._statements[piece].reads}


def _is_numeric(value: Any) -> bool:
    if isinstance(value, tuple | list | dict):
        return all(map(_is_numeric, value.values() if isinstance(value, dict) else value))
    return isinstance(value, int | float | complex) or hasattr(value, "dtype")
