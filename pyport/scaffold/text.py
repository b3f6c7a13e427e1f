"""Put the user's words into Python source so that they stay words."""

import keyword
import re
import textwrap
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

WIDTH = 88  # Ruff's default


def identifier(name: str, taken: Collection[str] = ()) -> str:
    name = re.sub(r"\W|^(?=\d)", "_", name, flags=re.ASCII)
    while keyword.iskeyword(name) or name in taken:
        name += "_"
    return name


def string(text: str) -> str:
    """A literal, in double quotes unless it holds some."""
    literal = repr(text)
    return literal if '"' in literal else f'"{literal[1:-1]}"'


def wrapped(text: str, used: int, indent: int) -> str:
    """A literal for an entry of a dict, in several pieces if the line would be too long."""
    if indent + used + len('"": ,') + len(string(text)) <= WIDTH:
        return string(text)
    pieces = textwrap.wrap(
        text, WIDTH - indent - 10, drop_whitespace=False, replace_whitespace=False
    )
    return (
        "(\n" + "".join(f"{' ' * (indent + 4)}{string(x)}\n" for x in pieces) + " " * indent + ")"
    )


def bracketed(opening: str, items: Sequence[str], closing: str, indent: int, used: int = 0) -> str:
    """On one line if there is room after `used` columns, and else an item a line."""
    line = f"{opening}{', '.join(items)}{closing}"
    if not items or ("\n" not in line and indent + used + len(line) < WIDTH):
        return line
    lines = "".join(f"{' ' * (indent + 4)}{item},\n" for item in items)
    return f"{opening}\n{lines}{' ' * indent}{closing}"


def literal(value: Any, used: int, indent: int) -> str:
    """Of texts and numbers, in lists and dicts."""
    if isinstance(value, Mapping):
        keys = [literal(key, 0, 0) for key in value]
        items = [
            f"{k}: {literal(v, len(k) + 2, indent + 4)}"
            for k, v in zip(keys, value.values(), strict=True)
        ]
        return bracketed("{", items, "}", indent, used)
    if isinstance(value, list):
        return bracketed("[", [literal(item, 0, indent + 4) for item in value], "]", indent, used)
    return string(value) if isinstance(value, str) else repr(value)


def comment(text: str, indent: int = 0, hang: int = 0) -> str:
    first = " " * indent + "# " + " " * hang
    words = re.sub(r"#\s*", "#", " ".join(_printable(text).split()))
    return textwrap.fill(
        words, WIDTH, initial_indent=first, subsequent_indent=first, break_on_hyphens=False
    )


def docstring(text: str, indent: int = 0) -> str:
    lines = [_printable(line.expandtabs(4)).rstrip() for line in text.split("\n")]
    lines = [lines[0].strip(), *textwrap.dedent("\n".join(lines[1:])).split("\n")]
    is_raw = "\\" in text and '"""' not in text
    width, wrapped = WIDTH - indent - 4, []
    for line in lines:
        margin = " " * min(len(line) - len(line.lstrip()), 16)
        wrapped += textwrap.wrap(line, width, subsequent_indent=margin) or [""]
    body = "\n".join(wrapped).strip()
    if not is_raw:
        body = body.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    is_short = "\n" not in body and len(body) < width - 3 and not body.endswith(('"', "\\"))
    quoted = f'{"r" * is_raw}"""{body}' + ('"""' if is_short else '\n"""')
    return textwrap.indent(quoted, " " * indent)


def render(template: str, **values: Any) -> str:
    """Fill a template of Python source. The filters do what autoescape does for HTML."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {f.__name__: f for f in (string, bracketed, comment, docstring)}
    return environment.get_template(template).render(values)


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
