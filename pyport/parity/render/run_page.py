"""One self-contained page for a parity run.

Each pair's section is made where the pair ran, and travels in its row as text. So a page can be put
together from the rows of several processes.
"""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pyport.options import Row
from pyport.parity.explain import Explanation
from pyport.parity.judge.difference import Difference, Fault
from pyport.parity.judge.tolerance import gaps
from pyport.parity.render import table
from pyport.parity.render.cells import grids
from pyport.parity.render.difference import divergence_block, input_block, result_blocks
from pyport.parity.render.extent import accepting_block
from pyport.parity.render.files import write_files
from pyport.parity.render.layout import Block, printable
from pyport.parity.render.library import Status, standing
from pyport.parity.render.listings import port_listings, reference_listings
from pyport.parity.render.page import render_page
from pyport.parity.render.text import also, lesser_blocks
from pyport.parity.report import Report
from pyport.parity.tracing import Divergence

_TEMPLATES = Path(__file__).with_name("templates")


def section(
    report: Report, explanation: Explanation | None = None, divergence: Divergence | None = None
) -> str:
    """What a row cannot say about its pair, as escaped HTML for `row["html"]`."""
    explanation = explanation or Explanation()
    divergence = divergence or explanation.divergence
    blocks: list[Block] = []
    cells, beyond = [], None
    if failure := report.failure:
        blocks += input_block(report.pair, failure, report.seed is not None)
        blocks += result_blocks(report.pair, failure)
        blocks += [divergence_block(divergence)] if divergence else []
        blocks += accepting_block(report.pair, failure)
        for lesser in report.lesser:
            blocks += [("Also", [also(report, lesser)]), *lesser_blocks(report, lesser)]
        output = report.pair.outputs.get(failure.difference.name)
        is_index = output is not None and output.is_index and not output.map
        cells, beyond = grids(failure.difference, is_index=is_index), _beyond(failure.difference)
    diff = (explanation.patch or "").removesuffix("\n").split("\n")[2:]
    return render_page(
        _TEMPLATES / "section.html",
        blocks=[(printable(label), printable("\n".join(lines))) for label, lines in blocks],
        beyond=beyond,
        grids=cells,
        explanation=explanation,
        patch_file=explanation.fix and printable(explanation.fix.path.name),
        patch=[printable(line.rstrip("\r")) for line in diff],
        replayed=bool(report.replayed),
        coverage=None if failure else report.coverage,
        sources=[reference_listings(report, divergence), port_listings(report, divergence)],
    )


def run_page(rows: Sequence[Row]) -> str:
    """A row without "html", such as that of an error, is shown by its message alone."""
    pairs = [_shown(row, rows) for row in table.merged(rows)]
    return render_page(
        _TEMPLATES / "run.html",
        rows=pairs,
        totals=Counter(row["verdict"] for row in pairs),
        versions=table.versions(rows),
    )


def library_page(status: Status, title: str) -> str:
    """A migration's status: how much is done, what blocks the most and what to port next."""
    ported = [row for row in status.in_order if row["verdict"] != "unported"]
    return render_page(
        _TEMPLATES / "library.html",
        title=printable(title),
        status=status,
        standing=standing,
        rows=[_shown(row | {"name": status.label(row["file"])}, ()) for row in ported],
        anchors={row["file"]: number for number, row in enumerate(ported, 1)},
        passed_over={kind: printable(", ".join(x)) for kind, x in status.passed_over.items()},
        versions=table.versions(ported),
    )


def write_run_page(path: Path, rows: Sequence[Row]) -> None:
    write_page(path, run_page(rows))


def write_page(path: Path, page: str) -> None:
    write_files(path.parent, {path.name: page.encode(errors="backslashreplace")})


def _shown(row: Row, rows: Sequence[Row]) -> Row:
    if row.get("seed", 0) is None:  # one line for many given inputs: show one with its verdict
        same = [r for r in rows if r["name"] == row["name"] and r.get("seed", 0) is None]
        chosen = [r for r in same if r["verdict"] == row["verdict"]][-1]
        totals = {key: row[key] for key in ("cases", "counts", "worst_error")}
        row = chosen | totals | {"worst_share": max(r["worst_share"] for r in same)}
        if len(same) > 1:  # what one input did not run, another may have
            row |= {"never_run": "", "reached": ""} | (
                {"html": ""} if row["verdict"] == "agree" else {}
            )
    return row | {"name": printable(row["name"]), "verdict": table.shown_verdict(row)}


def _beyond(difference: Difference) -> tuple[float, float] | None:
    """The error in the element that the report names, and what rounding could explain there."""
    if difference.fault != Fault.VALUE or difference.element is None:
        return None
    at = difference.element.position if np.ndim(difference.expected) else ()
    sides = (np.atleast_1d(np.asarray(s)[at]) for s in (difference.expected, difference.actual))
    error = float(gaps(*sides)[0])
    return (error, difference.allowance) if math.isfinite(error) else None
