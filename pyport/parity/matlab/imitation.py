"""A temporary copy of a reference that does as MATLAB does at each place in the table."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from pyport.parity.errors import OctaveError
from pyport.parity.generate.batch import Batch
from pyport.parity.judge.case import Outcome
from pyport.parity.matlab import characters
from pyport.parity.matlab.reference import Reference
from pyport.parity.matlab.rewriting import edits_for
from pyport.parity.matlab.table import Finding
from pyport.parity.octave.driver_files import write_function

_HELPERS = Path(__file__).with_name("octave")
_METHOD = "[varargout{1:nargout}] = pyport_matlab_call('$name', varargin{:});"
_STRING_OPERATORS = frozenset(["eq", "horzcat", "minus", "ne", "plus", "subsref", "vertcat"])
# The helpers need these to see the object itself.
_NEVER_METHODS = frozenset(["builtin", "class", "end", "isa", "subsasgn"])

# A loop that ends on Octave's values may not end on MATLAB's.
_LONGEST_SECONDS = 10

EVERYWHERE, NOWHERE = "everywhere", "nowhere"


@dataclass
class Run:
    """What the copy made of one case."""

    outcomes: list[Outcome]  # one for each way to substitute characters
    met: list[Finding]  # the places at which MATLAB's value was not Octave's


class Imitation:
    def __init__(self, reference: Reference, folder: Path) -> None:
        self._reference, self._pair = reference, reference.pair
        helpers = shutil.copytree(_HELPERS, folder / "helpers")
        if any(map(reference.has_strings, reference.quoted)):
            _write_string_methods(reference, helpers)
        edits = {file: list(edits_for(reference, file)) for file in reference.program.sources}
        self._function = self._pair.function.edited(edits, [helpers], entry="pyport_matlab")
        self._function.timeout = min(self._function.timeout, _LONGEST_SECONDS)

    def run(self, cases: Sequence[Batch], where: Finding | str = EVERYWHERE) -> list[Run]:
        """Run single cases, doing as MATLAB does at one place, everywhere or nowhere."""
        calls = [(index, *call) for index, c in enumerate(cases) for call in self._calls(c, where)]
        columns = [list(column) for column in zip(*(args for *_, args in calls), strict=True)]
        seeds = np.array([cases[index].seeds[0] for index, *_ in calls], dtype=np.float64)
        results = self._function.run(
            columns,
            len(calls),
            2 + len(self._pair.outputs),
            seeds=seeds if self._pair.shares_draws else None,
            max_lost=1,
        )
        if results.errors:
            raise next(iter(results.errors.values()))
        runs = [Run([], self._reference.wide_arguments(case)) for case in cases]
        for number, (index, substitutes, _) in enumerate(calls):
            met, error, *outputs = results.case(number)
            run = runs[index]
            run.outcomes.append(
                OctaveError(error) if error else characters.restored(outputs, substitutes)
            )
            places = (self._reference.finding(*place.split(":")) for place in met.flat)
            run.met = list(dict.fromkeys([*run.met, *places]))
        return runs

    def _calls(
        self, case: Batch, where: Finding | str
    ) -> Iterator[tuple[characters.Substitutes, list[Any]]]:
        reference = self._reference
        inputs = case.octave_inputs(0)
        text = characters.text_in(inputs) + reference.quoted_text
        place = where if isinstance(where, str) else _place(where)
        about_text = place.startswith((EVERYWHERE, "characters:"))
        in_inputs = where == EVERYWHERE or where in reference.wide_arguments(case)
        ways = characters.substitutes_for(text) if about_text and not text.isascii() else [{}]
        for substitutes in ways:
            settings = {
                "name": reference.program.name,
                "files": [file.name for file in reference.program.sources],
                "where": place,
                "characters": list(substitutes),
                "bytes": list(substitutes.values()),
            }
            args = characters.substituted(inputs, substitutes) if in_inputs else inputs
            yield substitutes, [settings, *args.values()]


def _place(finding: Finding) -> str:
    """As pyport_matlab_choose.m writes it."""
    return f"{finding.discrepancy.id}:{finding.file}:{finding.line}"


def _write_string_methods(reference: Reference, helpers: Path) -> None:
    """Whatever library function the code may pass a string to must be able to take it."""
    for name in filter(str.isidentifier, (reference.library | _STRING_OPERATORS) - _NEVER_METHODS):
        write_function(helpers / "@pyport_string", name, _METHOD)
