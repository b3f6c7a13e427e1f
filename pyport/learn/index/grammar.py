"""Parse an index expression and a shape. Nothing else ever sees text that fails here."""

import functools
import keyword
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import TypeAlias

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lark import PostLex

from pyport.learn.errors import LearnError

MAX_LENGTH = 200
MAX_NESTING = 8
MAX_CELLS = 2_500_000

Node: TypeAlias = Tree[Token]

_GRAMMAR = r"""
    start: call TRANSPOSE? _SEMICOLON?
    call: NAME _LPAR argument (_COMMA argument)* _RPAR
    ?argument: ":" -> everything | either
    ?either: both | either OR both -> logic
    ?both: comparison | both AND comparison -> logic
    ?comparison: span | span COMPARE span -> compare
    ?span: sum | sum ":" sum (":" sum)? -> range
    ?sum: product | sum SIGN product -> arithmetic
    ?product: unary | product TIMES unary -> arithmetic
    ?unary: atom | SIGN unary -> signed | NOT unary -> invert
    ?atom: NUMBER -> number | NAME -> name | call | _LPAR either _RPAR
         | _LSQB (row (_SEMICOLON row)*)? _RSQB -> list
    row: either (_COMMA either)*

    NAME: /[A-Za-z][A-Za-z0-9_]*/
    NUMBER: /[0-9]+(\.[0-9]+)?|\.[0-9]+/
    SIGN: /\+(?!\+)|-(?!-)/
    TIMES: /\.?[*\/]/
    COMPARE: /[<>]=?|[=~!]=/
    NOT: /[~!](?!=)/
    AND: "&"
    OR: "|"
    TRANSPOSE: /\.?'/
    _LPAR: "("
    _RPAR: ")"
    _LSQB: "["
    _RSQB: "]"
    _COMMA: ","
    _SEMICOLON: ";"
    %ignore /[ \t]+/
"""

_EXAMPLE = "an example is 'A(2:end, [1 3])'"
_KNOWN_MISTAKES = {
    r"(?<![<>=~!])=(?!=)": "only reading is translated, not assignment: give the A(...) part alone",
    r"[{}]": "cell arrays, c{...}, are not translated",
    r"^\s*\w+\s*\[": f"Octave indexes with round brackets: {_EXAMPLE}",
    r"&&|\|\|": "&& and || join single conditions; masks are joined with & and |",
}

# The array cannot take the name of something that either side needs.
_RESERVED = """
    np int len abs max min end true false logical find floor ceil round fix mod size numel length
    rows columns case catch do elseif function otherwise persistent switch until varargin
    endfor endfunction endif endswitch endwhile
"""


class _SpacesSeparate(PostLex):
    """Directly inside [ ], a space ends an element: [end -1] has two, [end - 1] has one."""

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        tokens = list(stream)
        brackets: list[str] = []
        for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
            if brackets[-1:] == ["["] and before and _starts_element(before, token, after):
                yield Token.new_borrow_pos("_COMMA", ",", token)
            if token in ("(", "["):
                brackets.append(token)
            elif token in (")", "]") and brackets:
                brackets.pop()
            yield token


def _starts_element(before: Token, token: Token, after: Token | None) -> bool:
    if before.end_pos == token.start_pos or before.type not in ("NUMBER", "NAME", "_RPAR", "_RSQB"):
        return False
    if token.type == "SIGN":
        return after is not None and after.start_pos == token.end_pos
    return token.type in ("NUMBER", "NAME", "NOT", "_LPAR", "_LSQB")


@functools.cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", postlex=_SpacesSeparate())


def parse_expression(text: str) -> Node:
    if len(text) > MAX_LENGTH:
        raise LearnError(f"the expression is longer than {MAX_LENGTH} characters")
    depths = accumulate((letter in "([") - (letter in ")]") for letter in text)
    if max(depths, default=0) > MAX_NESTING:
        raise LearnError(f"brackets are nested more than {MAX_NESTING} deep")
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        raise LearnError(_syntax_message(text, error)) from None
    name = parts(branches(tree)[0])[0]
    if keyword.iskeyword(name) or name in _RESERVED.split():
        raise LearnError(f"the expression must begin with an array's name, not {name}: {_EXAMPLE}")
    return tree


def _syntax_message(text: str, error: UnexpectedInput) -> str:
    for pattern, message in _KNOWN_MISTAKES.items():
        if re.search(pattern, text):
            return message
    token = getattr(error, "token", None)
    if token is not None and token.type == "$END":
        return f"the expression stops too soon: {_EXAMPLE}"
    position = error.pos_in_stream or 0
    return f"cannot translate {text[position:][:20]!r}, from character {position + 1}: {_EXAMPLE}"


def parse_shape(text: str) -> tuple[int, int]:
    """Read ROWSxCOLUMNS. A single number is the length of a row."""
    found = re.fullmatch(r"(?:([0-9]{1,12}) *[xX×,] *)?([0-9]{1,12})", text.strip())
    if not found:
        raise LearnError(f"the shape must be ROWSxCOLUMNS, such as 4x5, not {text[:20]!r}")
    rows, columns = int(found[1] or 1), int(found[2])
    if not 1 <= rows * columns <= MAX_CELLS:
        raise LearnError(f"the shape must have from 1 to {MAX_CELLS:,} cells, not {rows}x{columns}")
    return rows, columns


def branches(node: Node) -> list[Node]:
    """The operands of a node."""
    return [child for child in node.children if isinstance(child, Tree)]


def parts(node: Node) -> list[str]:
    """The names, digits and operators of a node."""
    return [str(child) for child in node.children if isinstance(child, Token)]
