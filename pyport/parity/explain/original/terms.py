"""Python code reduced to what it computes, so that two ways of writing it can be compared."""

import ast
from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property

from pyport.parity.explain.rewriting.names import Names
from pyport.parity.explain.rewriting.sites import Sites

ANY_NAME = "?"

_ALIKE = {"dot": "Mult", "BitAnd": "And", "BitOr": "Or", "Invert": "Not", "size": "len"}
_ALIKE |= {"maximum": "max", "fmax": "max", "minimum": "min", "fmin": "min", "Tuple": "List"}
_MIRRORED = {"Lt": "Gt", "LtE": "GtE", "Gt": "Lt", "GtE": "LtE", "Eq": "Eq", "NotEq": "NotEq"}
_CONVERSIONS = ("array", "asarray", "float")


@dataclass(frozen=True, eq=False)
class Term:
    """An operation on its parts. `node` is None for one that is implied, as the sum in `x += y`."""

    label: str
    parts: tuple["Term", ...]
    node: ast.AST | None

    @cached_property
    def key(self) -> str:
        """The same for terms that compute the same."""
        inner = ", ".join(part.key for part in self.parts)
        return f"{self.label}({inner})" if inner else self.label

    @property
    def is_comparison(self) -> bool:
        return self.label in _MIRRORED

    @property
    def is_statement(self) -> bool:
        """An assignment or a condition. Its last part is its value."""
        return self.label in ("=", "if")

    def walk(self) -> Iterator["Term"]:
        """The parts come before the whole."""
        for part in self.parts:
            yield from part.walk()
        yield self

    def likeness(self, other: "Term") -> float:
        """From 0 to 1: the share of their operations and parts that both have."""
        mine, theirs = self._features, other._features
        return 2 * (mine & theirs).total() / (mine.total() + theirs.total())

    @cached_property
    def _features(self) -> Counter[str]:
        inner = (term.key for term in self.walk() if term.parts and term is not self)
        return Counter([*(term.label for term in self.walk()), *inner])


def port_formulas(sites: Sites, shared: Set[str]) -> Iterator[Term]:
    results = set(sites.results())
    for node in sites.nodes:
        parent = sites.source.parents[node]
        is_test = isinstance(parent, ast.If | ast.While) and parent.test is node
        is_other = isinstance(node, ast.expr) and isinstance(parent, ast.Expr | ast.For)
        is_assignment = isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign)
        is_inner = isinstance(parent, ast.Lambda) and parent not in sites.functions[:1]
        if is_test or is_other or is_assignment or (node in results and not is_inner):
            yield formula_of(node, sites.names, shared, is_test=is_test)


def formula_of(node: ast.AST, names: Names, shared: Set[str], *, is_test: bool) -> Term:
    """A test or an assignment. Any other value counts as assigned, as one that is returned is."""
    term = term_of(node, names, shared)
    if is_test:
        return Term("if", (term,), None)
    return term if term.is_statement else Term("=", (Term(ANY_NAME, (), None), term), None)


def term_of(node: ast.AST, names: Names, shared: Set[str]) -> Term:
    """Variables that are not `shared` by both sides all count as the same one."""

    def term(label: str, *parts: ast.AST) -> Term:
        inner = tuple(term_of(part, names, shared) for part in parts)
        return Term(_ALIKE.get(label, label), inner, node)

    if call := names.call(node):
        label = (call.name or ast.unparse(getattr(node, "func", node))).rpartition(".")[2]
        if label in _CONVERSIONS and call.arguments:
            return term_of(call.arguments[0], names, shared)
        return term(label, *call.arguments)
    match node:
        case ast.Constant(value):
            return term(repr(value).removesuffix(".0"))
        case ast.Name() | ast.Attribute() if full := names.resolve(node):
            return term(full.rpartition(".")[2])
        case ast.Name(name):
            return Term(name if name in shared else ANY_NAME, (), node)
        case ast.Attribute(value, attribute):
            return term(attribute, value)
        case ast.Assign([*_, target], value) | ast.AnnAssign(target, _, ast.expr() as value):
            return term("=", target, value)
        case ast.AugAssign(target, op, value):
            parts = term("=", target, value).parts
            return Term("=", (parts[0], Term(type(op).__name__, parts, None)), node)
        case ast.BinOp(left, ast.FloorDiv(), right):
            return Term("floor", (Term("Div", term("", left, right).parts, None),), node)
        case ast.Compare(first, signs, others):
            parts = term("", first, *others).parts
            whole = node if len(signs) == 1 else None
            links = [_comparison(s, parts[i], parts[i + 1], whole) for i, s in enumerate(signs)]
            return links[0] if whole else Term("And", tuple(links), node)
    inside = (child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr))
    return term(type(getattr(node, "op", node)).__name__, *inside)


def _comparison(sign: ast.cmpop, left: Term, right: Term, node: ast.AST | None) -> Term:
    """`0 < x` is `x > 0`, and `a > b` is `b < a`."""
    label = type(sign).__name__
    is_number = [isinstance(side.node, ast.Constant) for side in (left, right)]
    if is_number[0] or (label.startswith("Gt") and not is_number[1]):
        return Term(_MIRRORED.get(label, label), (right, left), node)
    return Term(label, (left, right), node)
