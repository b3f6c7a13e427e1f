"""Draw documents as self-contained pages."""

import base64
from pathlib import Path

from pyport.learn import pictures
from pyport.learn.curriculum import ENTRIES, Entry
from pyport.learn.document import Document, Plot, spans
from pyport.learn.week2 import walk_through
from pyport.parity.render.page import render_page

_TEMPLATES = Path(__file__).with_name("templates")


def site(course_folder: Path | None = None) -> dict[str, bytes]:
    """Run every lesson, and return the pages by file name."""
    ready = {"week2": walk_through(course_folder)}
    pages = {"index.html": render_page(_TEMPLATES / "contents.html", entries=ENTRIES)}
    for before, entry, following in zip(
        [None, *ENTRIES], ENTRIES, [*ENTRIES[1:], None], strict=False
    ):
        pages[f"{entry.id}.html"] = page(ready.get(entry.id) or entry.run(), before, following)
    return {name: html.encode() for name, html in pages.items()}


def page(document: Document, before: Entry | None, following: Entry | None) -> str:
    return render_page(
        _TEMPLATES / "lesson.html",
        title=document.title,
        blocks=[(type(block).__name__, block) for block in document.blocks],
        before=before,
        following=following,
        spans=spans,
        image=_image if pictures.can_draw() else None,
        install=pictures.INSTALL,
    )


def _image(plot: Plot) -> str:
    return "data:image/png;base64," + base64.b64encode(pictures.png(plot)).decode()
