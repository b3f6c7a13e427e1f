"""Everything that `pyport learn ID` can show, in teaching order."""

import difflib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pyport.learn import phrases, week2
from pyport.learn.document import Document
from pyport.learn.errors import LearnError
from pyport.learn.lessons import lesson
from pyport.parity.pitfalls import CATALOGUE


@dataclass(frozen=True)
class Entry:
    id: str
    topic: str
    title: str
    run: Callable[[], Document]


ENTRIES = (
    *(Entry(p.id, p.topic, p.title, partial(lesson, p)) for p in CATALOGUE),
    Entry("phrasebook", "The course", phrases.TITLE, phrases.phrase_book),
    Entry("week2", "The course", week2.TITLE, week2.walk_through),
)


def find(name: str) -> Entry:
    by_id = {entry.id: entry for entry in ENTRIES}
    if name in by_id:
        return by_id[name]
    word = name[:60].lower()
    near = [key for key in by_id if word and word in key] or difflib.get_close_matches(word, by_id)
    guess = f" Did you mean {' or '.join(near[:3])}?" if near else ""
    raise LearnError(f"there is no lesson {name[:60]!r}.{guess} `pyport learn` lists them all.")


def after(entry: Entry) -> Entry | None:
    return next(iter(ENTRIES[ENTRIES.index(entry) + 1 :]), None)
