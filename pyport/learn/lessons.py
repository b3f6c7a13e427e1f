"""Make a lesson from an entry of the pitfall catalogue, by running its three forms."""

import textwrap
import warnings
from typing import Any

import numpy as np

from pyport.learn.deeper import DEEPER
from pyport.learn.display import DIGITS, show
from pyport.learn.document import Badge, Block, Document, Heading, Pane, Prose, SideBySide
from pyport.learn.index.confirm import translate_and_confirm
from pyport.learn.index.view import grid
from pyport.parity import OctaveFunction
from pyport.parity.judge.align import matches
from pyport.parity.pitfalls import Example, Input, Pitfall
from pyport.parity.pitfalls.entry import Form
from pyport.parity.pitfalls.requirements import definitions, equivalents_used
from pyport.parity.render.literals import octave_literal, python_literal


def lesson(pitfall: Pitfall) -> Document:
    example = pitfall.example
    blocks: list[Block] = [_given(example), compare_forms(example), Prose(pitfall.rule, "Rule")]
    if helpers := equivalents_used(example.right):
        source = "\n".join(definitions()[name] for name in helpers)
        blocks += [
            Heading("NumPy has no such function, so define it"),
            SideBySide([Pane("", source)]),
        ]
    if deeper := DEEPER.get(pitfall.id):
        if deeper.picture:
            blocks += _picture(deeper.picture, example)
        blocks += [Heading(deeper.more.title), deeper.more.parallel()]
    return Document(pitfall.title, blocks)


def _picture(expression: str, example: Example) -> list[Block]:
    values = next(iter(example.inputs.values())).value
    rows, columns = np.atleast_2d(values).shape
    translation, _ = translate_and_confirm(expression, (rows, columns))
    caption = f"`{translation.octave}` and `{translation.numpy}` choose the marked cells."
    return [Heading("Both numberings"), Prose(caption), grid(translation, values)]


def compare_forms(example: Example) -> SideBySide:
    function = OctaveFunction.from_source(example.octave_source())
    octave = function(*(given.for_octave() for given in example.inputs.values()))
    forms = {"Tempting": example.wrong, "Right": example.right}
    runs = _run(example, "wrong"), _run(example, "right")
    # A difference in the last digits must be visible.
    wrong = runs[0][0]
    hidden = show(wrong, "numpy").text == show(octave, "octave").text and not matches(octave, wrong)
    digits = 10 if hidden and np.asarray(octave).dtype == np.float64 else DIGITS
    sides = [Pane("Octave", example.octave, show(octave, "octave", digits))]
    for (label, code), (value, changed) in zip(forms.items(), runs, strict=True):
        verdict = _verdict(octave, value, changed)
        sides.append(Pane(label, code, show(value, "numpy", digits), verdict))
    return SideBySide(sides)


def _run(example: Example, form: Form) -> tuple[Any, list[str]]:
    """Return a form's value or its exception, and the names of the arguments that it changed."""
    port = example.port(form)
    arguments = {name: given.for_python() for name, given in example.inputs.items()}
    try:
        with warnings.catch_warnings(action="ignore"):
            value = port(**arguments)
    except Exception as error:
        return error, []
    return value, [
        name for name, given in example.inputs.items() if not matches(given.value, arguments[name])
    ]


def _verdict(octave: Any, value: Any, changed: list[str]) -> Badge:
    if isinstance(value, Exception):
        return Badge("fails", "bad")
    if not matches(octave, value):
        return Badge("differs", "bad")
    if changed:
        return Badge(f"changes the caller's {', '.join(changed)}", "bad")
    return Badge("same as Octave", "good")


def _given(example: Example) -> SideBySide:
    lines = [_assignments(name, given) for name, given in example.inputs.items()]
    octave, numpy = ("\n".join(side) for side in zip(*lines, strict=True))
    return SideBySide([Pane("Given", octave), Pane("In NumPy", numpy)])


def _assignments(name: str, given: Input) -> tuple[str, str]:
    numpy = python_literal(given.value)
    if isinstance(given.value, np.ndarray):
        numpy = textwrap.fill(numpy, 60, subsequent_indent=" " * (len(name) + 13))
    return f"{name} = {octave_literal(given.for_octave())};", f"{name} = {numpy}"
