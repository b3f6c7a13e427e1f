"""The closing table of a run: one line a pair."""

from collections import Counter
from collections.abc import Sequence

from pyport.options import Row

NOT_WRITTEN = "not written yet"
_SEVERITY = ["agree", "inconclusive", "error", "differ"]
_MOST_NAMED = 6
_HEADINGS = ("function", "verdict", "cases", "noise", "undecided", "other", "worst error")


def table_lines(rows: Sequence[Row]) -> list[str]:
    rows = merged(rows)
    cells = [_HEADINGS, *map(_cells, rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    aligned = [
        [
            c.ljust(w) if k < 2 else c.rjust(w)
            for k, (c, w) in enumerate(zip(row, widths, strict=True))
        ]
        for row in cells
    ]
    totals = Counter(shown_verdict(row) for row in rows)
    total = ", ".join(f"{count} {verdict}" for verdict, count in totals.items())
    notes = [f"{row['name']}: differs when {row['when']}" for row in rows if row.get("when")]
    notes += [f"{_some(names)}: {sentence}" for sentence, names in conventions(rows).items()]
    notes += [f"{row['name']}: {note}" for row in rows for note in row.get("accepted", ())]
    notes += [
        f"{row['name']}: never ran {row['never_run']}"
        for row in rows
        if row.get("never_run") and row["seed"] is not None
    ]
    return [*("  ".join(line).rstrip() for line in aligned), *notes, total + octave_note(rows)]


def conventions(rows: Sequence[Row]) -> dict[str, list[str]]:
    """Each sentence once, with the pairs of which it is said."""
    found: dict[str, list[str]] = {}
    for row in rows:
        for sentence in row.get("convention", ()):
            found.setdefault(sentence, []).append(row["name"])
    return found


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {more} more" * (more > 0)


def versions(rows: Sequence[Row]) -> list[str]:
    return sorted({row["octave"] for row in rows if "octave" in row})


def octave_note(rows: Sequence[Row]) -> str:
    replayed = "replayed from " * any(row.get("replayed") for row in rows)
    return f"  ({replayed}Octave {', '.join(versions(rows))})" * bool(versions(rows))


def shown_verdict(row: Row) -> str:
    if row.get("extent") == "edge":
        return "differ (edge)"
    return "not written" if row.get("message") == NOT_WRITTEN else row["verdict"]


def _cells(row: Row) -> tuple[str, ...]:
    if row["verdict"] == "error":
        return row["name"], shown_verdict(row), "", "", "", "", ""
    counts = row["counts"]
    other = counts["all_nan"] + counts["rejected"] + counts["known"]
    numbers = (row["cases"], counts["within_noise"], counts["undecided"], other)
    worst = "" if row["verdict"] == "differ" else f"{row['worst_error']:.0e}".replace("0e+00", "0")
    return row["name"], shown_verdict(row), *(f"{number:,}" for number in numbers), worst


def merged(rows: Sequence[Row]) -> list[Row]:
    """Checks of one pair on given inputs, as under @given, share a line."""
    lines: dict[object, Row] = {}
    for number, row in enumerate(rows):
        key = row["name"] if row.get("seed", 0) is None else number
        if earlier := lines.get(key):
            row = row | {
                "verdict": max(earlier["verdict"], row["verdict"], key=_SEVERITY.index),
                "cases": earlier["cases"] + row["cases"],
                "counts": {k: earlier["counts"][k] + n for k, n in row["counts"].items()},
                "worst_error": max(earlier["worst_error"], row["worst_error"]),
            }
        lines[key] = row
    return list(lines.values())
