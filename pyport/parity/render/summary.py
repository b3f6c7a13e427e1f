"""A pair's outcome as plain data: what --json prints, and what tables and pages are made from."""

from pyport.options import Options, Row
from pyport.parity.conventions import sentences
from pyport.parity.explain import Explanation
from pyport.parity.judge.difference import Status
from pyport.parity.render.causes import explanation_data
from pyport.parity.render.difference import place
from pyport.parity.render.doubts import why_inconclusive
from pyport.parity.render.extent import ways_to_accept, when_text
from pyport.parity.render.layout import printable
from pyport.parity.render.literals import as_json
from pyport.parity.render.matlab import matlab_data
from pyport.parity.render.text import accepted, report_text, rewritten
from pyport.parity.render.unreached import never_run, reached
from pyport.parity.report import Failure, Report, Verdict


def summary(report: Report, options: Options, explanation: Explanation | None = None) -> Row:
    row: Row = {
        "name": report.pair.label,
        "verdict": str(report.verdict),
        "cases": report.cases,
        "counterexample": None,
        "counts": {status.name.lower(): report.counts[status] for status in Status},
        "worst_error": report.worst_error,
        "worst_share": report.worst_share,
        "accepted": accepted(report),
        "convention": sentences(report.pair),
        "rewritten": rewritten(report),
        "reached": reached(report),
        "never_run": never_run(report),
        "budget": report.budget,
        "matlab": matlab_data(explanation.matlab if explanation else ()),
        "octave": report.octave_version,
        "replayed": bool(report.replayed),
        "seed": report.seed,
        "text": report_text(report, options, explanation),
    }
    if report.verdict == Verdict.INCONCLUSIVE:
        row["message"] = why_inconclusive(report)
    if report.failure is not None:
        row |= _cause(report, report.failure)
        row["also"] = [_cause(report, failure) for failure in report.lesser]
    return row | explanation_data(explanation or Explanation())


def _cause(report: Report, failure: Failure) -> Row:
    difference = failure.difference
    in_octave, in_python = place(difference)
    return {
        "extent": str(failure.extent),
        "when": when_text(failure) or None,
        "to_accept": ways_to_accept(report.pair, failure) if failure.when else [],
        "counterexample": as_json(failure.case.inputs(0)),
        "difference": {
            "kind": str(difference.fault),
            "octave_place": in_octave,
            "python_place": in_python,
            "octave": as_json(difference.expected),
            "python": as_json(difference.actual),
        },
    }


def error_summary(name: str, error: BaseException | str) -> Row:
    """The row of a pair that could not be run."""
    message = printable(str(error))
    return {
        "name": name,
        "verdict": "error",
        "cases": 0,
        "counterexample": None,
        "message": message,
        "text": f"{name} could not be run: {message}",
    }
