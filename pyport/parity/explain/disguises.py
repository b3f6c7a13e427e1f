"""Recognises drafts that could agree with Octave without saying what the original says."""

import ast

from pyport.parity.explain.rewriting.file import Draft

# The operands, on the left and on the right, with which an operator does nothing or erases all.
_NEUTRAL: dict[type, tuple[tuple[str, ...], tuple[str, ...]]] = {
    ast.Add: (("0",), ("0",)),
    ast.Sub: ((), ("0",)),
    ast.Mult: (("0", "1"), ("0", "1")),
    ast.Div: (("0",), ("1",)),
    ast.Pow: (("1",), ("0", "1")),
}
_REPEATING = ast.Add | ast.Mult | ast.MatMult | ast.Pow  # `x * x` is no trick


def is_disguised(draft: Draft) -> bool:
    """Say whether the edits bring in what does nothing or cancels out, as `* 1` or `x - x` do."""
    return any(_idle_parts(text) > _idle_parts(piece.text) for piece, text in draft.key)


def _idle_parts(text: str) -> int:
    count = 0
    for node in ast.walk(ast.parse(text)):
        match node:
            case ast.Assign(targets=[left], value=right) | ast.BoolOp(values=[left, right]):
                count += ast.unparse(left) == ast.unparse(right)
            case (
                ast.BinOp(left=left, op=operator, right=right)
                | ast.AugAssign(target=left, op=operator, value=right)
                | ast.Compare(left=left, ops=[operator], comparators=[right])
            ):
                a, b = ast.unparse(left), ast.unparse(right)
                on_left, on_right = _NEUTRAL.get(type(operator), ((), ()))
                count += a == b and not isinstance(operator, _REPEATING)
                count += isinstance(operator, ast.Add) and (a == f"-{b}" or b == f"-{a}")
                count += a.removesuffix(".0") in on_left or b.removesuffix(".0") in on_right
    return count
