"""What the reference's code spells out about an argument: its fields, values, length or class."""

import re

from pyport.mfile import nodes as n
from pyport.mfile import unparse
from pyport.mfile.names import dotted_name
from pyport.parity.infer.reading import Function, bare, called

_INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]


def fields(name: str, function: Function) -> list[str]:
    """The fields that the code reads from a struct."""
    first_uses: dict[str, n.Node] = {}
    for inner in function.names:
        if inner.startswith(f"{name}."):
            first_uses.setdefault(inner[len(name) + 1 :].partition(".")[0], function.uses(inner)[0])
    has_defaults = "isfield" in function.names
    return [f for f, use in first_uses.items() if has_defaults or not _is_target(use, function)]


def _is_target(use: n.Node, function: Function) -> bool:
    outer = function.parent(use)
    return isinstance(outer, n.Assign) and outer.op == "=" and outer.value is not use


def choices(name: str, function: Function) -> list[str]:
    """The literals that the code compares a name with, in `switch` or `strcmp`, as specs."""
    tests: list[n.Expression] = []
    for use in function.uses(name):
        outer = function.parent(use)
        while outer and (isinstance(outer, n.Parens) or called(outer) in ("lower", "upper")):
            outer = function.parent(outer)
        if isinstance(outer, n.Switch):
            tests += [clause.test for clause in outer.clauses if clause.test]
        elif isinstance(outer, n.Index) and called(outer) in ("strcmp", "strcmpi"):
            tests += [arg for arg in outer.args if isinstance(arg, n.String)]
    items = [x for t in tests for row in (t.rows if isinstance(t, n.Cell) else [[t]]) for x in row]
    texts = (f'"{x.value}"' if isinstance(x, n.String) else unparse(x) for x in items)
    return [text for text in dict.fromkeys(texts) if re.fullmatch(r'"[\w .+-]*"|-?\d+', text)]


def unrolled_length(name: str, function: Function) -> str:
    """The sum of the sizes of the matrices that a vector is reshaped into, as a spec has it."""
    products = []
    for callee, args in function.calls:
        if callee == "reshape" and args and name in (called(args[0]), dotted_name(args[0])):
            sizes = [unparse(bare(size)).replace(" ", "") for size in args[1:]]
            if len(sizes) < 2 or not all(re.fullmatch(r"\w+(?:[-+*]\w+)?", s) for s in sizes):
                return ""
            products.append("*".join(s if re.fullmatch(r"\w+", s) else f"({s})" for s in sizes))
    return "+".join(products)


def integer_class(name: str, function: Function) -> str | None:
    """The integer class to which an argument is first of all converted: `img = uint8(img)`."""
    for node in function.nodes:
        if isinstance(node, n.Argument) and node.name == name and node.class_name in _INTEGERS:
            return node.class_name
    match function.parent(function.uses(name)[0]) if function.uses(name) else None:
        case n.Assign([target], n.Index(n.Name(kind), [given])) if given == target:
            return kind if kind in _INTEGERS else None
    return None


def class_beside(name: str, function: Function) -> str | None:
    """The integer class of an argument to which this one is added, or from which it is taken."""
    sums = (s for s in map(function.parent, function.uses(name)) if isinstance(s, n.Binary))
    others = (dotted_name(s.left) for s in sums if s.op in "+-")
    return next(filter(None, (integer_class(other, function) for other in others)), None)
