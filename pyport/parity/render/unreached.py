"""Say in a line or two which of the reference's code no case reached."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from pyport.parity.report import Report
from pyport.parity.watch import Coverage

MOST_FILES = 3
_MOST_PLACES = 8


def reached(report: Report) -> str:
    """As in `14 of 14 branches`, of the files that were entered."""
    if report.coverage is None or report.failure is not None:
        return ""
    files = report.coverage, *report.coverage.helpers
    taken, branches = sum(f.branches_taken for f in files), sum(f.branches for f in files)
    if branches:
        return f"{taken} of {branches} branch{'es' * (branches != 1)}"
    lines = sum(len(f.ran + f.missed + f.unwatched) for f in files)
    return f"{sum(len(f.ran) for f in files)} of {lines} line{'s' * (lines != 1)}, with no branch"


def never_run(report: Report) -> str:
    """As in `lines 4, 7-9 and part of line 2 of f.m; the missing else at line 3 of g.m`."""
    if report.coverage is None or report.failure is not None:
        return ""
    files = [file for file in (report.coverage, *report.coverage.helpers) if file.unreached]
    parts = [_in_file(file) for file in files[:MOST_FILES]]
    if more := len(files) - len(parts):
        parts.append(f"code in {more} more file{'s' * (more > 1)}")
    return "; ".join(parts)


def _in_file(coverage: Coverage) -> str:
    parts = [_lines(_stretches(coverage))] if coverage.missed else []
    if coverage.partly:
        parts.append(f"part of {_lines(map(str, coverage.partly))}")
    uncoded = sorted({(point.kind, point.line) for point in coverage.unreached if point.is_uncoded})
    for kind, places in groupby(uncoded, lambda place: place[0]):
        parts.append(f"the {kind} at {_lines(str(line) for _, line in places)}")
    return f"{' and '.join(parts)} of {coverage.file.name}"


def _stretches(coverage: Coverage) -> Sequence[str]:
    """Lines that were missed go together unless one that ran lies between them."""
    missed = set(coverage.missed)
    groups = groupby(sorted(coverage.missed + coverage.ran), missed.__contains__)
    runs = [list(lines) for is_missed, lines in groups if is_missed]
    return [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]


def _lines(places: Iterable[str]) -> str:
    listed = list(places)
    shown = ", ".join(listed[:_MOST_PLACES])
    more = len(listed) - _MOST_PLACES
    return f"line{'s' * (not shown.isdigit())} {shown}" + f" (and {more} more)" * (more > 0)
