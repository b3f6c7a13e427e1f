"""Edits that take something out of the port, for when it has a step that the original lacks."""

import ast
from collections.abc import Iterator

from pyport.parity.explain.rewriting.edits import Edit
from pyport.parity.explain.rewriting.filling import replacing
from pyport.parity.explain.rewriting.sites import Sites, acts_outside
from pyport.parity.explain.rewriting.text import Change, Parsed

_REMOVABLE = ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Expr | ast.For | ast.While
_REMOVABLE |= ast.Break | ast.Continue


def removals(sites: Sites, *, conversions: bool = False) -> Iterator[Edit]:
    """Delete each statement, then put each operand in the place of its operation.

    Conversions are kept apart, since one to the wrong type is better given the right one.
    """
    source = sites.source
    for step in _statements(sites):
        change = _deleting(source, step)
        if change and _converts(getattr(step, "value", step), sites) == conversions:
            yield Edit((change,))
    for node in sites.nodes:
        if _converts(node, sites) == conversions:
            for operand in _operands(node, sites):
                yield Edit((replacing(source, node, source.text_of(operand)),))


def disablings(sites: Sites) -> Iterator[Edit]:
    """Make each condition constant, and blank each statement that cannot simply be deleted."""
    source = sites.source
    for node in sites.nodes:
        if isinstance(node, ast.If | ast.IfExp):
            yield from (Edit((Change(*source.span(node.test), v),)) for v in ("False", "True"))
    for node in _statements(sites):
        if not _deleting(source, node):
            yield Edit((Change(*source.span(node), "pass"),))


def _converts(node: ast.AST, sites: Sites) -> bool:
    call = sites.names.call(node)
    return bool(call and (call.name == "np.astype" or call.find("dtype")))


def _statements(sites: Sites) -> Iterator[ast.stmt]:
    for node in sites.nodes:
        is_inside = sites.source.parents[node] is not sites.source.tree
        if isinstance(node, _REMOVABLE) and is_inside and not acts_outside(node):
            yield node


def _deleting(source: Parsed, node: ast.stmt) -> Change | None:
    """Return None for a statement that shares its line, or is all that its block has."""
    start, end = source.span(node)
    first, last = source.line_starts[node.lineno - 1], source.line_starts[node.end_lineno or 0]
    around = source.text[first:start] + source.text[end:last].partition("#")[0]
    is_alone = any(block == [node] for _, block in ast.iter_fields(source.parents[node]))
    return None if is_alone or around.strip("; \t\r\n") else Change(first, last, "")


def _operands(node: ast.AST, sites: Sites) -> list[ast.expr]:
    match node:
        case ast.BinOp():
            found = [node.left, node.right]
        case ast.BoolOp():
            found = node.values
        case ast.UnaryOp():
            found = [node.operand]
        case ast.Attribute(attr="T" | "real"):
            found = [node.value]
        case ast.Call() if not isinstance(sites.source.parents[node], ast.Expr):
            call = sites.names.call(node)
            found = call.arguments if call else []
        case _:
            found = []
    return [operand for operand in found if not isinstance(operand, ast.Constant | ast.Starred)]
