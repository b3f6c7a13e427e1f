"""The rows of a whole library as the status of a migration, and that status as text."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pyport.options import Row
from pyport.parity.render.layout import WIDTH, paragraph, printable
from pyport.parity.render.table import octave_note

STANDINGS = ("agree", "edge", "differ", "inconclusive", "error", "unported")
_TABLE_WIDTH = 100
_MOST_LISTED = 12


def standing(row: Row) -> str:
    return "edge" if row.get("extent") == "edge" else row["verdict"]


class Blocker(NamedTuple):
    """A function that others wait for, or else an error that several have."""

    held: list[str]
    file: str = ""
    message: str = ""


@dataclass(frozen=True)
class Status:
    rows: Sequence[Row]
    passed_over: Mapping[str, Sequence[str]]

    @cached_property
    def by_file(self) -> dict[str, Row]:
        return {row["file"]: row for row in self.rows}

    @cached_property
    def totals(self) -> dict[str, int]:
        counts = Counter(map(standing, self.rows))
        return {name: counts[name] for name in STANDINGS if counts[name]}

    def label(self, file: str) -> str:
        """A function's name, with its folders if another has that name too."""
        name = self.by_file[file]["name"]
        is_alone = sum(row["name"] == name for row in self.rows) == 1
        return printable(name if is_alone else file.removesuffix(".m"))

    def labels(self, files: Sequence[str]) -> str:
        return ", ".join(map(self.label, files))

    def followers(self, file: str) -> list[str]:
        """The functions that have their difference from this one."""
        return [row["file"] for row in self.rows if file in row["caused_by"]]

    def needs(self, file: str) -> list[str]:
        """The unported functions that this one calls itself."""
        calls = (self.by_file.get(callee) for callee in self.by_file[file]["calls"])
        return [row["file"] for row in calls if row and row["verdict"] == "unported"]

    @cached_property
    def waiting(self) -> dict[str, list[str]]:
        """For each unported function, the others that need it, be it through a third."""
        unported = [row["file"] for row in self.rows if row["verdict"] == "unported"]
        waiting: dict[str, list[str]] = {file: [] for file in unported}
        for file in unported:
            for needed in self._callees_first(file, set()):
                waiting[needed] += [file] * (needed != file)
        return waiting

    @cached_property
    def to_port(self) -> list[str]:
        """Callees first; and of those that can be ported now, the most needed first."""
        wanted, done = sorted(self.waiting, key=lambda f: -len(self.waiting[f])), set[str]()
        wanted.sort(key=lambda file: bool(self.needs(file)))
        return [needed for file in wanted for needed in self._callees_first(file, done)]

    @cached_property
    def blockers(self) -> list[Blocker]:
        """The one that holds up the most functions comes first."""
        found = [Blocker(self.followers(f) or self.waiting.get(f, []), f) for f in self.by_file]
        errors: dict[str, list[str]] = {}
        for row in (row for row in self.rows if row["verdict"] == "error"):
            # What Octave or Python said comes last, after what was being done.
            errors.setdefault(self.note(row).rpartition(": ")[2], []).append(row["file"])
        found += [Blocker(files, message=why) for why, files in errors.items() if len(files) > 1]
        return sorted((one for one in found if one.held), key=lambda one: -len(one.held))

    @cached_property
    def in_order(self) -> list[Row]:
        """By verdict, and each function under the helper that it has its difference from."""
        roots = [row for row in self.rows if not row["caused_by"]]
        roots.sort(key=lambda row: STANDINGS.index(standing(row)))
        return [
            row
            for root in roots
            for row in (root, *(r for r in self.rows if r["caused_by"][:1] == [root["file"]]))
        ]

    def cases(self, row: Row) -> str:
        """A search ends early at an ordinary difference, so its count says nothing."""
        return f"{row['cases']:,}" if row["cases"] and standing(row) != "differ" else ""

    def note(self, row: Row) -> str:
        """The gist of a row, in one line."""
        if row["caused_by"]:
            return f"from {self.labels(row['caused_by'])}"
        if row["verdict"] == "unported":
            needs = self.needs(row["file"])
            return f"needs {self.labels(needs)}" if needs else ""
        if row.get("when"):
            return printable(f"differs when {row['when']}")
        if row["verdict"] == "differ":
            difference = row["difference"]
            place = difference["octave_place"]
            return printable(f"{difference['kind']} of {place}" if place else difference["kind"])
        notes = [
            *row.get("accepted", ()),
            *[f"never ran {row.get('never_run')}"] * bool(row.get("never_run")),
        ]
        return printable(row.get("message") or "; ".join(notes)).partition("\n")[0]

    def _callees_first(self, file: str, done: set[str]) -> Iterator[str]:
        if file not in done:
            done.add(file)
            for needed in self.needs(file):
                yield from self._callees_first(needed, done)
            yield file


def library_text(status: Status, *, in_full: bool = False) -> str:
    """The reports of what is wrong, each cause once, and then the table."""
    shown = ("differ", "inconclusive", "error", *("agree", "edge") * in_full)
    roots = (row for row in status.rows if not row["caused_by"] or in_full)
    reports = [_report(status, row) for row in roots if standing(row) in shown]
    return "\n\n".join(filter(None, [*reports, _table(status), closing_text(status)]))


def _report(status: Status, row: Row) -> str:
    parts = [row["text"], textwrap.indent(row.get("assumed", "").rstrip(), "  ")]
    callees = (status.by_file[file] for file in row["calls"] if file in status.by_file)
    wrong = [callee["file"] for callee in callees if standing(callee) == "differ"]
    if wrong and row["verdict"] == "differ":
        parts.append(
            paragraph(f"First mend what it calls, which differs too: {status.labels(wrong)}.")
        )
    if followers := status.followers(row["file"]):
        parts.append(paragraph(f"The same difference shows in {status.labels(followers)}."))
    return "\n\n".join(filter(None, parts))


def _table(status: Status) -> str:
    cells = [("function", "verdict", "cases", "")]
    for row in status.in_order:
        label = "  " * bool(row["caused_by"]) + status.label(row["file"])
        cells.append((label, standing(row), status.cases(row), status.note(row)))
    name, verdict, cases, _ = (max(map(len, column)) for column in zip(*cells, strict=True))
    room = max(_TABLE_WIDTH - name - verdict - cases - 6, 30)
    return "\n".join(
        f"{a:{name}}  {b:{verdict}}  {c:>{cases}}  {_cut(d, room)}".rstrip() for a, b, c, d in cells
    )


def _cut(text: str, room: int) -> str:
    return text if len(text) <= room else f"{text[: room - 3].rstrip()}..."


def closing_text(status: Status) -> str:
    lines = [
        _listed(f"Passed over, {kind}", [file.rpartition("/")[2] for file in files])
        for kind, files in status.passed_over.items()
    ]
    lines += [
        printable(f"{status.label(row['file'])}: checked {row['port']}, not {', '.join(others)}")
        for row in status.rows
        if (others := row.get("also_defined"))
    ]
    conventions: dict[str, list[str]] = {}
    for row in status.rows:
        for sentence in row.get("convention", ()):
            conventions.setdefault(sentence, []).append(status.label(row["file"]))
    lines += [_listed(f"Convention, {sentence}", names) for sentence, names in conventions.items()]
    if ready := [status.label(file) for file in status.to_port if not status.needs(file)]:
        lines.append(_listed("To port next", ready))
    totals = ", ".join(f"{count} {name}" for name, count in status.totals.items())
    count = f"{len(status.rows)} function{'s' * (len(status.rows) != 1)}"
    return "\n".join([*lines, f"{count}: {totals}{octave_note(status.rows)}"])


def _listed(label: str, names: Sequence[str]) -> str:
    more = len(names) - _MOST_LISTED
    text = f"{label}: {', '.join(names[:_MOST_LISTED])}" + f" and {more} more" * (more > 0)
    return textwrap.fill(
        printable(text),
        WIDTH,
        subsequent_indent="  ",
        break_on_hyphens=False,
        break_long_words=False,
    )
