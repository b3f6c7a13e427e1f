"""A piece of Python source with its syntax tree, and changes to spans of it."""

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

Function = ast.FunctionDef | ast.Lambda


@dataclass(frozen=True, order=True)
class Change:
    start: int
    end: int
    text: str


def changed(text: str, changes: Iterable[Change]) -> str:
    """Apply changes that do not overlap."""
    for change in sorted(changes, reverse=True):
        text = text[: change.start] + change.text + text[change.end :]
    return text


def split_lines(text: str) -> list[str]:
    """Split where Python does, keeping the ends; str.splitlines also splits at a form feed."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


class Parsed:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tree = ast.parse(text)
        self.lines = split_lines(text)
        self.line_starts = [0, *accumulate(map(len, self.lines))]
        self.parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }

    def span(self, node: Any) -> tuple[int, int]:
        return (
            self._offset(node.lineno, node.col_offset),
            self._offset(node.end_lineno, node.end_col_offset),
        )

    def text_of(self, node: ast.AST) -> str:
        return self.text[slice(*self.span(node))]

    def line_break(self, statement: Any) -> str:
        """Return the line end and indentation that start another statement beside this one."""
        line: str = self.lines[statement.lineno - 1]
        return ("\r\n" if "\r\n" in self.text else "\n") + line[: len(line) - len(line.lstrip())]

    def is_bracketed(self, node: ast.AST) -> bool:
        start, end = self.span(node)
        return self.text[:start].rstrip().endswith("(") and self.text[end:].lstrip().startswith(")")

    def _offset(self, line: int, column: int) -> int:
        # The tree counts columns in UTF-8 bytes.
        return self.line_starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())
