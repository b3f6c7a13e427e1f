"""Pick the code out of help texts, docstrings and `%!` blocks, from among prose and output."""

import ast
import re
import warnings
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import TypeVar

from pyport.mfile import ParseError, Source, parse, unparse, walk
from pyport.mfile import nodes as n
from pyport.mfile.names import variables

_Statement = TypeVar("_Statement")

_MOST_LINES = 600
_LONGEST_STATEMENT = 40  # lines
_LEAD_IN = r"^\s*(?:(?i:examples?|usage|e\.g\.)[ \w]*[:,]\s*)?(?:>>>?|octave:\d+>|\.\.\.(?= |$))?"
# In a line such as `y = f(i, j)` these are placeholders, though Octave has a value for them.
_CONSTANTS = frozenset("ijIJe")
_TEXINFO = r"@(?:var|code|qcode)\{([^{}]*)\}|@result\{\}.*|@(?=[@{}])"
_BLOCK = r"(?m)^%!(?=\S)"
_BLOCK_KIND = r"(x?test(?:if.*)?|demo|shared.*|assert)\s*(?:<[^>\n]*>)?"


def help_example(source: Source, names: Collection[str]) -> list[str]:
    """The statements in a function's help text, if they lead to a call of one of these names."""
    if (main := source.main) is None:
        return []
    text = re.sub(_TEXINFO, r"\1", _help(source, main))
    inputs = [parameter.name for parameter in main.inputs]
    known: set[str] = set()
    kept = []
    for statement in _statements(text, _octave, _is_open_in_octave):
        args = (arg for node in walk(statement) if isinstance(node, n.Index) for arg in node.args)
        bare = {arg.name for arg in args if isinstance(arg, n.Name)} - _counters(statement)
        if _does_work(statement) and not (bare - known) & {*inputs, *_CONSTANTS}:
            kept.append(statement)
            known |= variables(n.File((statement,)))
    texts, called = [*map(unparse, kept)], _names_in(n.File(tuple(kept)))
    if inputs and known >= set(inputs) and main.name not in called:
        return [*texts, f"{main.name}({', '.join(inputs)});"]  # it only lists the inputs
    return texts if not called.isdisjoint(names) else []


def _help(source: Source, main: n.Function) -> str:
    """All the comments above the code, since an empty line often comes before an example."""
    code = (node.start for node in main.body if not isinstance(node, n.Arguments))
    end = next(code, main.end)
    above = (one.text for one in (source.tree.comments if source.tree else ()) if one.start < end)
    return re.sub(r"(?m)^(?:[%#]!.*|\s*[%#]+[{}]?)", "", "\n".join(above))


def test_blocks(source: Source) -> Iterator[list[str]]:
    """The statements of each `%!` block that is meant to run, after those that all share."""
    lines = "\n".join(line for line in source.lines if line.startswith("%!"))
    shared: list[str] = []
    for block in re.split(_BLOCK, lines)[1:]:
        if kind := re.match(_BLOCK_KIND, block):
            code = "assert" * (kind[1] == "assert") + re.sub(r"(?m)^%!", "", block[kind.end() :])
            found = [unparse(one) for one in _octave(code) or () if _does_work(one)]
            if kind[1].startswith("shared"):
                shared = found
            else:
                yield [*shared, *found]


def docstring_example(text: str) -> list[str]:
    """The statements in a docstring, with or without the prompts of a doctest."""
    found = _statements(text, _python, _is_open_in_python)
    return [ast.unparse(one) for one in found if not isinstance(one, ast.AnnAssign)]


def _statements(
    text: str,
    read: Callable[[str], Collection[_Statement] | None],
    is_open: Callable[[list[str], str], bool],
) -> Iterator[_Statement]:
    """Take the fewest lines that parse, and skip a line with which nothing begins."""
    given = text.expandtabs().splitlines()[:_MOST_LINES]
    lines = [re.sub(_LEAD_IN, lambda m: m[0] if m[0].isspace() else "", line) for line in given]
    start = 0
    while start < len(lines):
        indent, taken = len(lines[start]) - len(lines[start].lstrip()), []
        for at in range(start, min(start + _LONGEST_STATEMENT, len(lines))):
            taken.append(re.sub(rf"^ {{0,{indent}}}", "", lines[at]))
            goes_on = is_open(taken, "".join(lines[at + 1 : at + 2])[indent:])
            if not goes_on and (found := read("\n".join(taken))) is not None:
                yield from found
                start = at
                break
            if not goes_on and not re.match(r"(?:for|while|if|switch)\b", taken[0]):
                break
        start += 1


def _has_open_bracket(lines: list[str]) -> bool:
    text = re.sub(r"""(?m)(?<![\w)\]'])'[^'\n]*'|"[^"\n]*"|\s[%#] .*""", "", "\n".join(lines))
    return sum(map(text.count, "([{")) > sum(map(text.count, ")]}"))


def _is_open_in_octave(lines: list[str], following: str) -> bool:
    return lines[-1].rstrip().endswith("...") or _has_open_bracket(lines)


def _is_open_in_python(lines: list[str], following: str) -> bool:
    is_block = re.match(r"(?:for|while|if|with|def)\b.*:\s*$", lines[0]) and following[:1] == " "
    return bool(is_block) or lines[-1].endswith("\\") or _has_open_bracket(lines)


def _octave(code: str) -> n.Block | None:
    """What an example is said to give may follow it on the same line."""
    for text in (code, re.sub(r"\s(?:=>|-->?|⇒|returns|gives|is)\s.*", "", code)):
        with suppress(ParseError):
            return parse(text).body
    return None


def _python(code: str) -> list[ast.stmt] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError):
        return None


def _does_work(statement: n.Statement) -> bool:
    """Prose reads as a command or a bare name, and `clear` would wipe out the probes' notes."""
    match statement:
        case n.Command(name):
            return name in ("load", "pkg")
        case n.Evaluate(value):
            is_call = any(isinstance(node, n.Index) for node in walk(value))
            return isinstance(value, n.Assign) or (is_call and "clear" not in _names_in(statement))
    return not isinstance(statement, n.Function | n.Jump)


def _names_in(node: n.Node) -> set[str]:
    return {part.name for part in walk(node) if isinstance(part, n.Name | n.Field | n.Handle)}


def _counters(statement: n.Statement) -> set[str]:
    """What a block or an anonymous function sets for its own use."""
    if not isinstance(statement, n.Evaluate):
        return variables(n.File((statement,)))
    return {node.name for node in walk(statement) if isinstance(node, n.Parameter)}
