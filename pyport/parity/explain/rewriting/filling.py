"""Writes the right side of a rewrite in the user's own words, changing as little as it can."""

import ast
import re
from dataclasses import dataclass, field

from pyport.parity.explain.rewriting.brackets import bracketed, is_atom, level
from pyport.parity.explain.rewriting.matching import Match, Pattern, is_rest, shape_of
from pyport.parity.explain.rewriting.text import Change, Parsed, changed
from pyport.parity.pitfalls.requirements import definitions, module_named


def replacing(source: Parsed, node: ast.AST, text: str) -> Change:
    """Return the change that puts `text` in the place of `node`."""
    start, end = source.span(node)
    parent = source.parents[node]
    if isinstance(node, ast.expr) and not source.is_bracketed(node):
        text = bracketed(text, parent, node)
    elif (
        isinstance(parent, ast.BinOp | ast.Attribute)
        and text.startswith(source.text[start - 1 : end + 1])
        and is_atom(text)
    ):
        start, end = start - 1, end + 1  # `(a + b).T`, not `((a + b).T)`
    return Change(start, end, text)


def whole_number(node: ast.AST) -> int | None:
    match node:
        case ast.Constant(value=int(value)) if not isinstance(value, bool):
            return value
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(value))):
            return -value
    return None


def _offset(node: ast.AST) -> int | None:
    """Return the k of `x + k` or `x - k`."""
    match node:
        case ast.BinOp(op=ast.Add() | ast.Sub(), right=ast.Constant(value=int(value))):
            return value if isinstance(node.op, ast.Add) else -value
    return None


@dataclass
class Filling:
    """Fills `template` from a match in `source`. `needs` collects the imports and functions."""

    source: Parsed
    template: Pattern
    match: Match
    chosen: dict[str, str]
    needs: set[str] = field(default_factory=set)

    def changes(self, pattern: ast.AST, part: ast.AST) -> list[Change]:
        """Turn what `pattern` matched into `part` of the template."""
        node = self.match.nodes[pattern]
        if shape_of(pattern) == shape_of(part):
            return []
        if (pairs := self._differing_children(pattern, part)) is not None:
            return [change for pair in pairs for change in self.changes(*pair)]
        if operator := self._other_operator(pattern, part, node):
            return [operator]
        if isinstance(part, ast.Module):
            text = self.source.line_break(node).join(map(self.text, part.body))
            return [Change(*self.source.span(node), text)]
        if isinstance(part, ast.stmt) and isinstance(node, ast.expr):
            is_statement = isinstance(self.source.parents[node], ast.Expr)
            return [Change(*self.source.span(node), self.text(part))] if is_statement else []
        return [replacing(self.source, node, self.text(part))]

    def text(self, part: ast.AST) -> str:
        if (known := self._known(part)) is not None:
            return known
        start, end = self.template.span(part)
        inner = []
        for parent, child in _children(part):
            begin, finish = self.template.span(child)
            text = self.text(child)
            if not is_rest(child) and not self._has_own_brackets(parent, child):
                text = bracketed(text, parent, child)
            elif not text and self.template.text[begin - 2 : begin] == ", ":
                begin -= 2
            elif not text and self.template.text[finish : finish + 2] == ", ":
                finish += 2
            inner.append(Change(begin - start, finish - start, text))
        return changed(self.template.text[start:end], inner)

    def _has_own_brackets(self, parent: ast.AST, child: ast.AST) -> bool:
        return isinstance(child, ast.Slice) or (
            self.template.is_bracketed(child) and not isinstance(parent, ast.Call)
        )

    def _known(self, part: ast.AST) -> str | None:
        """Return the text of a part that is not simply the template's own."""
        shape = shape_of(part)
        if is_rest(part):
            return ", ".join(map(self.source.text_of, self.match.rest))
        if shape in self.match.by_shape:
            return self.source.text_of(self.match.by_shape[shape])
        if library := module_named(part) or (shape if shape in definitions() else None):
            spelling, is_missing = self.match.names.spell(library)
            self.needs |= {library} if is_missing else set()
            return spelling
        if isinstance(part, ast.Constant) and re.fullmatch(r'"\w+"', self.template.text_of(part)):
            return shape if _prefers_single_quotes(self.source.text) else None
        if isinstance(part, ast.BinOp) and (offset := _offset(part)):
            base = self.match.by_shape.get(shape_of(part.left))
            return self._folded(base, offset) if base else None
        return self.chosen.get(shape)

    def _folded(self, node: ast.AST, offset: int) -> str | None:
        """Add to a number or to `x + k` without leaving `2 - 1` or `x + 1 - 1` behind."""
        if (number := whole_number(node)) is not None:
            return str(number + offset)
        if isinstance(node, ast.BinOp) and (earlier := _offset(node)) is not None:
            base, total = self.source.text_of(node.left), earlier + offset
            return (
                f"{bracketed(base, node, node.left)} {'+-'[total < 0]} {abs(total)}"
                if total
                else base
            )
        return None

    def _differing_children(
        self, pattern: ast.AST, part: ast.AST
    ) -> list[tuple[ast.AST, ast.AST]] | None:
        """Pair up the children that differ, if the two are otherwise alike."""
        if _outline(pattern) != _outline(part) or not (children := _children(pattern)):
            return None
        pairs: list[tuple[ast.AST, ast.AST]] = [
            (old, new)
            for (_, old), (_, new) in zip(children, _children(part), strict=True)
            if shape_of(old) != shape_of(new)
        ]
        return pairs if all(old in self.match.nodes for old, _ in pairs) else None

    def _other_operator(self, pattern: ast.AST, part: ast.AST, node: ast.AST) -> Change | None:
        """Replace only the sign between two operands, which keeps line breaks and comments."""
        if not (
            isinstance(node, ast.BinOp | ast.Compare)
            and type(part) is type(node)
            and len(_children(node)) == 2
            and level(part) == level(node)
            and [shape_of(c) for _, c in _children(pattern)]
            == [shape_of(c) for _, c in _children(part)]
        ):
            return None
        old, new = _operator(self.source, node), _operator(self.template, part)
        return old and new and Change(*old.span(1), new[1])


def _operator(source: Parsed, node: ast.AST) -> re.Match[str] | None:
    (_, left), (_, right) = _children(node)
    between = re.compile(r"(?:[\s)\\]|#.*)*([-+*/@%<>=!&|^]+)")
    return between.match(source.text, source.span(left)[1], source.span(right)[0])


def _children(node: ast.AST) -> list[tuple[ast.AST, ast.expr]]:
    """Return the nearest expressions inside a node, each with its parent."""
    found: list[tuple[ast.AST, ast.expr]] = []
    for child in ast.iter_child_nodes(node):
        found += [(node, child)] if isinstance(child, ast.expr) else _children(child)
    return found


def _outline(value: object, *, top: bool = True) -> object:
    """Describe a node apart from the expressions inside it."""
    if isinstance(value, list):
        return [_outline(item, top=False) for item in value]
    if not isinstance(value, ast.AST):
        return value
    if isinstance(value, ast.expr) and not top:
        return ast.expr
    fields = [item for name, item in ast.iter_fields(value) if name != "ctx"]
    return type(value), _outline(fields)


def _prefers_single_quotes(text: str) -> bool:
    code = re.sub(r'""".*?"""|#[^\n]*', "", text, flags=re.DOTALL)
    return code.count("'") > code.count('"')
