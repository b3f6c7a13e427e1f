"""Find a function's help text among a file's comments."""

import re
import textwrap
from bisect import bisect_left
from collections.abc import Sequence

from pyport.mfile.edits import LINE_BREAK
from pyport.mfile.nodes import Comment

_NOTICE = re.compile(r"\s*(?:Copyright|Author|SPDX-License-Identifier|!)")


def help_text(comments: Sequence[Comment], *gaps: tuple[int, int]) -> str:
    """Return, without its marks, the first run of comment lines that lies in one of the gaps.

    A gap is a pair of offsets. As Octave's `help` does, this passes over a copyright notice.
    """
    for gap in gaps:
        first, last = (bisect_left(comments, at, key=lambda node: node.start) for at in gap)
        runs: list[list[str]] = []
        next_line = 0
        for comment in comments[first:last]:
            if comment.line != next_line:
                runs.append([])
            runs[-1].extend(_lines(comment))
            next_line = comment.line + 1
        for run in runs:
            text = textwrap.dedent("\n".join(run)).strip("\n")
            if text and not _NOTICE.match(text):
                return text
    return ""


def _lines(comment: Comment) -> list[str]:
    lines = LINE_BREAK.split(comment.text)
    if len(lines) > 1:
        return lines[1:-1]
    return [comment.text.lstrip("%#")] if comment.text[0] in "%#" else []
