"""Find the pitfalls of the catalogue that the lines of a reference invite."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from pyport.parity.inference.reading import Function
from pyport.parity.pitfalls import BY_ID, CATALOGUE, Pitfall
from pyport.parity.run.octave.source import Signature, code_lines

_MAX_A_LINE = 2
_MAX_PITFALLS = 12
# A pitfall about a function is recognised by its own example. These are about syntax.
_SYNTAX = {
    "linear-index": r"\w\(:\)",
    "minus-zero-slice": r": *end *- *[A-Za-z]",
    "range-start": r"[(,] *\w+ *: *end\b",
    "steps-and-reversal": r"\bend *: *-",
    "growing": r"\(end *\+ *1\b.*=",
    "deleting": r"\) *= *\[\]",
    "loops": r"\bfor\b[^=]*= *\(?1 *:",
    "counter-from-one": r"^(?! *for\b).*(?<![\w)])\(1 *:",
    "float-colon": r": *\d*\.\d+ *:",
    "backslash": r"(?<!\.)\\",
    "star-is-matmul": r"\b[A-Z]\w*'? *\* *[A-Za-z(]|' *\* *[A-Za-z(]",
    "caret-is-xor": r"\^",
    "changed-argument": r"^ *(?:§)\(.*\) *[-+*/]?=(?!=)",
}
# A pitfall that needs such inputs is named only if the specs have them.
_RARE = r"complex|single|u?int\d+"

Usage = tuple[str, int, tuple[str, ...]]  # a function, its number of arguments, its text options


@dataclass(frozen=True)
class Hint:
    line: int
    code: str
    pitfalls: list[Pitfall]


def hints(source: str, signature: Signature, specs: str) -> list[Hint]:
    """Each pitfall once, at the first line that invites it."""
    variables = Function(signature, "\n".join(code_lines(source))).variables
    found, named = [], set[str]()
    lines = zip(code_lines(source), code_lines(source, strings=False), strict=True)
    for number, (code, bare) in enumerate(lines, start=1):
        if len(code) > 1000 or re.match(r"\s*function\b", bare):
            continue
        usages = {usage for usage in _usages(code) if usage[0] not in variables}
        invited = [p for p in CATALOGUE if usages & _triggers(p.id) and _applies(p, code, specs)]
        invited.sort(key=lambda pitfall: "nan" in "".join(pitfall.example.specs.values()))
        arguments = "|".join(signature.inputs) or "$^"
        invited += [
            BY_ID[n] for n, s in _SYNTAX.items() if re.search(s.replace("§", arguments), bare)
        ]
        fresh = [pitfall for pitfall in invited if pitfall.id not in named][:_MAX_A_LINE]
        if fresh and len(named) < _MAX_PITFALLS:
            named.update(pitfall.id for pitfall in fresh)
            found.append(Hint(number, code.strip(), fresh))
    return found


def _usages(code: str) -> Iterator[Usage]:
    code = re.sub(r"""(?<![\w)\]}.'])['"]([a-z]{3,})['"]""", r"@\1", code)
    for name, arguments in Function(Signature("", (), ()), code).calls:
        options = tuple(argument for argument in arguments if re.fullmatch(r"@\w+", argument))
        yield name, len(arguments), options


@functools.cache
def _triggers(name: str) -> frozenset[Usage]:
    """The calls in a pitfall's example to the functions that its title, or else its cause, has."""
    pitfall = BY_ID[name]
    example = pitfall.example.octave
    variables = Function(Signature("", (), ()), example).variables | {*pitfall.example.inputs}
    usages = [usage for usage in _usages(example) if usage[0] not in variables]
    listed = re.match(r"[a-z]\w*(?:, \w+)* and \w+", pitfall.title)
    siblings = set(re.findall(r"\w+", listed[0])) if listed else set()
    for text in (f"{pitfall.title} {name}", pitfall.cause):
        words = set(re.findall(r"\w+", text)) - {"rows", "size", "numel", "zeros", "ones", "real"}
        if named := [usage for usage in usages if usage[0] in words]:
            alike = [(other, *u[1:]) for u in named if u[0] in siblings for other in siblings]
            return frozenset([*named, *alike])
    return frozenset()


def _applies(pitfall: Pitfall, code: str, specs: str) -> bool:
    example = pitfall.example
    needs = " ".join(example.specs.values())
    has_matrix = re.compile(r"\[(?!1,)[^],]+,(?!1\])").search
    several_outputs = re.compile(r"\] *=(?!=)").search
    return (
        pitfall.id not in _SYNTAX
        and ("nan" in specs or "nan" not in example.wrong)
        and all(kind in specs + code for kind in re.findall(_RARE, needs))
        and ("str" in specs or "str" not in needs or "str" in code or "regexp" in code)
        and bool(has_matrix(specs) or not has_matrix(needs))
        and bool(several_outputs(code) or not several_outputs(example.octave))
    )
