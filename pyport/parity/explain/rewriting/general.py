"""Small edits that belong to no pitfall: the slips that anyone makes while retyping a formula."""

import ast
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise, permutations

from pyport.parity.explain.rewriting.edits import Edit, applying
from pyport.parity.explain.rewriting.filling import replacing, whole_number
from pyport.parity.explain.rewriting.removals import removals
from pyport.parity.explain.rewriting.sites import Sites
from pyport.parity.explain.rewriting.text import Change
from pyport.parity.pitfalls.rewrites import Index, Option, Result, Rewrite, Rule

Finder = Callable[[Sites], Iterator[Edit]]

_CONFUSED_OPERATORS = ("+ -", "* /", "* @", "/ //", "< <= > >=", "== !=", "& |", "and or")
_CHAINS = ("A {} B < C", "A {} B <= C", "A < B {} C", "A <= B {} C")
_CONFUSED_FUNCTIONS = (
    "floor ceil round trunc",
    "log log2 log10",
    "max min",
    "maximum minimum",
    "argmax argmin",
    "sum mean",
    "sum cumsum",
    "mean median",
    "std var",
    "any all",
    "sin cos",
    "triu tril",
    "fliplr flipud",
    "zeros ones",
    "empty zeros",
    "hstack vstack",
    "real abs",
    "sort argsort",
    "isnan isinf",
    "linalg.inv linalg.pinv",
    "fft.fft fft.ifft",
    "fft.fft fft.rfft",
    "fft.fft fft.fft2",
    "hamming hanning",
    "quantile percentile",
    "allclose array_equal",
    "diff gradient",
    "dot outer multiply",
    "mean nanmean",
    "sum nansum",
)
_CONFUSED_VALUES = ('"full" "same" "valid"', '"left" "right"', '"C" "F"', '"ij" "xy"', "True False")


def _swaps(groups: tuple[str, ...], form: str) -> Iterator[Rewrite]:
    for group in groups:
        for old, new in permutations(group.split(), 2):
            yield Rewrite(form.format(old), form.format(new))


_NEAR: tuple[Rule, ...] = (
    *_swaps(_CONFUSED_OPERATORS, "A {} B"),
    *_swaps(_CONFUSED_FUNCTIONS, "np.{}(...)"),
    *_swaps(_CONFUSED_VALUES, "{}"),
    *(rule for form in _CHAINS for rule in _swaps(("< <=",), form)),
    *_swaps(("+= -=", "*= /=", "= +="), "A {} B"),
    Option("np.sum np.mean np.max np.min np.std np.var np.median np.prod np.cumsum", "axis", "1"),
    Option("np.argmax np.argmin np.any np.all np.roll np.flip np.linalg.norm", "axis", "1"),
    Option("np.concatenate np.append np.stack np.repeat np.insert", "axis", "1"),
    Option("np.repeat np.insert np.take", "axis", "0"),
    Option("np.triu np.tril np.diag", "k", "1"),
    Option("np.triu np.tril np.diag np.rot90", "k", "-1"),
    Option("np.bincount", "minlength", "N"),
    Rewrite("F(..., endpoint=False)", "F(..., endpoint=True)"),
    Rewrite("X[::-1]", "X"),
    *(Rewrite(f"A {sign} B", f"B {sign} A") for sign in "-/@"),
    Rewrite("A / B * C", "A / (B * C)"),
    Rewrite("A / (B * C)", "A / B * C"),
    Rewrite("A - B + C", "A - (B + C)"),
    Rewrite("A - B - C", "A - (B - C)"),
    Rewrite("A + B / C", "(A + B) / C"),
    Rewrite("A - B / C", "(A - B) / C"),
    Rewrite("A / B - C", "A / (B - C)"),
    Rewrite("A / B + C", "A / (B + C)"),
    Rewrite("A * B - C", "A * (B - C)"),
    Rewrite("A * B + C", "A * (B + C)"),
    Rewrite("-A**B", "(-A)**B"),
    Rewrite("A**B / C", "A ** (B / C)"),
    Rewrite("np.sum(X, ...) ** 2", "np.sum(X**2, ...)"),
    Rewrite("int(X)", "int(np.ceil(X))"),
    Rewrite("A // B", "-(-A // B)"),
    Rewrite("sorted(X)", "np.sort(X)"),
    Rewrite(("np.where(X > 0, 1, -1)", "np.where(X >= 0, 1, -1)", "X / np.abs(X)"), "np.sign(X)"),
    Rewrite(("np.allclose(A, B)", "np.all(A == B)"), "np.array_equal(A, B)"),
    Rewrite("np.isclose(A, B)", "A == B"),
    Rewrite("F(..., axis=K)", "F(...)"),
    Rewrite("F(..., keepdims=True)", "F(...)"),
    Rewrite("F(..., dtype=T)", "F(...)"),
    Rewrite("X[I]", "X[:, I]"),
    Rewrite("X[:, I]", "X[I, :]"),
    Rewrite("X[I, :]", "X[:, I]"),
    Rewrite("X[I, J]", "X[J, I]"),
    Rewrite("len(X)", "X.shape[1]"),
    Rewrite("X.size", "len(X)"),
    Index(":", "1:"),
    Index(":", ":-1"),
    Index("A:", ":"),
    Index("A:B", "A + 1:B + 1"),
    Index("A:B", "A - 1:B - 1"),
    Index("::S", "1::S"),
    Result("X", "X.T"),
    Result("X", "X[::-1]"),
    Result("X", "np.diag(X)"),
)
_ANYWHERE: tuple[Rule, ...] = tuple(
    Rewrite("X", right)
    for right in (
        *("X + 1", "X - 1", "X.T", "X.copy()", "-X", "X.ravel()", "X.astype(float)", "X.conj()"),
        *("X.real", "np.abs(X)", "X[::-1]", "X[1:]", "X[:-1]", "X[0]", "X / 2", "2 * X", "X**2"),
        *(
            "np.sqrt(X)",
            "int(X)",
            "X.astype(int)",
            "X[None, :]",
            "X.lower()",
            "X.upper()",
            "X.strip()",
        ),
    )
)


def general_edits(rules: Sequence[Rule] = ()) -> Iterator[Finder]:
    """Yield a finder for each kind of edit, the likelier first."""
    yield partial(removals, conversions=True)
    yield _nudged_numbers
    yield from (partial(applying, rule) for rule in _NEAR)
    yield _swapped_neighbours
    yield from (partial(applying, rule) for rule in (*_ANYWHERE, *rules))
    yield _other_variables


def _nudged_numbers(sites: Sites) -> Iterator[Edit]:
    for node in sites.by_kind[ast.Constant] + sites.by_kind[ast.UnaryOp]:
        number = whole_number(node)
        if number is not None and whole_number(sites.source.parents[node]) is None:
            for other in (number - 1, number + 1, -number):
                yield Edit((replacing(sites.source, node, str(other)),))


def _swapped_neighbours(sites: Sites) -> Iterator[Edit]:
    """Swap two arguments, two items or two one-line statements."""
    source = sites.source
    for node in (*sites.nodes, *sites.functions):
        for field in ("args", "elts", "body"):
            parts = getattr(node, field, None)
            for a, b in pairwise(parts if isinstance(parts, list) else ()):
                texts = source.text_of(a), source.text_of(b)
                if a in sites.nodes and b in sites.nodes and "\n" not in "".join(texts):
                    yield Edit(
                        (Change(*source.span(a), texts[1]), Change(*source.span(b), texts[0]))
                    )


def _other_variables(sites: Sites) -> Iterator[Edit]:
    for node in sites.values:
        if isinstance(node, ast.Name) and node.id in (others := sites.variables_at(node)):
            for other in others:
                yield Edit((Change(*sites.source.span(node), other),))
