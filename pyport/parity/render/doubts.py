"""Say why a check is inconclusive, and what to declare."""

from pyport.parity.judge.difference import Status
from pyport.parity.port.watchdog import PortTimeout
from pyport.parity.report import ENOUGH_CASES, Lack, Report

_MOST_SUBJECTS = 6
_LACKS = {
    Lack.GLOBAL: (
        "Nothing sets the global {subjects}, so it is [] in every case. Check a wrapper that takes "
        "it as an argument, sets it and calls {name}."
    ),
    Lack.MEMORY: (
        "The reference remembers earlier calls, in {subjects}, and each case is only one call. "
        "Check a wrapper that begins with `clear {name}` and makes a whole series of calls."
    ),
    Lack.VARIATION: (
        "{subjects} had the same value in every case, so a constant would pass for the port. "
        "Declare specs that give other results, or add such inputs as examples."
    ),
    Lack.TIME: (
        "Time ran out before the code at {subjects} was seen to run. Give a larger budget "
        "(--budget, --parity-budget), or declare the specs."
    ),
    Lack.REACH: (
        "The inferred specs never reached the code at {subjects}. Declare specs that do (--arg); "
        "once every argument is declared, such code is only listed."
    ),
}


def why_inconclusive(report: Report) -> str:
    return (
        _why_too_few(report)
        if not report.has_enough_cases and not _is_barred(report)
        else _doubts(report)
    )


def _is_barred(report: Report) -> bool:
    return any(doubt.lack in (Lack.GLOBAL, Lack.MEMORY) for doubt in report.doubts)


def _doubts(report: Report) -> str:
    sentences = []
    for lack, text in _LACKS.items():
        if subjects := [doubt.subject for doubt in report.doubts if doubt.lack == lack]:
            more = len(subjects) - _MOST_SUBJECTS
            listed = ", ".join(subjects[:_MOST_SUBJECTS]) + f" and {more} more" * (more > 0)
            sentences.append(text.format(subjects=listed, name=report.pair.function.path.stem))
    return " ".join(sentences)


def _why_too_few(report: Report) -> str:
    if report.unrepeatable:
        return (
            "The reference is random: it gave two results for one input. Give the port a "
            "parameter rng, and both sides will be compared on the same draws."
        )
    if report.rejection and isinstance(report.rejection[1], PortTimeout):
        return "Both sides hang on some inputs, which shows nothing. Exclude them."
    if report.counts[Status.NOT_RUN]:
        return "Some inputs hang or kill Octave, and the port rejects them. Exclude them."
    if report.unfinished or (report.budget and 2 * report.informative >= report.cases):
        return (
            f"Time ran out, and to agree takes {ENOUGH_CASES} cases that were judged to the end. "
            "Give a larger budget (--budget, --parity-budget), or ask for a number of cases."
        )
    commonest = max(
        (Status.UNDECIDED, Status.ALL_NAN, Status.REJECTED, Status.KNOWN),
        key=report.counts.__getitem__,
    )
    if not report.counts[commonest]:
        return "Too few inputs meet the pair's assumption. Build them with the specs instead."
    causes = {
        Status.UNDECIDED: "Rounding alone moves the result too far to judge it.",
        Status.ALL_NAN: "Results that are all NaN show nothing.",
        Status.REJECTED: "Inputs that both sides reject show nothing.",
        Status.KNOWN: "The known differences leave too little to compare.",
    }
    return f"{causes[commonest]} Choose inputs on which the function does its usual work."
