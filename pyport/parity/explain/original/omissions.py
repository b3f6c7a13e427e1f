"""Finds a branch of the original that the port lacks, by leaving it out of the original too."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from textwrap import dedent

from pyport.mfile import Edit, Source
from pyport.mfile import nodes as n
from pyport.mfile.edits import LINE_BREAK
from pyport.parity.explain.oracle import batches_for
from pyport.parity.report import Report
from pyport.parity.search.baseline import Baseline
from pyport.parity.watch import Aspect, WatchedCopy, watchpoints

_MOST_TRIED = 30
_CASES = 500


@dataclass(frozen=True)
class Omission:
    """Lines without which the original agrees with the port. `line` is the first one's number."""

    file: Path
    line: int
    lines: tuple[str, ...]


def find_omission(report: Report) -> Omission | None:
    assert report.failure is not None
    pair = report.pair
    for file, part, edit in islice(_taken(report), _MOST_TRIED):
        without = pair.replace(reference=pair.function.edited({file: [edit]}))
        if Baseline(without, report.failure.case).judge().failures:
            continue
        batches = [*batches_for(report, _CASES), *report.further]
        if not any(Baseline(without, batch).judge().failures for batch in batches):
            source = pair.function.program.sources[file]
            count = len(LINE_BREAK.split(source.text[part.start : part.end].rstrip()))
            text = dedent("\n".join(source.lines[part.line - 1 :][:count]))
            return Omission(file, part.line, tuple(text.split("\n")))
    return None


def _taken(report: Report) -> Iterator[tuple[Path, n.Node, Edit]]:
    """The branches that the counterexample takes, the outer ones first."""
    assert report.failure is not None
    pair, case = report.pair, report.failure.case
    sources = pair.function.program.sources
    if branches := [(file, *found) for file in sources for found in _branches(sources[file])]:
        copy = WatchedCopy(pair.function, watchpoints(pair.function.program, Aspect.REACHED))
        seeds = case.octave_seeds(pair.shares_draws)
        [seen] = copy.observe(case.octave_columns(), 1, len(pair.outputs), seeds=seeds)
        reached = {(point.file, point.node.start) for point in seen.reached}
        for file, part, edit in branches:
            if any(at == file and part.start <= start < part.end for at, start in reached):
                yield file, part, edit


def _branches(source: Source) -> Iterator[tuple[n.Node, Edit]]:
    """Each branch, with the edit that leaves it out. `y(y < 0) = 0` counts as one."""

    def put(node: n.Node, text: str) -> Edit:
        return Edit(node.start, node.end, text)

    for node in source.nodes:
        match node:
            case n.If(clauses) | n.Switch(_, clauses):
                never = "false" if isinstance(node, n.If) else "{}"
                for clause in clauses if len(clauses) > 1 else ():
                    yield clause, put(clause.test, never) if clause.test else put(clause, "")
                if isinstance(node, n.If) and clauses[-1].test is None and clauses[-2].test:
                    yield clauses[-1], put(clauses[-2].test, "true")
                yield node, put(node, "")
            case n.Evaluate(n.Assign((n.Index(),))):
                yield node, put(node, "")
