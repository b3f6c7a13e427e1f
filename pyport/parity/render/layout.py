"""Lay text out for a terminal of 80 columns."""

import textwrap
from collections.abc import Iterable

# A label for the left column, and the lines beside it.
Block = tuple[str, list[str]]

WIDTH = 80
_LABEL = 18


def block_lines(blocks: Iterable[Block]) -> list[str]:
    lines = []
    for label, beside in blocks:
        for number, line in enumerate("\n".join(beside).split("\n")):
            lines.append(f"  {label if number == 0 else '':{_LABEL - 1}} {line}".rstrip())
    return lines


def wrapped(text: str) -> list[str]:
    """Lines that fit beside a label."""
    return textwrap.wrap(text, WIDTH - 2 - _LABEL, break_on_hyphens=False)


def paragraph(text: str, indent: int = 2) -> str:
    return textwrap.indent(
        textwrap.fill(text, WIDTH - indent, break_on_hyphens=False), " " * indent
    )


def printable(text: str) -> str:
    """Escape what a terminal would act on or could not encode."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)
