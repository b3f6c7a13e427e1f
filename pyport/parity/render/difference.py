"""The part of a failure report that shows the input and the two results."""

import keyword
import re
import traceback
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from pyport.parity.errors import OctaveError
from pyport.parity.judge.difference import Difference, Element, Fault
from pyport.parity.pair import Pair
from pyport.parity.render.layout import Block, wrapped
from pyport.parity.render.literals import octave_literal, python_literal
from pyport.parity.report import Failure
from pyport.parity.tracing import Divergence
from pyport.parity.values import CLASS_DTYPES, is_sparse

_LONGEST_INPUT = 700
_LONGEST_RESULT = 110
_INPUT_WIDTH, _MOST_ROWS = 52, 4
_PRINTED_LINES = 6
_HARNESS = Path(__file__).parents[1]


def input_block(pair: Pair, failure: Failure, searched: bool) -> Iterator[Block]:
    octave, python = [], []
    for name, expected in failure.case.octave_inputs(0).items():
        octave.append(f"{name} = {_short(expected, octave_literal, _LONGEST_INPUT)};")
    for name, actual in pair.convention.as_given(pair.port, failure.case.inputs(0)).items():
        label = name + "_" * keyword.iskeyword(name)
        python.append(f"{label} = {_short(actual, python_literal, _LONGEST_INPUT)}")
    if octave:
        lines = _side("Octave", _packed(octave, " ")) + _side("Python", _packed(python, "; "))
        yield "Smallest input" if searched else "Input", lines


def result_blocks(pair: Pair, failure: Failure) -> Iterator[Block]:
    difference = failure.difference
    yield _result_block(pair, difference)
    if printed := failure.printed.strip("\n").splitlines():
        more = len(printed) - _PRINTED_LINES
        shown = [line[:_LONGEST_RESULT] for line in printed[:_PRINTED_LINES]]
        yield "Octave printed", shown + [f"and {more:,} more lines"] * (more > 0)


def divergence_block(found: Divergence) -> Block:
    expected, actual = found.octave, found.python
    name = expected.name if expected.name == actual.name else f"{expected.name} ({actual.name})"
    where = f"{name}, at {expected.file.name}:{expected.line} and {actual.file.name}:{actual.line}"
    if found.iteration:
        where += f", in iteration {', '.join(map(str, found.iteration))}"
    if found.skipped_by:
        where += f"; {found.skipped_by.title()} does not run its line"
    if found.unchecked:
        where += f"; it uses {', '.join(found.unchecked)}, which could not be compared"
    values = [
        f"Octave  {_brief(expected.value, _octave)}",
        f"Python  {_brief(actual.value, _python)}",
    ]
    return "First to diverge", wrapped(where) + values * (values[0][8:] != values[1][8:])


def _brief(value: Any, exactly: Callable[[Any], str]) -> str:
    array = np.asarray(value if isinstance(value, np.ndarray | float) else None)
    if array.dtype.kind not in "fc" or array.ndim > 2 or not 0 < array.size <= 6:
        return exactly(value)
    return f"{array.item():.4g}" if array.size == 1 else _rounded(array)


def _result_block(pair: Pair, difference: Difference) -> Block:
    expected, actual, fault = difference.expected, difference.actual, difference.fault
    if fault == Fault.MUTATED:
        lines = [f"before  {_python(expected)}", f"after   {_python(actual)}"]
        return difference.name, ["The port mutated this argument, which Octave never does.", *lines]
    if fault == Fault.OUTPUTS:
        lines = [
            f"Octave  returns {len(expected)}: {', '.join(expected)}",
            f"Python  {_python(actual)}",
        ]
        return "Outputs", [*lines, "Return them as a tuple, or declare the others as 'ignore'."]
    if fault in (Fault.PORT_RAISED, Fault.REFERENCE_RAISED):
        lines = [
            f"Octave  {_ended(expected, _octave_outputs)}",
            f"Python  {_ended(actual, _python)}",
        ]
        return "Port failed" if fault == Fault.PORT_RAISED else "Original failed", lines

    output = pair.outputs.get(difference.name)
    is_index = output is not None and output.is_index and not output.map
    if is_index and getattr(expected, "dtype", None) == np.float64:
        expected = expected + 1
    label = place(difference, element=False)[0]
    if fault == Fault.VALUE:
        return label, list(_value_lines(difference, expected, is_index))
    lines = [f"Octave  {_octave(expected)}", f"Python  {_python(actual)}"]
    if fault == Fault.FIELDS:
        lines.append("The fields differ.")
    elif fault != Fault.TEXT:
        lines += wrapped(
            f"The {fault} differs: {_kind(expected, True)} against {_kind(actual, False)}"
        )
    elif any(re.search("[\udc80-\udcff]", text) for text in pair.function.program.strings):
        lines.append(f"A literal in {pair.function.path.name} or a helper is not UTF-8.")
    return label, lines


def _value_lines(difference: Difference, expected: Any, is_index: bool) -> Iterator[str]:
    assert difference.element is not None
    actual = difference.actual
    at = difference.element.position if np.ndim(expected) else ()
    one, other = np.asarray(expected)[at], np.asarray(actual)[at]
    first, second = _numbers(one, other)
    whole = [_rounded(expected), _rounded(actual)] if 1 < np.size(expected) <= 12 else []
    if whole and max(map(len, whole)) <= _INPUT_WIDTH:
        yield from (f"Octave  {whole[0]}", f"Python  {whole[1]}")
    if np.size(expected) > 1 or not at:
        in_octave, in_python = place(difference)
        yield f"Octave's {in_octave} is {first}, Python's {in_python} is {second}"
    else:
        yield f"Octave  {first}"
        yield f"Python  {second}"
    if is_index:
        yield "As an index, Python's must be one less than Octave's."
    elif difference.imprecise:
        yield "One side keeps far fewer digits than the other."
    elif difference.allowance and not difference.at_step and np.isfinite([one, other]).all():
        yield f"Rounding could explain {difference.allowance:.0e}."
    if difference.at_step:
        yield "The input lies on a tie or a step."


def place(difference: Difference, element: bool = True) -> tuple[str, str]:
    """Where the difference is, as each language writes it: `model.w(3)`, `model['w'][2]`."""
    octave = python = difference.name
    last = difference.element
    inside = [last] if element and last and last.shape not in ((), (1, 1)) else []
    for step in (*difference.steps, *inside):
        if isinstance(step, Element):
            is_vector = len(step.shape) == 2 and 1 in step.shape
            position = [max(step.position)] if is_vector else step.position
            one_based = ", ".join(str(index + 1) for index in position)
            octave += f"{{{one_based}}}" if step.in_cell else f"({one_based})"
            flat = step is not last or len(difference.actual_shape) == 1
            python += str(list(position if flat else step.position[: len(difference.actual_shape)]))
        else:
            octave, python = f"{octave}.{step}", f"{python}[{step!r}]"
    return octave, python


def _numbers(one: Any, other: Any) -> tuple[str, str]:
    """Both numbers, with as many digits as it takes to see them differ."""
    if one.dtype.kind in "biu":
        return str(int(one)), f"{other.item():.17g}" if other.dtype.kind in "fc" else str(
            int(other)
        )
    digits = next((n for n in range(2, 16) if f"{one:.{n}g}" != f"{other:.{n}g}"), 15) + 2
    return f"{one:.{digits}g}", f"{other:.{digits}g}"


def _rounded(array: Any) -> str:
    rows = np.atleast_2d(array).reshape(len(np.atleast_2d(array)), -1)
    return "[" + "; ".join(", ".join(f"{x:.4g}" for x in row) for row in rows) + "]"


def _ended(result: Any, show: Any) -> str:
    if not isinstance(result, BaseException):
        return f"returns {show(result)}"
    if isinstance(result, OctaveError):
        return f"error: {result}"
    frames = traceback.extract_tb(result.__traceback__)
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(_HARNESS)]
    inner = [frame for frame in own if frame.filename == own[0].filename]
    where = f" ({Path(inner[-1].filename).name}:{inner[-1].lineno})" if inner else ""
    notes = "".join(f"; {note}" for note in getattr(result, "__notes__", ()))
    return f"{type(result).__name__}: {str(result)[:300]}{where}{notes}"


def describe_error(error: BaseException) -> str:
    return _ended(error, repr)


def _octave_outputs(outputs: Any) -> str:
    values = outputs.values() if isinstance(outputs, Mapping) else outputs
    return ", ".join(map(_octave, values))


def _octave(value: Any) -> str:
    return _short(value, octave_literal, _LONGEST_RESULT)


def _python(value: Any) -> str:
    return _short(value, python_literal, _LONGEST_RESULT)


def _short(value: Any, literal: Any, longest: int) -> str:
    if np.prod(getattr(value, "shape", ()), dtype=float) > longest:
        return f"<{_kind(value, literal is octave_literal)}>"
    text: str = literal(value)
    return text if len(text) <= longest else f"{text[:_LONGEST_RESULT]} ..."


def _kind(value: Any, in_octave: bool) -> str:
    if not isinstance(value, np.ndarray | np.generic) and not is_sparse(value):
        octave_names: dict[type, str] = {str: "char", dict: "struct"} if in_octave else {}
        length = f" of {len(value)}" if isinstance(value, list | tuple) else ""
        return octave_names.get(type(value), type(value).__name__) + length
    if not in_octave:
        return f"{value.dtype} of shape {value.shape}"
    dtype = value.real.dtype if value.dtype.kind == "c" else value.dtype
    names = [name for name, known in CLASS_DTYPES.items() if known == dtype]
    name = names[0] if names else "struct" if dtype.names is not None else "cell"
    return f"{'x'.join(map(str, (*value.shape, 1, 1)[: max(value.ndim, 2)]))} {name}"


def _packed(statements: list[str], separator: str) -> list[str]:
    joined = separator.join(statements)
    if len(joined) <= _INPUT_WIDTH:
        return [joined]
    return [line for statement in statements for line in _row_by_row(statement)]


def _row_by_row(statement: str) -> list[str]:
    """A small matrix that is too wide for one line gets a line for each row."""
    head = re.match(r"\w+ = (?:np\.array\()?\[", statement)
    rows = re.split(r"(?<=\],) (?=\[)|(?<=\d;) ", statement)
    if len(statement) <= _INPUT_WIDTH or not head or len(rows) > _MOST_ROWS or "'" in statement:
        return [statement]
    return [rows[0], *(" " * head.end() + row for row in rows[1:])]


def _side(language: str, lines: list[str]) -> list[str]:
    return [f"{language if number == 0 else '':8}{line}" for number, line in enumerate(lines)]
