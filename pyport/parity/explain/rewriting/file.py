"""A Python file cut into its top-level statements, so that an edit recompiles only one."""

import ast
import io
import re
import tokenize
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from pyport.parity.explain.patch import Fix
from pyport.parity.explain.rewriting.edits import Edit
from pyport.parity.explain.rewriting.names import Names
from pyport.parity.explain.rewriting.text import Change, Parsed, changed, is_docstring
from pyport.parity.pitfalls.requirements import definitions, equivalents_used, import_statement
from pyport.parity.tracing.python_code import first_line

MAX_FILE_BYTES = 1_000_000
_BOM = "\ufeff"


@dataclass(frozen=True)
class Piece:
    """A top-level statement with the blank lines and comments that follow it."""

    line: int
    text: str


class SourceFile:
    """Raises OSError, SyntaxError or ValueError for a file that cannot be read as Python."""

    def __init__(self, path: Path) -> None:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ValueError(f"{path} is too large to edit")
        data = path.read_bytes()
        self.path = path
        self.encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0].removesuffix("-sig")
        self.text = data.decode(self.encoding)
        self._parsed = Parsed(self.text.removeprefix(_BOM))
        self.names = Names(self._parsed.tree)
        lines, body = self._parsed.lines, self._parsed.tree.body
        starts = {1, len(lines) + 1, *(first_line(s) for s in body if s.col_offset == 0)}
        self.pieces = [
            Piece(start, "".join(lines[start - 1 : end - 1]))
            for start, end in pairwise(sorted(starts))
        ]

    def additions(self, needs: frozenset[str]) -> tuple[list[str], list[str]]:
        """Return the import statements and the function definitions that edits need."""
        if not needs:
            return [], []
        modules = set(needs) - definitions().keys()
        functions = []
        for name in equivalents_used("\n".join(sorted(needs))):
            if self.names.spell(name)[1]:
                functions.append(self._respelled(definitions()[name]))
                modules |= {"np"} if self.names.spell("np")[1] else set()
        return sorted(map(import_statement, modules)), functions

    def fix(self, texts: Mapping[Piece, str], needs: frozenset[str]) -> Fix:
        """Put the file together again, with new texts for some pieces and what they need."""
        imports, functions = self.additions(needs)
        newline = "\r\n" if "\r\n" in self.text else "\n"
        after = "".join(texts.get(piece, piece.text) for piece in self.pieces)
        lines = Parsed(after).lines
        at, follows_import = self._end_of_imports()
        added = "".join(f"{statement}\n" for statement in imports)
        added += "".join(f"\n\n{function}" for function in functions)
        if not follows_import and at:
            added = added and f"\n{added}"
        if added and lines[at].strip():
            added += "\n\n"
        lines.insert(at, added.replace("\n", newline))
        bom = _BOM if self.text.startswith(_BOM) else ""
        return Fix(self.path, self.encoding, self.text, bom + "".join(lines))

    def _end_of_imports(self) -> tuple[int, bool]:
        """Return how many lines open the file as its header, and whether an import ends them."""
        top_comments = re.match(r"(#.*\n)*", self._parsed.text)
        end, follows_import = top_comments[0].count("\n") if top_comments else 0, False
        for statement, following in pairwise(self._parsed.tree.body):
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            if following.col_offset or not (is_import or is_docstring(statement)):
                break
            end, follows_import = statement.end_lineno or end, is_import
        return end, follows_import

    def _respelled(self, definition: str) -> str:
        used = "|".join(definitions())
        return re.sub(
            rf"\bnp(?=\.)|\b(?:{used})(?=\()", lambda name: self.names.spell(name[0])[0], definition
        )


@dataclass(frozen=True)
class Draft:
    """A file with some pieces edited."""

    file: SourceFile
    texts: Mapping[Piece, str] = field(default_factory=dict)
    needs: frozenset[str] = frozenset()
    other_users: tuple[str, ...] = ()

    def text_of(self, piece: Piece) -> str:
        return self.texts.get(piece, piece.text)

    def edited(self, edits: Iterable[tuple[Piece, Edit]]) -> "Draft":
        """Apply edits that were found in this draft and do not overlap."""
        changes: dict[Piece, list[Change]] = {}
        needs = self.needs
        for piece, edit in edits:
            changes.setdefault(piece, []).extend(edit.changes)
            needs |= edit.needs
        texts = {piece: changed(self.text_of(piece), made) for piece, made in changes.items()}
        return Draft(self.file, {**self.texts, **texts}, needs)

    @property
    def key(self) -> frozenset[tuple[Piece, str]]:
        """What tells this draft from another of the same file; empty when nothing is edited."""
        return frozenset(item for item in self.texts.items() if item[1] != item[0].text)

    def fix(self) -> Fix:
        return replace(self.file.fix(self.texts, self.needs), other_users=self.other_users)
