"""A report as text that fits one screen."""

import shlex
import textwrap
from collections.abc import Iterator

from pyport.options import Options
from pyport.parity.judge.difference import Status
from pyport.parity.render.difference import Block, describe_error, input_block, result_blocks
from pyport.parity.report import Report, Verdict

WIDTH = 80
_LABEL = 18
_COUNTS = {
    Status.AGREED: "agreed",
    Status.WITHIN_NOISE: "within rounding noise",
    Status.UNDECIDED: "undecided",
    Status.ALL_NAN: "all NaN on both sides",
    Status.REJECTED: "rejected by both sides",
    Status.KNOWN: "known differences",
    Status.NOT_RUN: "not run",
}


def report_text(report: Report, options: Options, explanation: None = None) -> str:
    paragraphs = [[_headline(report)]]
    if report.failure is not None:
        paragraphs.append(_lines(input_block(report.failure, report.seed is not None)))
        paragraphs.append(_lines(result_blocks(report.pair, report.failure)))
    else:
        paragraphs.append(_lines(_tally_blocks(report)))
    paragraphs.append(_lines(("Accepted", _wrapped(note)) for note in accepted(report)))
    if report.verdict != Verdict.AGREE and report.seed is not None:
        paragraphs.append([f"  Repeat: {repeat_command(report, options)}"])
    return printable("\n\n".join("\n".join(lines) for lines in paragraphs if lines))


def _headline(report: Report) -> str:
    sides = f"{report.pair.function.path.name} and {report.pair.port_name}"
    verdict = "are inconclusive" if report.verdict == Verdict.INCONCLUSIVE else report.verdict
    seed = "" if report.seed is None else f", seed {report.seed}"
    return f"{sides} {verdict}  (Octave {report.octave_version}{seed})"


def _tally_blocks(report: Report) -> Iterator[Block]:
    counts = [f"{report.counts[s]:,} {words}" for s, words in _COUNTS.items() if report.counts[s]]
    yield f"{report.cases:,} case{'s' * (report.cases != 1)}", _wrapped(", ".join(counts))
    if report.informative:
        yield "Worst error", [f"{report.worst_error:.1e} of the output's size"]
    if report.verdict == Verdict.INCONCLUSIVE:
        yield "Why", _wrapped(why_inconclusive(report))
    if report.verdict == Verdict.INCONCLUSIVE and report.rejection:
        yield "For example", [describe_error(error) for error in report.rejection]


def why_inconclusive(report: Report) -> str:
    if report.unrepeatable:
        return (
            "The reference is random: it gave two results for one input. Give the port a "
            "parameter rng, and both sides will be compared on the same draws."
        )
    if report.counts[Status.NOT_RUN]:
        return "Some inputs hang or kill Octave, and the port rejects them. Exclude them."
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


def accepted(report: Report) -> list[str]:
    """Whatever the pair lets pass, with its reason."""
    notes = []
    for name, output in report.pair.outputs.items():
        limits = [f"{k} {v:g}" for k, v in (("rtol", output.rtol), ("atol", output.atol)) if v]
        if limits:
            notes.append(f"{name} within {' and '.join(limits)}: {output.reason}")
        elif output.kind == "ignore":
            notes.append(f"{name} is not compared" + f": {output.reason}" * bool(output.reason))
    for known in report.pair.known:
        notes.append(f"known difference in {report.known[known.reason]:,} cases: {known.reason}")
    return notes


def repeat_command(report: Report, options: Options) -> str:
    if not options.command:
        return f"check(pair, cases={report.requested}, seed={report.seed})"
    cases = [options.flag("cases"), str(options.cases)] if options.cases else []
    return shlex.join([*options.command, *cases, options.flag("seed"), str(report.seed)])


def printable(text: str) -> str:
    """Escape what a terminal would act on or could not encode."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def paragraph(text: str) -> str:
    return textwrap.fill(
        text, WIDTH, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
    )


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, WIDTH - 2 - _LABEL, break_on_hyphens=False)


def _lines(blocks: Iterator[Block]) -> list[str]:
    lines = []
    for label, beside in blocks:
        for number, line in enumerate(beside):
            lines.append(f"  {label if number == 0 else '':{_LABEL - 1}} {line}".rstrip())
    return lines
