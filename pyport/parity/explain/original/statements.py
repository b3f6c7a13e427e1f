"""Edits that put in a statement or branch which the port lacks, or take out a branch of its own."""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from textwrap import indent

from pyport.mfile import nodes as n
from pyport.mfile import walk
from pyport.mfile.names import assigned_by
from pyport.parity.explain.original.alignment import Alignment
from pyport.parity.explain.original.spelling import Spelling, parsed
from pyport.parity.explain.rewriting.edits import Edit
from pyport.parity.explain.rewriting.sites import acts_outside
from pyport.parity.explain.rewriting.text import Change, Parsed

_PLACES_TRIED = 8
_FORMS = Spelling.statement, Spelling.selection


def missing_statements(alignment: Alignment) -> Iterator[Edit]:
    """Try each near where the port has what comes before it in the original."""
    source, line = alignment.sites.source, 0
    values = (term.parts[-1] for term in alignment.port if term.is_statement)
    lines = {t.key: t.node.end_lineno for t in values if isinstance(t.node, ast.expr)}
    anchors = {}
    for node, formula in alignment.formulas:
        anchors[node.start] = line
        line = lines.get(formula.parts[-1].key) or line
    for spelling in alignment.spellings:
        smallest = sorted(_missing(alignment, spelling), key=lambda node: len([*walk(node)]))
        for node, form in product(smallest, _FORMS):
            tree = parsed(form(_with_temporaries(spelling, node), node))
            if worded := tree and alignment.in_port_words(tree):
                anchor = anchors.get(node.start, line)
                places = list(_places(alignment, worded[0], isinstance(tree, ast.If)))
                places.sort(key=lambda place: abs(place[0] - anchor - 0.4))
                for place in places[:_PLACES_TRIED]:
                    yield Edit((_inserting(source, *place),), worded[1])


def stray_branches(alignment: Alignment) -> Iterator[Edit]:
    """Delete a branch whose condition is like none in the original.

    One that returns or raises stays, since it may guard inputs that the specs leave out.
    """
    source = alignment.sites.source
    known = {term.key for term in alignment.original}
    conditions = [(t, o) for t, o in alignment.matches if o.is_comparison]
    matched = {t.node for t, _ in conditions} | {t.node for t in alignment.port if t.key in known}
    for node in alignment.sites.nodes:
        if isinstance(node, ast.If) and not acts_outside(node):
            inside = [part for whole in (node.test, *node.body) for part in ast.walk(whole)]
            tests = {node.test, *(p for p in ast.walk(node.test) if isinstance(p, ast.Compare))}
            is_guard = any(isinstance(part, ast.Return | ast.Raise) for part in inside)
            is_whole = not node.orelse or source.text_of(node).startswith("elif")
            if is_whole and not is_guard and not tests & matched:
                first, last = node.lineno - 1, node.body[-1].end_lineno or 0
                yield Edit((Change(source.line_starts[first], source.line_starts[last], ""),))


def _missing(alignment: Alignment, spelling: Spelling) -> Iterator[n.Node]:
    """What the port has in a wrong form is not missing.

    It then has a condition like the branch's and sets the variables as often, or has most of the
    branch's terms.
    """
    steps = (node for node in spelling.nodes if not isinstance(node, n.Parameter))
    fewer = Counter(spelling.names.get(name) for node in steps for name in assigned_by(node))
    fewer -= Counter(alignment.sites.assigned)
    formulas = {node.start: formula for node, formula in alignment.formulas}
    matched = {other for _, other in alignment.matches if other.is_comparison}
    for node in spelling.nodes:
        formula = formulas.get(node.start)
        if isinstance(node, n.Evaluate | n.Clause | n.If) and formula in alignment.lacking:
            inside = [formulas[at] for at in {part.start for part in walk(node)} & formulas.keys()]
            sets = {spelling.names.get(name) for part in walk(node) for name in assigned_by(part)}
            is_new_test = formula.label == "if" and matched.isdisjoint(formula.walk())
            terms = [term for whole in inside for term in whole.walk() if term.parts]
            is_mostly_new = 2 * sum(term in alignment.lacking for term in terms) >= len(terms)
            if is_mostly_new and (is_new_test or sets & fewer.keys()):
                yield node


def _with_temporaries(spelling: Spelling, branch: n.Node) -> Spelling:
    """A variable that only the branch uses keeps the original's name."""
    inside = Counter(node.name for node in walk(branch) if isinstance(node, n.Name))
    outside = (
        Counter(x.name for x in spelling.nodes if isinstance(x, n.Name | n.Parameter)) - inside
    )
    own = {name for node in walk(branch) for name in assigned_by(node)} - outside.keys()
    return replace(spelling, names={**dict(zip(own, own, strict=True)), **spelling.names})


def _places(
    alignment: Alignment, text: str, is_clause: bool
) -> Iterator[tuple[int, ast.stmt, str]]:
    """Yield a line to follow, a statement to line up with, and the text."""
    for node in alignment.sites.nodes:
        if isinstance(node, ast.stmt) and node.col_offset:
            if is_clause and isinstance(node, ast.If):
                yield node.body[-1].end_lineno or 0, node, f"el{text}"
            yield node.lineno - 1, node, text
            if not isinstance(node, ast.Return):
                yield node.end_lineno or 0, node, text


def _inserting(source: Parsed, line: int, beside: ast.stmt, text: str) -> Change:
    line_break = source.line_break(beside)
    margin = line_break.lstrip("\r\n")
    text = text.replace("    ", "\t") if "\t" in margin else text
    lines = f"{indent(text, margin)}\n".replace("\n", line_break.removesuffix(margin))
    return Change(source.line_starts[line], source.line_starts[line], lines)
