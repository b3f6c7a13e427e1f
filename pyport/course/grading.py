"""Check the course's functions one by one, with a learner's own files on either side."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from pyport.course.pairs import EXERCISES, exercise_pairs, exercises_in
from pyport.course.pairs.ex6 import process_email_pair
from pyport.options import DEFAULT_BUDGET, Options, Row
from pyport.parity import Pair, ParityError, Report, Verdict, check
from pyport.parity.judge.difference import Fault
from pyport.parity.octave.process import find_octave
from pyport.parity.port.convention import PLAIN
from pyport.parity.port.loading import find_function, load_module
from pyport.parity.render.layout import paragraph
from pyport.parity.render.summary import error_summary
from pyport.parity.render.table import NOT_WRITTEN
from pyport.parity.runner import run_pair

_ONE_BASED = (
    "The only difference is 1-based labels: counted from 1, as in Octave, every case agrees. "
    "In Python, labels and indices count from 0."
)
_module = functools.cache(load_module)
_pairs = functools.cache(exercise_pairs)


@dataclass(frozen=True)
class Course:
    options: Options
    references: Path | None = None
    port: Path | None = None

    def names(self, wanted: Sequence[str]) -> list[str]:
        """The functions to check. What would stop them all is raised here, once."""
        names = []
        for choice in wanted or exercises_in(self.references):
            exercise, _, function = choice.partition("/")
            if exercise not in EXERCISES:
                raise ParityError(f"there is no exercise {exercise!r}; they are ex1 to ex8")
            known = list(_pairs(exercise, self.references))
            if function and choice not in known:
                raise ParityError(f"there is no function {choice}; there are {', '.join(known)}")
            names += [choice] if function else known
        if not self.options.replay:
            find_octave()
        if self.port:
            _module(self.port.resolve())
        return list(dict.fromkeys(names))

    def grade(self, name: str) -> Row:
        pair = _pairs(name.partition("/")[0], self.references)[name]
        if self.port:
            if not (port := find_function(_module(self.port.resolve()), pair.function.path.stem)):
                return error_summary(name, NOT_WRITTEN)
            if name == "ex6/processEmail":  # the learner's port may have its own vocabulary
                pair = process_email_pair(pair.function.path.parent, self.port)
            pair = pair.replace(port=port, name=name)
        try:
            outcome = run_pair(pair, replace(self.options, command=self._command(name)))
            if self.port and _is_stub(outcome.report):
                return error_summary(name, NOT_WRITTEN)
            row = outcome.row
            if self.port and not self.options.replay and _counts_from_one(outcome.report):
                row |= {"message": _ONE_BASED, "text": f"{row['text']}\n\n{paragraph(_ONE_BASED)}"}
        except ParityError as error:
            return error_summary(name, error)
        return row

    def _command(self, name: str) -> tuple[str, ...]:
        files = {"--ref": self.references, "--port": self.port}
        flags = [word for flag, path in files.items() if path for word in (flag, str(path))]
        return "pyport", "course", name, *flags


def _is_stub(report: Report) -> bool:
    if report.failure is None or report.informative:
        return False
    difference = report.failure.difference
    if difference.fault == Fault.PORT_RAISED:
        return isinstance(difference.actual, NotImplementedError)
    return difference.actual is None and not difference.steps


def _counts_from_one(report: Report) -> bool:
    """Would the port agree if it were given, and could return, indices that count from 1?"""
    pair = report.pair
    takes = [getattr(getattr(s, "like", s), "type", "") == "index" for s in pair.specs.values()]
    gives = [output.is_index for output in pair.outputs.values()]
    if report.verdict != Verdict.DIFFER or not any(takes + gives):
        return False
    shifted = pair.replace(port=_shifted(pair, takes, gives), random=pair.shares_draws)
    again = check(shifted, report.requested, report.seed, budget=DEFAULT_BUDGET, shrink=False)
    return again.verdict == Verdict.AGREE


def _shifted(pair: Pair, takes: list[bool], gives: list[bool]) -> Any:
    learners = PLAIN.applied(pair.port, list(pair.specs))

    def port(*args: Any, **options: Any) -> Any:
        result = learners(*(a + 1 if t else a for a, t in zip(args, takes, strict=True)), **options)
        results = result if len(gives) > 1 else [result]
        results = [np.subtract(r, 1) if g else r for r, g in zip(results, gives, strict=True)]
        return tuple(results) if len(gives) > 1 else results[0]

    return port
