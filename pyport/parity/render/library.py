"""The rows of a whole library as the status of a migration, and that status as text."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from pyport.options import Row
from pyport.parity.render.layout import WIDTH, paragraph, printable

STANDINGS = ("agree", "edge", "differ", "inconclusive", "error", "unported")
_TABLE_WIDTH = 100
_MOST_LISTED = 12


def standing(row: Row) -> str:
    return "edge" if row.get("extent") == "edge" else row["verdict"]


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
    def blockers(self) -> list[tuple[str, list[str]]]:
        """Each function that holds up others, with those; the one with the most comes first."""
        held = {file: self.followers(file) or self.waiting.get(file, []) for file in self.by_file}
        return sorted(
            ((f, others) for f, others in held.items() if others), key=lambda b: -len(b[1])
        )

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
        return printable(row.get("message") or "; ".join(row["accepted"])).partition("\n")[0]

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
    if followers := status.followers(row["file"]):
        parts.append(paragraph(f"The same difference shows in {status.labels(followers)}."))
    return "\n\n".join(filter(None, parts))


def _table(status: Status) -> str:
    def lines_of(row: Row, indent: str = "") -> Iterator[tuple[str, str, str, str]]:
        cases = f"{row['cases']:,}" if row["cases"] else ""
        yield indent + status.label(row["file"]), standing(row), cases, status.note(row)
        for follower in (r for r in status.rows if r["caused_by"][:1] == [row["file"]]):
            yield from lines_of(follower, indent + "  ")

    roots = [row for row in status.rows if not row["caused_by"]]
    roots.sort(key=lambda row: STANDINGS.index(standing(row)))
    cells = [("function", "verdict", "cases", ""), *(c for row in roots for c in lines_of(row))]
    name, verdict, cases, _ = (max(map(len, column)) for column in zip(*cells, strict=True))
    room = max(_TABLE_WIDTH - name - verdict - cases - 6, 30)
    return "\n".join(
        f"{a:{name}}  {b:{verdict}}  {c:>{cases}}  {_cut(d, room)}".rstrip() for a, b, c, d in cells
    )


def _cut(text: str, room: int) -> str:
    return text if len(text) <= room else f"{text[: room - 3].rstrip()}..."


def closing_text(status: Status) -> str:
    lines = [_listed(f"Passed over, {k}", files) for k, files in status.passed_over.items()]
    lines += [
        printable(f"{status.label(row['file'])}: checked {row['port']}, not {', '.join(others)}")
        for row in status.rows
        if (others := row.get("also_defined"))
    ]
    if ready := [status.label(file) for file in status.to_port if not status.needs(file)]:
        lines.append(_listed("To port next", ready))
    totals = ", ".join(f"{count} {name}" for name, count in status.totals.items())
    versions = ", ".join(sorted({row["octave"] for row in status.rows if "octave" in row}))
    replayed = "replayed from " * any(row.get("replayed") for row in status.rows)
    count = f"{len(status.rows)} function{'s' * (len(status.rows) != 1)}"
    return "\n".join(
        [*lines, f"{count}: {totals}" + f"  ({replayed}Octave {versions})" * bool(versions)]
    )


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
