"""What the port's annotations and code say of an argument."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

from pyport.parity.infer.clues import Clue
from pyport.parity.port.keywords import keywords_for, parameters_of, plain_name

_ANNOTATIONS = {
    Clue.WHOLE: r"int",
    Clue.SCALAR: r"float|complex",
    Clue.BOOL: r"bool",
    Clue.TEXT: r"str",
    Clue.HANDLE: r".*Callable.*",
    Clue.MATRIX: r".*Matrix",
    Clue.VECTOR: r".*Vector",
    Clue.ARRAY: r".*(?:ndarray|NDArray).*",
}
# § stands for the parameter's name, in code as `ast.unparse` writes it.
_USES = {
    Clue.ARRAY: r"§\.(?:size|shape|T|reshape|ravel|flatten|copy|sum|mean)\b|len\(§\)|§\[[^'\"]"
    r"|§ @|@ §",
    Clue.MATRIX: r"§\.shape\[1\]|\w, \w+\)? = §\.shape\b(?!\[)|§\[[^][(),]*, (?!None|np\.newaxis)",
    Clue.LIKELY_MATRIX: r"§(?:\.\w+\(|, )axis=[01]",
    Clue.COUNT: r"\brange\((?:\w+, )?§(?: [-+] 1)?\)",
    Clue.HANDLE: r"§\(",
    Clue.TEXT: r"§\.(?:split|[lr]?strip|lower|upper|replace|startswith|endswith|find|encode)\(",
    Clue.NAN: r"\b(?:isnan|isfinite|nan[a-z_]+|fmax|fmin)\((?:np\.abs\()?§",
    Clue.FROM_ONE: r"§(?:\[\w+\]|\.\w+\(\w*\)|, dtype=[\w.]+)?\)* (?:- 1\b|-= 1\b|== \w+ \+ 1\b)"
    r"|(?s:range\(1, .*§\S* ==)|§\S* == np\.arange\(1, ",
}


def parameters(port: Callable[..., Any], names: Sequence[str]) -> list[inspect.Parameter] | None:
    """The port's parameter for each of the reference's arguments, or None if it takes any number.

    An option that it takes by keyword only counts if the reference has one of that name.
    """
    found = parameters_of(port)
    kinds = {p.kind for p in found}
    if inspect.Parameter.VAR_POSITIONAL in kinds or not (found or inspect.isfunction(port)):
        return None
    taken = [p for p in found if p.kind <= p.POSITIONAL_OR_KEYWORD and p.name != "rng"]
    by_name, known = {p.name: p for p in found}, set(map(plain_name, names))
    for count in range(len(names), len(taken), -1):
        keywords = keywords_for(found, names[:count])
        more = [by_name.get(keyword) or found[-1] for keyword in keywords]  # or **options
        if more and all(p.default is p.empty or plain_name(p.name) in known for p in more):
            return taken + more
    return taken


def port_code(port: Callable[..., Any]) -> str:
    """The port's statements, evenly spaced and without comments; empty if it has no source."""
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(port))).body[0]
    except (OSError, TypeError, SyntaxError):
        return ""
    if not isinstance(definition, ast.FunctionDef):
        return ""
    has_docstring = ast.get_docstring(definition) is not None
    return "\n".join(map(ast.unparse, definition.body[has_docstring:]))


def port_clues(parameter: inspect.Parameter, code: str) -> set[Clue]:
    word = rf"(?<![\w.]){parameter.name}\b"
    clues = {clue for clue, use in _USES.items() if re.search(use.replace("§", word), code)}
    annotation = parameter.annotation
    if annotation is parameter.empty and isinstance(parameter.default, bool | str):
        annotation = type(parameter.default)
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    text = text.removesuffix(" | None")
    if "|" not in text.partition("[")[0] and "Union" not in text:
        clues |= {clue for clue, pattern in _ANNOTATIONS.items() if re.fullmatch(pattern, text)}
    return clues
