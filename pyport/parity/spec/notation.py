"""Parse the notation for argument specs, such as `float[m,n] in 0..1 with nan`."""

import ast
import functools
import math
import re
import warnings
from dataclasses import replace
from itertools import accumulate
from typing import Any

import numpy as np
from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from pyport.parity.errors import SpecError
from pyport.parity.spec.arguments import (
    DTYPES,
    Block,
    Cells,
    Numbers,
    OneOf,
    Repeated,
    Shape,
    Spec,
    Struct,
    Text,
    is_row,
)
from pyport.parity.spec.sizes import Expression, Operation, evaluate, evaluate_shape, names_in
from pyport.parity.spec.structure import HOLLOW, NORMALISED, STRUCTURES, is_structured
from pyport.parity.values import MAX_NESTING

MAX_SPEC_LENGTH = 20_000
_MAX_OPERATORS = 200
_MAX_LETTERS = 1000
_EXAMPLES = "float[m,n], int in 1..20, index(n)[m], size(n), str, struct(w: float[n])"
_GRAMMAR = r"""
?spec: NAME [shape] modifier*                      -> plain
     | "index" "(" sum ")" [shape] modifier*       -> index
     | "size" "(" sum ")"                          -> size
     | "const" "(" literal ")"                     -> one_of
     | "oneof" "(" literal ("," literal)* ")"      -> one_of
     | "struct" "(" (field ("," field)*)? ")" [shape] -> struct
     | "cell" "(" (spec ("," spec)*)? ")" [shape]  -> cell
field: NAME ":" spec
shape: "[" length ("," length)* "]"
?length: sum | span
span: sum ".." sum
?modifier: "in" span | "of" STRING -> alphabet | "with" NAME -> trait | "and" NAME -> trait
         | NAME -> trait | PHRASE -> trait
         | ("with" | "and") "(" subscript ("," subscript)? ")" (NAME | PHRASE | values) -> block
subscript: ":" | sum (":" sum)?
values: "=" (value | "[" value ("," value)* "]")
?value: NUMBER -> number | "-" NUMBER -> negative_literal
literal: "-" NUMBER -> negative_literal | NUMBER | STRING | NAME | "[" "]" -> empty
?sum: product | sum PLUS product -> operation | sum MINUS product -> operation
?product: atom | product TIMES atom -> operation
?atom: NUMBER -> number | NAME -> name | "(" sum ")" | MINUS atom -> negative
     | NAME "(" sum "," sum ")" -> call
PLUS: "+"
MINUS: "-"
TIMES: "*" | "//"
PHRASE.2: /(zero\s+diagonal|unit\s+(length|rows|sum)|rigid\s+motion)\b/i
NAME: /[A-Za-z_][A-Za-z_0-9]*/
NUMBER: /([0-9]{1,30}(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]{1,3})?/
STRING: /"([^"\\\n]|\\.)*"|'([^'\\\n]|\\.)*'/
%ignore /\s+/
"""
_TRAITS = [
    *("nan", "inf", "ones", "zeros", "sorted", "distinct", "nonzero", "symmetric"),
    *("positive definite", "sparse", "binary", "whole", "scaled", *sorted(STRUCTURES)),
]
_WORDS = {"true": True, "false": False, "nan": math.nan, "inf": math.inf}


def parse_spec(text: str) -> Spec:
    bare = re.sub(r""""(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?""", "", text[:MAX_SPEC_LENGTH])
    depth = max(accumulate((c == "(") - (c == ")") for c in bare), default=0)
    operators = max(map(len, re.sub(r"[^-+*/:]", "", bare).split(":")))
    if len(text) > MAX_SPEC_LENGTH or depth > MAX_NESTING or operators > _MAX_OPERATORS:
        raise SpecError(
            f"a spec may have {MAX_SPEC_LENGTH:,} characters, {MAX_NESTING} levels of brackets "
            f"and {_MAX_OPERATORS} operators at most"
        )
    try:
        spec: Any = _parser().parse(text)
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        where = "it ends too early" if ended else f"unexpected {text[error.pos_in_stream :][:12]!r}"
        raise SpecError(f"bad spec {text!r}: {where}. Specs look like {_EXAMPLES}") from None
    except SpecError as error:
        raise SpecError(f"bad spec {text!r}: {error}") from None
    return spec  # type: ignore[no-any-return]


@functools.cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="spec", parser="lalr", transformer=_Build())


@v_args(inline=True)
class _Build(Transformer[Token, Any]):
    def plain(self, name: Token, shape: tuple[Any, ...] | None, *modifiers: Any) -> Spec:
        if name in ("str", "char"):
            return _text(name, shape or (), modifiers)
        if name not in DTYPES:
            types = ", ".join([*DTYPES, "str", "char"])
            raise SpecError(f"{str(name)!r} is not a type. The types are {types}")
        return _numbers(Numbers(str(name), _fixed(shape)), modifiers)

    def index(self, length: Expression, shape: tuple[Any, ...] | None, *modifiers: Any) -> Spec:
        return _numbers(Numbers("index", _fixed(shape), 0, Operation("-", length, 1)), modifiers)

    def size(self, length: Expression) -> Spec:
        return _numbers(Numbers("int", (), length, length), ())

    def one_of(self, *values: Any) -> Spec:
        return OneOf(values)

    def struct(self, *children: Any) -> Spec:
        *fields, shape = children
        if len(dict(fields)) < len(fields):
            raise SpecError("a field is named twice")
        return (
            Repeated(Struct(dict(fields)), _fixed(shape), True) if shape else Struct(dict(fields))
        )

    def cell(self, *children: Any) -> Spec:
        *items, shape = children
        if shape and len(items) != 1:
            raise SpecError("a cell array with a shape takes one spec, as in cell(str)[n]")
        return Repeated(items[0], _fixed(shape)) if shape else Cells(tuple(items))

    def field(self, name: Token, spec: Spec) -> tuple[str, Spec]:
        return str(name), spec

    def shape(self, *lengths: Any) -> tuple[Any, ...]:
        return lengths

    def span(self, low: Expression, high: Expression) -> slice:
        return slice(low, high)

    def alphabet(self, token: Token) -> list[str]:
        def spelled_out(ends: re.Match[str]) -> str:
            if not 0 <= ord(ends[2]) - ord(ends[1]) < _MAX_LETTERS:
                raise SpecError(f"{ends[0]} must run upwards, over {_MAX_LETTERS} letters at most")
            return "".join(map(chr, range(ord(ends[1]), ord(ends[2]) + 1)))

        return list(dict.fromkeys(re.sub(r"(\w)-(\w)", spelled_out, self.literal(token))))

    def trait(self, name: Token) -> str:
        trait = " ".join(name.lower().split())
        if trait not in (*_TRAITS, "positive", "definite"):
            known = ", ".join(["in", "of", *_TRAITS])
            raise SpecError(f"{str(name)!r} is not a modifier. The modifiers are {known}")
        return trait

    def block(self, *children: Any) -> Block:
        *subscripts, content = children
        if isinstance(content, tuple):
            return Block(tuple(subscripts), values=content)
        if (trait := self.trait(content)) not in STRUCTURES - {"rigid motion"}:
            raise SpecError(f"a block cannot be {trait}")
        return Block(tuple(subscripts), trait)

    def subscript(self, *ends: Expression) -> tuple[Expression, Expression] | None:
        return (ends[0], ends[-1]) if ends else None

    def values(self, *numbers: float) -> tuple[float, ...]:
        if not all(map(math.isfinite, numbers)):
            raise SpecError("a number in it is too large")
        return numbers

    def literal(self, token: Token) -> Any:
        try:
            with warnings.catch_warnings(action="ignore"):  # about a backslash that escapes nothing
                return _WORDS[token.lower()] if token.type == "NAME" else ast.literal_eval(token)
        except (KeyError, SyntaxError, ValueError):
            raise SpecError(f"{token} is not a number, quoted text, true, false or []") from None

    def negative_literal(self, token: Token) -> Any:
        return -self.literal(token)

    def empty(self) -> Any:
        return np.zeros((0, 0))

    number = literal

    def name(self, name: Token) -> Expression:
        if name.lower() in ("inf", "nan"):
            raise SpecError(f"a range is finite; add 'with {name.lower()}' to include {name}")
        return math.pi if name == "pi" else str(name)

    def operation(self, left: Expression, operator: Token, right: Expression) -> Expression:
        operation = Operation(str(operator), left, right)
        return operation if names_in(operation) else _constant(operation)

    def negative(self, minus: Token, operand: Expression) -> Expression:
        return self.operation(0, minus, operand)

    def call(self, function: Token, left: Expression, right: Expression) -> Expression:
        if function not in ("min", "max"):
            raise SpecError(f"a size can use min and max, but not {function}")
        return self.operation(left, function, right)


def _constant(operation: Operation) -> Expression:
    value: float = evaluate(operation, {})
    if not abs(value) <= 1e308:
        raise SpecError("a number in it is too large")
    return value


def _fixed(shape: tuple[Any, ...] | None) -> Shape:
    if any(isinstance(length, slice) for length in shape or ()):
        raise SpecError("name the dimension, as in float[n], and give its range with dims or --dim")
    if len(shape or ()) > 16:
        raise SpecError("an array may have 16 dimensions at most")
    evaluate_shape(tuple(length for length in shape or () if not names_in(length)), {})
    return shape or ()


def _text(name: str, shape: tuple[Any, ...], modifiers: tuple[Any, ...]) -> Text:
    if len(modifiers) > 1 or not all(
        isinstance(letters, list) and letters for letters in modifiers
    ):
        raise SpecError(f'{name} takes only an alphabet, as in str[1..5] of "a-z"')
    text = Text(alphabet="".join(modifiers[0]) if modifiers else None)
    if name == "char":
        if len(shape) != 2 or not (text.alphabet or "").isascii():
            raise SpecError("char is an ASCII matrix, as in char[m,n]; use str for one line")
        rows, length = _fixed(shape)
        return replace(text, shortest=length, longest=length, rows=rows)
    if len(shape) > 1:
        raise SpecError("str takes one length; use cell(str)[n] or char[m,n] for several")
    for length in shape:
        ends = (length.start, length.stop) if isinstance(length, slice) else (length, length)
        shortest, longest = _fixed(ends)
        text = replace(text, shortest=shortest, longest=longest)
    return text


def _numbers(spec: Numbers, modifiers: tuple[Any, ...]) -> Numbers:
    for modifier in modifiers:
        if isinstance(modifier, Block):
            spec = replace(spec, blocks=(*spec.blocks, modifier))
        elif isinstance(modifier, str):
            spec = replace(spec, traits=spec.traits | {modifier})
        elif isinstance(modifier, slice) and spec.low is None and spec.type != "bool":
            spec = replace(spec, low=modifier.start, high=modifier.stop)
        else:
            raise SpecError(f"{spec.type} takes no such range or alphabet")
    if spec.type == "index" and spec.low is None:
        raise SpecError("index needs its dimension, as in index(n)")
    if "binary" in spec.traits:
        if spec.low is not None or spec.type in ("bool", "complex"):
            raise SpecError("'binary' needs real numbers without a range")
        spec = replace(spec, low=0, high=1, traits=spec.traits | {"whole"})
    if not names_in(spec.low, spec.high):
        _check_range(spec)
    _check_traits(spec)
    _check_structure(spec)
    return spec


def _check_range(spec: Numbers) -> None:
    low, high = spec.bounds({})
    if not low <= high:
        raise SpecError(f"the range {low}..{high} is empty")
    if low == high == 0 and "nonzero" in spec.traits:
        raise SpecError("the range 0..0 holds nothing nonzero")
    if "zeros" in spec.traits and not low <= 0 <= high:
        raise SpecError(f"the range {low}..{high} holds no zeros")
    if spec.is_whole and (low != int(low) or high != int(high)):
        raise SpecError(f"the range of {spec.type} must have whole ends")


def _check_traits(spec: Numbers) -> None:
    traits, shape, kind = spec.traits, spec.shape, spec.dtype.kind
    matrix = len(shape) == 2 and shape[0] != 1
    square = matrix and shape[0] == shape[1]
    definite = square and kind == "f" and spec.low is None and {"positive", "definite"} <= traits
    needs = {
        "nan": (kind in "fc", "a floating-point type"),
        "inf": (kind in "fc", "a floating-point type"),
        "scaled": (kind == "f" and not spec.is_whole and spec.low is not None, "floats in a range"),
        "whole": (kind in "fiu", "real numbers"),
        "zeros": (len(shape) > 0 and "nonzero" not in traits, "an array that is not nonzero"),
        "ones": (matrix and "symmetric" not in traits, "a matrix that is not symmetric"),
        "sorted": (len(shape) > 0 and "symmetric" not in traits, "an array that is not symmetric"),
        "distinct": (traits <= {"distinct", "sorted"} and kind != "b", "no modifier but sorted"),
        "symmetric": (square, "a square matrix"),
        "positive": (
            "definite" in traits,
            "'definite' after it; else give a range",
        ),
        "definite": (definite and len(traits - {"sparse"}) == 2, "a bare square float matrix"),
        "sparse": (matrix and spec.type in ("float", "complex", "bool"), "a float or bool matrix"),
    }
    for trait in sorted(traits & needs.keys(), reverse=True):
        met, need = needs[trait]
        if not met:
            raise SpecError(f"{trait!r} needs {need}")


def _check_structure(spec: Numbers) -> None:
    if not is_structured(spec):
        return
    own, shape = sorted(spec.traits & STRUCTURES), spec.shape
    label, rank = repr(own[0]) if own else "a block", min(len(shape) - is_row(shape), 2)
    traits = {*own, *(block.trait for block in spec.blocks)} - {""}
    is_real = spec.dtype.kind == "f" and not spec.is_whole
    is_hollow = own == ["zero diagonal"] and not spec.blocks
    allowed = {"whole", "binary", "zeros", "scaled", *["symmetric", "sparse"] * is_hollow}
    ends = names_in(
        *(end for block in spec.blocks for ends in block.subscripts for end in ends or ())
    )
    needs = {
        "an array": rank > 0,
        f"no modifier but a range, {', '.join(sorted(allowed))}": spec.traits - allowed
        == {*own[:1]},
        "no block beside it": not (own and spec.blocks),
        "a square matrix": {*own} <= NORMALISED or (rank == 2 and shape[0] == shape[1]),
        "a matrix": rank == 2 or traits <= {"unit length", "unit sum"},
        "real floats that need not be whole": is_real or traits <= HOLLOW | {"diagonal"},
        "a type with a sign": "skew" not in traits or spec.dtype.kind in "ifc",
        f"{rank} subscripts": all(len(block.subscripts) == rank for block in spec.blocks),
        "subscripts that use only the array's own dimensions": {*ends} <= {*names_in(*shape)},
    }
    for need, is_met in needs.items():
        if not is_met:
            raise SpecError(f"{label} needs {need}")
