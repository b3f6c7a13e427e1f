"""Split .m text into tokens, settling all that depends on spaces.

That is: whether a quote transposes, where a matrix's elements part, and what is a command.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pyport.mfile.edits import LINE_BREAK
from pyport.mfile.literals import DOUBLE_QUOTED, SINGLE_QUOTED

END_WORDS = {
    "if": "endif",
    "for": "endfor",
    "parfor": "endparfor",
    "while": "endwhile",
    "switch": "endswitch",
    "try": "end_try_catch",
    "unwind_protect": "end_unwind_protect",
    "arguments": "endarguments",
    "function": "endfunction",
}
_BEFORE_STATEMENT = {"else", "otherwise", "try", "catch", "do"}
_BEFORE_STATEMENT |= {"unwind_protect", "unwind_protect_cleanup"}
KEYWORDS = frozenset(
    {*END_WORDS, *END_WORDS.values(), *_BEFORE_STATEMENT, "end", "elseif", "case", "until"}
    | {"break", "continue", "return", "global", "persistent", "classdef"}
) - {"arguments"}

_SPELLINGS = {"!": "~", "!=": "~=", "**": "^", ".**": ".^", ".+": "+", ".-": "-"}
_SPELLINGS |= {f"{written}=": f"{op}=" for written, op in _SPELLINGS.items() if op[0] != "~"}
_VALUE_ENDS = {"name", "number", "string", "subscript_end", ")", "]", "}", "'", ".'"}
_CONSTANTS = {"e", "pi", "I", "i", "J", "j", "Inf", "inf", "NaN", "nan"}  # never commands

_OPERATOR = r"\+\+|--|&&|\|\||\.'|[<>=~!&|]=?|\.?(?:\*\*|[-+*/\\^])=?"
_TOKEN = re.compile(
    rf"""[ \t\ufeff]*+(?:
      (?P<name>[A-Za-z_]\w*+)
    | (?P<number>(?:0[xX][0-9a-fA-F][0-9a-fA-F_]*+|0[bB][01][01_]*+)(?:[su](?:8|16|32|64))?
        | (?:\d[\d_]*+(?:\.(?![*/\\^']|\.\.)(?:\d[\d_]*+)?)?|\.\d[\d_]*+)
          (?:[eEdD][-+]?\d[\d_]*+)?[ijIJ]?)
    | (?P<newline>\r\n?|\n)
    | (?P<comment>[%\#][^\r\n]*+)
    | (?P<continuation>\.\.\.[^\r\n]*+|\\[ \t]*+(?=[\r\n]))
    | (?P<string>{DOUBLE_QUOTED})
    | (?P<symbol>{_OPERATOR}|[()\[\]{{}},;:.@?'])
    | (?P<eof>\Z)
    | (?P<error>"[^\r\n]*+|.))""",
    re.VERBOSE | re.ASCII,
)
_SINGLE_QUOTED = re.compile(rf"({SINGLE_QUOTED})|'[^\r\n]*+")
_BLOCK_MARK = re.compile(r"(?<![^\r\n\ufeff])[ \t]*+[%#]([{}])[ \t]*+(?![^\r\n])")
_ARGUMENTS = re.compile(r"[ \t]*+(?:\([A-Za-z, \t]*+\)[ \t]*+)?[\r\n%#,;]")
_OPERAND = re.compile(r"[ \t]*+(?!end|else)(?:[\w(\[]|\.\d)")
_AFTER_COMMAND = re.compile(
    rf"[ \t]++(?![\r\n%#,;(]|=(?!=)|\.\.\.|\Z)(?:(?P<operator>{_OPERATOR}|:)(?P<space>\s|\Z)?)?"
)
_WORD_PIECE = re.compile(
    rf"{SINGLE_QUOTED}|{DOUBLE_QUOTED}|\.\.\.[^\r\n]*+(?:\r\n?|\n)?|[ \t]++|\w++|[^\r\n%#;]"
)


class Token(NamedTuple):
    """A piece of source: `text` is `source[start:end]`, and begins on `line`.

    `kind` is "name", "number", "string", "command", "word" (a command's argument),
    "subscript_end", "comment", "newline", "error" or "eof"; or else the keyword or the symbol
    itself, as MATLAB spells it. A space that parts a matrix's elements gives a "," with no text.
    """

    kind: str
    text: str
    line: int
    start: int
    end: int


def tokenize(text: str, *, commands: bool = True) -> Iterator[Token]:
    """Yield the tokens of any text, ending with "eof". What cannot be read is an "error" token.

    Without `commands`, `a -1` is a subtraction even where `a` is not known to be a variable.
    """
    return iter(_Lexer(text, commands).run())


class _Lexer:
    def __init__(self, text: str, commands: bool) -> None:
        self.text = text
        self.commands = commands
        self.tokens: list[Token] = []
        self.position = int(text.startswith("\ufeff"))
        self.line = 1
        self.previous = "newline"  # the kind of the last token that was not a comment
        self.after_value = False
        self.at_statement = True
        # Innermost last: "index" (spaces mean nothing), "matrix", "inputs" of an anonymous
        # function, or "lambda" for a matrix in which such a function's body is being read.
        self.brackets: list[str] = []
        self.section = "body"  # or "header", "preamble" (after a header), "arguments"
        self.variables: set[str] = set()
        self.names: list[str] = []  # of this statement; they are variables if `=` follows

    def run(self) -> list[Token]:
        continued = False
        while match := _TOKEN.match(self.text, self.position):
            kind = match.lastgroup or ""
            start, end = match.span(kind)
            if kind == "eof":
                self.emit(kind, start, end)
                break
            if kind in ("comment", "continuation"):
                continued |= self.comment(kind, start, end)
                continue
            spaced, continued = continued or start > self.position, False
            if spaced and self.after_value and self.brackets and self.parts(kind, start, end):
                self.symbol(self.position, self.position, ",")
            if kind == "name":
                self.name(start, end)
            elif kind == "symbol":
                self.symbol(start, end, match[kind])
            elif kind == "newline":
                self.newline(start, end)
            else:
                self.emit(kind, start, end)
        return self.tokens

    def emit(self, kind: str, start: int, end: int) -> None:
        text = self.text[start:end]
        self.tokens.append(Token(kind, text, self.line, start, end))
        self.position = end
        if kind in ("string", "comment", "word"):
            self.line += len(LINE_BREAK.findall(text))
        if kind != "comment":
            self.previous = kind
            self.after_value = kind in _VALUE_ENDS
            self.at_statement = False

    def comment(self, kind: str, start: int, end: int) -> bool:
        """Read a comment, and say whether it takes its line break with it."""
        alone = self.position == 0 or self.text[self.position - 1] in "\r\n\ufeff"
        mark = _BLOCK_MARK.match(self.text, self.position) if alone else None
        if mark and mark[1] == "{":
            end = self.block_comment_end()
        self.emit("comment", start, end)
        if kind == "comment" and not alone:
            return False
        if line_break := LINE_BREAK.match(self.text, end):
            self.position = line_break.end()
            self.line += 1
        return True

    def block_comment_end(self) -> int:
        depth = 0
        for mark in _BLOCK_MARK.finditer(self.text, self.position):
            depth += 1 if mark[1] == "{" else -1
            if depth == 0:
                return mark.end()
        return len(self.text)

    def parts(self, kind: str, start: int, end: int) -> bool:
        """Say whether this token, after a value and a space, begins a matrix's next element."""
        if self.brackets[-1] not in ("matrix", "lambda"):
            return False
        text = self.text[start:end]
        if kind != "symbol":
            return kind != "newline"
        if text in ("[", "@", "'", "~", "!", "?"):
            return True
        if self.brackets[-1] == "lambda":
            return False
        signed = text in ("+", "-", "++", "--") and self.text[end : end + 1] not in " \t"
        return signed or text in ("(", "{")

    def newline(self, start: int, end: int) -> None:
        if self.brackets and self.brackets[-1] in ("index", "inputs"):
            self.position = end
        else:
            self.separator("newline", start, end)
        self.line += 1

    def separator(self, kind: str, start: int, end: int) -> None:
        self.emit(kind, start, end)
        if not self.brackets:
            self.at_statement = True
            if self.section == "header":
                self.section = "preamble"
                self.variables.update(self.names)
            self.names.clear()
        elif self.brackets[-1] == "lambda":
            self.brackets[-1] = "matrix"

    def name(self, start: int, end: int) -> None:
        word = self.text[start:end]
        if self.at_statement and self.section == "preamble":
            if word == "arguments" and _ARGUMENTS.match(self.text, end):
                self.section = "arguments"
                self.emit(word, start, end)
                return
            self.section = "body"
        if word == "end" and self.brackets and self.previous != ".":
            self.emit("subscript_end", start, end)
        elif word == "end" and self.section == "header" and self.previous in ("function", "="):
            self.emit("name", start, end)  # a class folder may define `end`
        elif word in KEYWORDS and self.previous != ".":
            self.keyword(word, start, end)
        elif self.at_statement and self.commands and self.is_command(word, end):
            self.emit("command", start, end)
            self.words()
        else:
            if self.previous != ".":
                self.names.append(word)
            self.emit("name", start, end)

    def keyword(self, word: str, start: int, end: int) -> None:
        self.emit(word, start, end)
        self.brackets.clear()  # one left open is a mistake, which need not spoil what follows
        self.at_statement = word in _BEFORE_STATEMENT
        if word == "function":
            self.section = "header"
            self.variables.clear()
        elif self.section == "arguments":
            self.section = "preamble"

    def is_command(self, word: str, end: int) -> bool:
        match = _AFTER_COMMAND.match(self.text, end)
        if not match or self.section == "arguments" or word in _CONSTANTS:
            return False
        if match["operator"]:
            return match["space"] is None and word not in self.variables
        return word not in self.variables or self.text[match.end()] not in "{."

    def words(self) -> None:
        """Read a command's arguments. Spaces and commas inside brackets belong to the word."""
        start = end = self.position
        depth = 0
        while match := _WORD_PIECE.match(self.text, end):
            piece = match[0]
            if piece in ("'", '"') or (piece == "," and depth <= 0):
                break
            depth += (piece in "([{") - (piece in ")]}")
            if piece.startswith("...") or (piece[0] in " \t" and depth <= 0):
                if start < end:
                    self.emit("word", start, end)
                self.line += piece[-1] in "\r\n"
                start = match.end()
            end = match.end()
        if start < end:
            self.emit("word", start, end)
        self.position = end

    def symbol(self, start: int, end: int, text: str) -> None:
        after_value = self.after_value
        if text in (",", ";"):
            self.separator(text, start, end)
        elif text in ("(", "[", "{"):
            if text == "(":
                self.brackets.append("inputs" if self.previous == "@" else "index")
            else:
                self.brackets.append("index" if text == "{" and after_value else "matrix")
            self.emit(text, start, end)
        elif text in (")", "]", "}"):
            self.emit(text, start, end)
            if self.brackets and self.brackets.pop() == "inputs":
                self.after_value = False
                if self.brackets and self.brackets[-1] == "matrix":
                    self.brackets[-1] = "lambda"
        elif text == "'" and not after_value and (match := _SINGLE_QUOTED.match(self.text, start)):
            self.emit("string" if match[1] else "error", start, match.end())
        elif text in ("++", "--"):
            self.doubled_sign(start, end, text)
        else:
            if text == "=":
                self.variables.update(self.names)
                self.names.clear()
            self.emit(_SPELLINGS.get(text, text), start, end)

    def doubled_sign(self, start: int, end: int, text: str) -> None:
        """Tell Octave's `i++` and `--i` from MATLAB's `a--b` and `--1`, which are two signs."""
        following = self.text[end : end + 1]
        before_name = following.isalpha() or following == "_"
        prefix = before_name and (not self.after_value or start > self.position)
        if prefix or self.at_statement or not _OPERAND.match(self.text, end):
            after_value = self.after_value
            self.emit(text, start, end)
            self.after_value = after_value
        else:
            self.emit(text[0], start, start + 1)
