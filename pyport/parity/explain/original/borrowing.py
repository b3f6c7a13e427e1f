"""Edits that make a term of the port what it is at the matching place in the original."""

import ast
import difflib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from pyport.parity.explain.original.alignment import Alignment
from pyport.parity.explain.original.terms import Term
from pyport.parity.explain.rewriting.edits import Edit
from pyport.parity.explain.rewriting.filling import replacing
from pyport.parity.explain.rewriting.sites import Sites

_MOST_NUMBERS = 100
# How alike two numbers must be written for one to pass as a mistyping of the other.
_ALIKE = 0.7


def matching_limits(alignment: Alignment) -> Iterator[Edit]:
    """Mend comparisons and named numbers, the closest matches first."""
    for term, other in alignment.matches:
        is_number = term.label == "=" and isinstance(term.parts[1].node, ast.Constant)
        if term.is_comparison or (is_number and not term.parts[0].parts):
            yield from _edits(alignment, term, other)


def matching_terms(alignment: Alignment) -> Iterator[Edit]:
    """Mend any term. The smallest edits come first, as they keep most of the port."""
    edits = (edit for match in alignment.matches for edit in _edits(alignment, *match))
    return iter(sorted(edits, key=lambda edit: sum(c.end - c.start for c in edit.changes)))


def lacking_numbers(numbers: Sequence[float], sites: Sites) -> Iterator[Edit]:
    """Where no place matches, try the numbers that only the original has for the port's own."""
    constants = (node for node in sites.nodes if isinstance(node, ast.Constant))
    own = {
        n: n.value for n in constants if isinstance(n.value, int | float) and n.value is not True
    }
    lacking = Counter(numbers) - Counter(own.values())
    surplus = Counter(own.values()) - Counter(numbers)
    tries = []
    for node, number in product((node for node in own if own[node] in surplus), lacking):
        old, new = (repr(value).removesuffix(".0") for value in (own[node], number))
        likeness = difflib.SequenceMatcher(None, old, new).ratio()
        # Any number that is large or small enough would do as a limit, so that proves nothing.
        if likeness >= _ALIKE or not isinstance(sites.source.parents[node], ast.Compare):
            tries.append((-likeness, -len(old + new), replacing(sites.source, node, new)))
    return (Edit((change,)) for _, _, change in sorted(tries)[:_MOST_NUMBERS])


def _edits(alignment: Alignment, term: Term, other: Term) -> Iterator[Edit]:
    """Replace each smallest part that differs, then all of them at once, then the whole."""
    smallest = list(_differences(term, other))
    whole = (term.parts[-1], other.parts[-1]) if term.is_statement else (term, other)
    choices = *([pair] for pair in smallest), smallest, [whole]
    return filter(None, (_edit(alignment, pairs) for pairs in choices))


def _differences(term: Term, other: Term) -> Iterator[tuple[Term, Term]]:
    if term.key == other.key:
        return
    # A port may test the opposite, to leave early; its limit can be mended all the same.
    is_other_limit = term.is_comparison and other.is_comparison
    is_other_limit = is_other_limit and term.parts[1].key != other.parts[1].key
    if is_other_limit or (term.label == other.label and len(term.parts) == len(other.parts)):
        for pair in zip(term.parts, other.parts, strict=True):
            yield from _differences(*pair)
    else:
        yield term, other


def _edit(alignment: Alignment, pairs: list[tuple[Term, Term]]) -> Edit | None:
    changes, needs = [], frozenset[str]()
    for term, other in pairs:
        is_value = term.node in alignment.sites.nodes and isinstance(term.node, ast.expr)
        if not (term.node and other.node and is_value):
            return None
        # The middle of `a < x < b` is in two comparisons, and the match is about one.
        if term.node in getattr(alignment.sites.source.parents[term.node], "comparators", [])[:-1]:
            return None
        if (worded := alignment.in_port_words(other.node, term)) is None:
            return None
        if (term.parts or other.parts) and _bypasses(alignment.sites, term.node, worded[0]):
            return None
        changes.append(replacing(alignment.sites.source, term.node, worded[0]))
        needs |= worded[1]
    edit = Edit(tuple(changes), needs)
    return edit if changes and edit.keeps_comments(alignment.sites.source.text) else None


def _bypasses(sites: Sites, node: ast.AST, text: str) -> bool:
    """Would a variable or helper be left unused? Then the mistake is in that."""
    inside = set(ast.walk(node))
    names = [name for name in sites.nodes if isinstance(name, ast.Name)]
    assigned = {*sites.assigned, *sites.names.functions}
    read = {name.id for name in names if isinstance(name.ctx, ast.Load) and name not in inside}
    dropped = {name.id for name in names if name in inside} - set(re.findall(r"\w+", text))
    return bool(dropped & assigned - read)
