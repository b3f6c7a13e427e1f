"""A report as text that fits one screen."""

import shlex
from collections.abc import Iterator

from pyport.options import Options
from pyport.parity.conventions import sentences
from pyport.parity.explain import Explanation
from pyport.parity.judge.difference import Status
from pyport.parity.render.causes import explanation_lines
from pyport.parity.render.difference import (
    describe_error,
    divergence_block,
    input_block,
    result_blocks,
)
from pyport.parity.render.doubts import why_inconclusive
from pyport.parity.render.extent import accepting_block, when_text
from pyport.parity.render.layout import Block, block_lines, paragraph, printable, wrapped
from pyport.parity.render.matlab import matlab_lines
from pyport.parity.render.unreached import never_run, reached
from pyport.parity.report import Failure, Report, Verdict

_COUNTS = {
    Status.AGREED: "agreed",
    Status.WITHIN_NOISE: "within rounding noise",
    Status.UNDECIDED: "undecided",
    Status.ALL_NAN: "all NaN on both sides",
    Status.REJECTED: "rejected by both sides",
    Status.KNOWN: "known differences",
    Status.NOT_RUN: "not run",
}


def verdict_text(report: Report) -> str:
    """How the report begins, which needs no explanation."""
    return _joined(_verdict_paragraphs(report))


def report_text(report: Report, options: Options, explanation: Explanation | None = None) -> str:
    paragraphs = _verdict_paragraphs(report)
    if explanation and report.failure:
        if explanation.divergence:
            paragraphs[-1] += block_lines([divergence_block(explanation.divergence)])
        paragraphs.append(list(matlab_lines(explanation.matlab)))
        paragraphs.append(list(explanation_lines(explanation, bool(report.replayed))))
        if explanation.trouble and not explanation.fix:
            paragraphs.append([paragraph(f"The search for a cause {explanation.trouble}.")])
    if report.failure:
        paragraphs.append(block_lines(accepting_block(report.pair, report.failure)))
    for failure in report.lesser:
        paragraphs.append(
            [paragraph(also(report, failure)), *block_lines(lesser_blocks(report, failure))]
        )
    paragraphs.append(block_lines(("Convention", wrapped(s)) for s in sentences(report.pair)))
    paragraphs.append(block_lines(("Rewritten", wrapped(note)) for note in rewritten(report)))
    paragraphs.append(block_lines(("Accepted", wrapped(note)) for note in accepted(report)))
    if (report.verdict != Verdict.AGREE or report.budget) and report.seed is not None:
        paragraphs.append([f"  Repeat: {repeat_command(report, options)}"])
    return _joined(paragraphs)


def also(report: Report, failure: Failure) -> str:
    if failure.when:
        return f"They also differ when {when_text(failure)}:"
    return "Also on that input:" if _is_same_input(report, failure) else "They also differ here:"


def _is_same_input(report: Report, failure: Failure) -> bool:
    return repr(failure.case.inputs(0)) == repr(report.counterexample)


def lesser_blocks(report: Report, failure: Failure) -> Iterator[Block]:
    yield from (
        () if _is_same_input(report, failure) else input_block(report.pair, failure, searched=False)
    )
    yield from result_blocks(report.pair, failure)
    yield from accepting_block(report.pair, failure)


def _verdict_paragraphs(report: Report) -> list[list[str]]:
    if report.failure is None:
        return [[_headline(report)], block_lines(_tally_blocks(report))]
    return [
        [_headline(report)],
        block_lines(input_block(report.pair, report.failure, report.seed is not None)),
        block_lines(result_blocks(report.pair, report.failure)),
    ]


def _joined(paragraphs: list[list[str]]) -> str:
    return printable("\n\n".join("\n".join(lines) for lines in paragraphs if lines))


def _headline(report: Report) -> str:
    sides = f"{report.pair.function.path.name} and {report.pair.port_name}"
    verdict: str = "are inconclusive" if report.verdict == Verdict.INCONCLUSIVE else report.verdict
    if when := when_text(report.failure):
        verdict = f"agree on ordinary inputs; differ when {when}"
    seed = "" if report.seed is None else f", seed {report.seed}"
    replayed = "replayed from " * bool(report.replayed)
    return f"{sides} {verdict}  ({replayed}Octave {report.octave_version}{seed})"


def _tally_blocks(report: Report) -> Iterator[Block]:
    counts = [f"{report.counts[s]:,} {words}" for s, words in _COUNTS.items() if report.counts[s]]
    yield f"{report.cases:,} case{'s' * (report.cases != 1)}", wrapped(", ".join(counts))
    if report.further:
        yield "Also tried", wrapped(_further(report))
    if report.budget:
        yield "Time", [f"as many cases as fit in {report.budget:g} s"]
    if report.informative:
        error = report.worst_error
        yield "Worst error", [f"{error:.1e} of the output's size" if error else "none"]
    if line := reached(report):
        yield "Reached", [line]
    if lines := never_run(report):
        yield "Never run", wrapped(lines)
    if report.verdict == Verdict.INCONCLUSIVE:
        yield "Why", wrapped(why_inconclusive(report))
    if report.verdict == Verdict.INCONCLUSIVE and report.rejection:
        yield "For example", [describe_error(error) for error in report.rejection]


def _further(report: Report) -> str:
    counts = {len(batch.columns) for batch in report.further} - {len(report.pair.specs)}
    kinds = [f"with {count} argument{'s' * (count != 1)}" for count in sorted(counts)]
    kinds += dict.fromkeys(f"where {batch.form.when}" for batch in report.further if batch.form)
    cases = f"{sum(map(len, report.further)):,} further cases"
    return f"{cases}, some {' or '.join(kinds)}" if kinds else cases


def rewritten(report: Report) -> list[str]:
    """The syntax that Octave was given as plain code. Of helpers, the first few are named."""
    files = list(report.pair.function.program.rewritten.items())
    notes = [f"{' and '.join(kinds)} in {file.name}, run as plain code" for file, kinds in files]
    return notes[:3] + [f"and {len(notes) - 3} more files"] * (len(notes) > 3)


def accepted(report: Report) -> list[str]:
    """Whatever the pair lets pass, with its reason."""
    notes = []
    for name, output in report.pair.outputs.items():
        limits = [f"{k} {v:g}" for k, v in (("rtol", output.rtol), ("atol", output.atol)) if v]
        if limits:
            notes.append(f"{name} within {' and '.join(limits)}: {output.reason}")
        elif output.kind == "ignore":
            notes.append(f"{name} is not compared" + f": {output.reason}" * bool(output.reason))
    named = report.pair.function.program.signature.outputs
    notes += [
        f"{name} is not compared: it is not declared, and the port does not return it"
        for name in named[len(report.pair.outputs) :]
        if report.failure is None
    ]
    notes += [f"the port always raises on {form}" for form in report.unported]
    for known in report.pair.known:
        notes.append(f"known difference in {report.known[known.reason]:,} cases: {known.reason}")
    return notes


def repeat_command(report: Report, options: Options) -> str:
    if report.replayed:
        folder = str(report.replayed.path.parent)
        words = [*options.command, *options.folder_flag("replay", folder)]
        return shlex.join(words) if options.command else f"replay(pair, {folder!r})"
    if not options.command:
        return f"check(pair, cases={report.requested}, seed={report.seed})"
    # With the number of cases, what is tried does not depend on the speed of the machine.
    cases = options.flag("cases"), str(report.requested)
    return shlex.join([*options.command, *cases, options.flag("seed"), str(report.seed)])
