"""Finds the terms that only one side has, and which of them stand in each other's place."""

import ast
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import product
from typing import Any

from pyport.parity.explain.original.naming import spelling_for
from pyport.parity.explain.original.spelling import UNKNOWN
from pyport.parity.explain.original.terms import ANY_NAME, Term, port_formulas, term_of
from pyport.parity.explain.rewriting.names import CATALOGUE_NAMES
from pyport.parity.explain.rewriting.sites import Sites
from pyport.parity.octave.program import Program
from pyport.parity.port.keywords import plain_name

_MOST_FUNCTIONS = 8
_LEAST_LIKENESS = 0.4
_MATCHES_A_TERM = 2


class Alignment:
    """One piece of the port, beside its namesake in the original, or else beside all of that."""

    def __init__(self, program: Program, sites: Sites) -> None:
        self.sites = sites
        functions = [f for source in program.sources.values() for f in source.functions]
        own = {plain_name(getattr(function, "name", "")) for function in sites.functions}
        functions = [f for f in functions if plain_name(f.name) in own] or functions
        self.spellings = [spelling_for(function, sites) for function in functions[:_MOST_FUNCTIONS]]
        self._shared = {name for spelling in self.spellings for name in spelling.names.values()}
        self.formulas = [found for s in self.spellings for found in s.formulas(self._shared)]
        self.original = [term for _, formula in self.formulas for term in formula.walk()]
        self.port = [term for root in port_formulas(sites, self._shared) for term in root.walk()]
        self.lacking = _surplus(self.original, self.port)

    @cached_property
    def matches(self) -> list[tuple[Term, Term]]:
        """Terms that only the port has, with the likeliest that it lacks. The closest are first."""
        pairs = product(_surplus(self.port, self.original), self.lacking)
        scored = [(_likeness(*pair), *pair) for pair in pairs if _kind(pair[0]) == _kind(pair[1])]
        found, uses = [], Counter[Term]()
        for score, term, other in sorted(scored, key=lambda item: -item[0]):
            if score >= _LEAST_LIKENESS and uses[term] < _MATCHES_A_TERM:
                uses[term] += 1
                found.append((term, other))
        return found

    def in_port_words(
        self, node: ast.AST, replaced: Term | None = None
    ) -> tuple[str, frozenset[str]] | None:
        """Write spelled code with the port's own terms, and name the imports that it needs."""
        numpy, is_missing = self.sites.names.spell("np")
        own = {t.key: t.node for t in self.port if t.parts and ANY_NAME not in t.key}
        own |= {t.key: t.node for t in replaced.walk()} if replaced else {}

        def worded(part: Any) -> Any:
            if isinstance(part, list):
                return [worded(item) for item in part]
            if isinstance(part, ast.Name) and part.id == "np":
                return ast.Name(numpy)
            if isinstance(part, ast.BoolOp) and {*map(type, part.values)} == {ast.Compare}:
                # unparse would put brackets round the third comparison.
                return ast.BoolOp(part.op, [ast.Name(ast.unparse(worded(v))) for v in part.values])
            key = isinstance(part, ast.expr) and term_of(part, CATALOGUE_NAMES, self._shared).key
            if key and (same := own.get(key)):
                return same
            if isinstance(part, ast.AST):
                return type(part)(**{name: worded(item) for name, item in ast.iter_fields(part)})
            return part

        text = ast.unparse(ast.fix_missing_locations(worded(node)))
        needs = frozenset(["np"] if is_missing and "np." in text else [])
        return None if UNKNOWN in text else (text, needs)


def _surplus(terms: list[Term], others: Iterable[Term]) -> list[Term]:
    more = Counter(term.key for term in terms) - Counter(term.key for term in others)
    return [term for term in terms if term.parts and term.key in more]


def _kind(term: Term) -> str:
    return term.label if term.is_statement else ""


def _likeness(term: Term, other: Term) -> float:
    """A value that lacks a term matches its original, however large that term is."""
    is_same_place = term.is_statement and term.parts[0].key in (other.parts[0].key, ANY_NAME)
    is_part = is_same_place and term.parts[-1].key in (p.key for p in other.parts[-1].parts)
    return max(term.likeness(other), _LEAST_LIKENESS * is_part)
