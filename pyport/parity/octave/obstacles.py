"""Tell an error by which the reference rejects an input from one that says it cannot be run."""

import re

from pyport.mfile import Call, Source
from pyport.mfile import nodes as n
from pyport.parity.errors import CannotRun, OctaveError, OctaveLost, TooFewArguments
from pyport.parity.octave.program import Program
from pyport.parity.octave.source import suspects

_UNDEFINED_ID = "Octave:undefined-function"
_UNDEFINED = re.compile(r"(?:feval: function )?'([\w.]+)' (?:undefined|not found)")
# How Octave 10 says that an output was not set.
_NO_VALUE = re.compile(
    r"cellfun: function returned fewer|value on .*right hand side|element number \d+ undefined"
)
_MISSING = re.compile(
    r"undefined near|member '\w+' in package|package .* is not installed|parse error|syntax error"
    r"|: (?:invalid function NAME|function '\w+' not found)|invalid meta\.package indexing"
    r"|class not found|not (?:yet )?implemented(?! for ')|support for .* was unavailable"
)
# Options of MATLAB's that some Octave takes for something else, and so does not quote back.
_MATLAB_OPTIONS = frozenset(
    re.findall(
        r"\w+",
        """all omitnan omitmissing includenan includemissing reverse makima comparisonmethod
        missingplacement""",
    )
)
GUARDS = ("error", "print_usage", "throw", "rethrow")  # these always raise
_GUARDS = (*GUARDS, "assert", "validate", "mustBe", "narginchk")
_NEEDS_MORE = "If it needs a package or another folder, give packages or paths (--pkg, --path)."
_OTHER_OPTIONS = "Octave lacks this way of calling it, which may be MATLAB's alone."


def obstacle(error: BaseException, program: Program, count: int) -> CannotRun | None:
    """Why Octave cannot run the reference, if that is what an error on `count` arguments means."""
    if not isinstance(error, OctaveError) or isinstance(error, OctaveLost):
        return None
    inputs = program.signature.inputs
    if is_unset(error) and (name := _undefined(error)) in inputs[count:]:
        takes = f"{len(inputs)} arguments ({', '.join(inputs)}), but {count} are declared"
        return TooFewArguments(f"{program.path.name} takes {takes}, and it uses {name}")
    if (
        error.identifier == "MATLAB:minrhs"
        and error.file == program.path.name
        and count < len(inputs)
    ):
        return TooFewArguments(f"{program.path.name} needs more than {count} arguments")
    advice = _advice(error, program)
    return None if advice is None else cannot_run(error, program, advice)


def is_unset(error: BaseException) -> bool:
    """Did the reference use a variable, or return an output, that has no value on this input?"""
    is_undefined = isinstance(error, OctaveError) and error.identifier == _UNDEFINED_ID
    return (is_undefined and _undefined(error) != "message") or bool(_NO_VALUE.match(str(error)))


def is_guard(error: OctaveError, program: Program) -> bool:
    """Did the reference raise on purpose?"""
    is_validated = error.identifier.startswith("MATLAB:validat")
    return is_validated or any(call.name.startswith(_GUARDS) for call in _calls(error, program))


def cannot_run(error: OctaveError, program: Program, advice: str) -> CannotRun:
    first, *more = error.message.split("\n\n")[:2]
    lines = [f"Octave cannot run {program.path.name}: {first}"]
    if code := _line(error, program).strip():
        lines.append(f"  {error.file}:{error.line}: {code[:200]}")
    lines += [" ".join(text.split()) for text in more if "package" in text]
    lines += [cause for file in program.sources if str(file) in first for cause in suspects(file)]
    return CannotRun("\n".join([*lines, advice]).strip(), error.identifier)


def _advice(error: OctaveError, program: Program) -> str | None:
    message = error.message
    if error.identifier.startswith("pyport:"):
        return ""
    if error.identifier == _UNDEFINED_ID:
        name = _undefined(error)
        # MATLAB's own functions reject an input with error(message(...)).
        if any(name in source.variables for source in program.sources.values()) or (
            name == "message" and is_guard(error, program)
        ):
            return None
        return _NEEDS_MORE if name else _OTHER_OPTIONS
    if error.identifier == "Octave:invalid-fun-call":
        called = re.match(r"(?:Invalid call to )?([\w.]*)", message)
        is_own = called and called[1] in _functions(program)
        return None if is_own and is_guard(error, program) else "" if is_own else _OTHER_OPTIONS
    if _MISSING.search(message):
        return _NEEDS_MORE * ("package" in message or "not found" in message)
    return _OTHER_OPTIONS if _refuses_an_option(error, program) else None


def _refuses_an_option(error: OctaveError, program: Program) -> bool:
    """Is the error a library function's complaint about a text that the code spells out?"""
    calls, speaker = _calls(error, program), error.message.partition(":")[0]
    # Faults of the data have an identifier, or come from another function on the same line.
    if error.identifier not in ("", "Octave:invalid-input-arg") or is_guard(error, program):
        return False
    for call in [call for call in calls if call.name == speaker] or calls:
        options = [text for text in call.texts[1:] if text]
        is_quoted = any(f"{q}{text}{q}" in error.message for text in options for q in "'\"")
        is_unknown = "unrecognized" in error.message or (is_quoted and call.name == speaker)
        if _MATLAB_OPTIONS.intersection(map(str.lower, options)) or (options and is_unknown):
            return True
    return False


def _undefined(error: BaseException) -> str:
    match = _UNDEFINED.match(str(error))
    return match[1] if match else ""


def _sources(error: OctaveError, program: Program) -> list[Source]:
    return [source for file, source in program.sources.items() if file.name == error.file]


def _line(error: OctaveError, program: Program) -> str:
    lines = (
        line for s in _sources(error, program) for line in s.lines[error.line - 1 : error.line]
    )
    return next(lines, "")


def _calls(error: OctaveError, program: Program) -> list[Call]:
    """Those in the statements of the line on which the error was raised, continued or not."""
    found = []
    for source in _sources(error, program):
        simple = (node for node in source.nodes if isinstance(node, n.Evaluate))
        spans = [(s.start, s.end) for s in simple if s.line == error.line]
        found += [
            call
            for call in source.calls
            if call.node.line == error.line or any(a <= call.node.start < b for a, b in spans)
        ]
    return found


def _functions(program: Program) -> set[str]:
    found = {function.name for source in program.sources.values() for function in source.functions}
    return found | {file.stem for file in program.sources}
