"""Arithmetic on named dimensions, such as `k * (n + 1)`."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from pyport.parity.errors import SpecError

Sizes: TypeAlias = Mapping[str, int]

_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "min": min,
    "max": max,
}


@dataclass(frozen=True)
class Operation:
    operator: str
    left: "Expression"
    right: "Expression"


# A number, the name of a dimension, or an operation on two expressions.
Expression: TypeAlias = int | float | str | Operation


class NoSuchValues(SpecError):
    """These sizes leave a spec empty, as `int in 2..n` is when n is 1. Other sizes may do."""


def evaluate(expression: Expression, sizes: Sizes) -> Any:
    if isinstance(expression, str):
        return sizes[expression]
    if not isinstance(expression, Operation):
        return expression
    left, right = evaluate(expression.left, sizes), evaluate(expression.right, sizes)
    try:
        return _OPERATORS[expression.operator](left, right)
    except ArithmeticError as error:
        raise NoSuchValues(f"a size cannot be computed: {error}") from None


def evaluate_shape(shape: tuple[Expression, ...], sizes: Sizes) -> tuple[int, ...]:
    lengths = tuple(evaluate(length, sizes) for length in shape)
    if not all(isinstance(length, int) and length >= 0 for length in lengths):
        raise NoSuchValues(f"the shape {list(lengths)} is not made of whole numbers from 0 up")
    return lengths


def names_in(*expressions: Expression | None) -> list[str]:
    names = []
    for expression in expressions:
        if isinstance(expression, str):
            names.append(expression)
        elif isinstance(expression, Operation):
            names += names_in(expression.left, expression.right)
    return names
