"""Finds the terms that only one side has, and which of them stand in each other's place."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from itertools import islice, product
from typing import Any

from pyport.mfile import nodes as n
from pyport.mfile.names import own_nodes, variables
from pyport.parity.explain.original.spelling import UNKNOWN, Spelling
from pyport.parity.explain.original.terms import ANY_NAME, Term, formula_of, term_of
from pyport.parity.explain.rewriting.names import CATALOGUE_NAMES
from pyport.parity.explain.rewriting.sites import Sites
from pyport.parity.octave.program import Program
from pyport.parity.port.keywords import plain_name
from pyport.parity.tracing.names import counterparts

_MOST_FORMULAS = 300
_LEAST_LIKENESS = 0.4
_MATCHES_A_TERM = 2


class Alignment:
    """One piece of the port, beside its namesake in the original, or else beside all of that."""

    def __init__(self, program: Program, sites: Sites) -> None:
        self.sites = sites
        functions = [f for source in program.sources.values() for f in source.functions]
        own = {plain_name(getattr(function, "name", "")) for function in sites.functions}
        functions = [f for f in functions if plain_name(f.name) in own] or functions
        self.spellings = [_spelling(function, sites) for function in functions]
        self._shared = {name for spelling in self.spellings for name in spelling.names.values()}
        # Each assignment and condition of the original, with its node there.
        self.formulas = list(islice(self._formulas(), _MOST_FORMULAS))
        self.original = [term for _, formula in self.formulas for term in formula.walk()]
        self.port = [term for root in _formulas_of(sites, self._shared) for term in root.walk()]
        self.lacking = _surplus(self.original, self.port)

    @cached_property
    def matches(self) -> list[tuple[Term, Term]]:
        """Terms that only the port has, with the likeliest that it lacks. The closest are first."""
        pairs = product(_surplus(self.port, self.original), self.lacking)
        scored = [(_likeness(*pair), *pair) for pair in pairs if _kind(pair[0]) == _kind(pair[1])]
        found, uses, best = [], Counter[Term](), dict[Term, float]()
        for score, term, other in sorted(scored, key=lambda item: -item[0]):
            # A statement goes only where it fits best, or the port would come to have it twice.
            is_taken = other.is_statement and score < best.setdefault(other, score)
            if score >= _LEAST_LIKENESS and uses[term] < _MATCHES_A_TERM and not is_taken:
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
            if isinstance(part, ast.BoolOp) and all(
                isinstance(v, ast.Compare) for v in part.values
            ):
                # unparse would put brackets round the third comparison.
                return ast.BoolOp(part.op, [ast.Name(ast.unparse(worded(v))) for v in part.values])
            if isinstance(part, ast.expr) and (same := own.get(self._term(part).key)):
                return same
            if isinstance(part, ast.AST):
                return type(part)(**{name: worded(item) for name, item in ast.iter_fields(part)})
            return part

        text = ast.unparse(ast.fix_missing_locations(worded(node)))
        needs = frozenset(["np"] if is_missing and "np." in text else [])
        return None if UNKNOWN in text else (text, needs)

    def _term(self, node: ast.AST) -> Term:
        return term_of(node, CATALOGUE_NAMES, self._shared)

    def _formulas(self) -> Iterator[tuple[n.Node, Term]]:
        for spelling in self.spellings:
            for node in own_nodes(spelling.function):
                test = getattr(node, "test", None)
                if test or isinstance(node, n.Evaluate):
                    text = spelling.expression(test) if test else spelling.statement(node)
                    if tree := parsed(text):
                        root = tree.value if isinstance(tree, ast.Expr) else tree
                        yield (
                            node,
                            formula_of(root, CATALOGUE_NAMES, self._shared, is_test=bool(test)),
                        )


def parsed(text: str) -> ast.stmt | None:
    try:
        return ast.parse(text).body[0]
    except (SyntaxError, RecursionError, MemoryError):  # such as too many brackets
        return None


def _spelling(function: n.Function, sites: Sites) -> Spelling:
    """Names are matched as in a trace, and inputs that remain by their place."""
    inputs = [a.arg for own in sites.functions[:1] for a in own.args.args if a.arg != "self"]
    port = {*inputs, *(node.id for node in sites.nodes if isinstance(node, ast.Name))}
    local = variables(function)
    original = local | {node.name for node in own_nodes(function) if isinstance(node, n.Name)}
    names = {theirs: own for own, theirs in counterparts(port, original).items()}
    for theirs, own in zip(function.inputs, inputs, strict=False):
        if own not in names.values():
            names.setdefault(theirs.name, own)
    return Spelling(function, local, names)


def _formulas_of(sites: Sites, shared: Set[str]) -> Iterator[Term]:
    results = set(sites.results())
    for node in sites.nodes:
        parent = sites.source.parents[node]
        is_test = isinstance(parent, ast.If | ast.While) and parent.test is node
        is_other = isinstance(node, ast.expr) and isinstance(parent, ast.Expr | ast.For)
        is_assignment = isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign)
        is_inner = isinstance(parent, ast.Lambda) and parent not in sites.functions[:1]
        if is_test or is_other or is_assignment or (node in results and not is_inner):
            yield formula_of(node, sites.names, shared, is_test=is_test)


def _surplus(terms: list[Term], others: Iterable[Term]) -> list[Term]:
    more = Counter(term.key for term in terms) - Counter(term.key for term in others)
    return [term for term in terms if term.parts and term.key in more]


def _kind(term: Term) -> str:
    return term.label if term.is_statement else ""


def _likeness(term: Term, other: Term) -> float:
    """Two assignments to one variable match, however unlike their values are."""
    is_same_target = term.label == "=" and term.parts[0].key == other.parts[0].key != ANY_NAME
    return max(term.likeness(other), _LEAST_LIKENESS * is_same_target)
