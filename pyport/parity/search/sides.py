"""Run a batch on either side of a pair, and line up the results."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pyport.parity.errors import CannotRun, OctaveError, SpecError
from pyport.parity.generate.batch import Batch
from pyport.parity.judge.case import Comparison, Outcome
from pyport.parity.octave.obstacles import cannot_run, is_unset, obstacle
from pyport.parity.pair import Pair
from pyport.parity.port.run import PortRun, run_port
from pyport.parity.spec.outputs import Output
from pyport.parity.values import Results

# Each case that hangs costs a whole timeout, so a batch is given up after this many.
MAX_LOST = 2
_UNSET = (
    "On some inputs it has no value there. The port raises too, but a slip is no rejection: raise "
    "an error on purpose, or leave those inputs out of the specs."
)

# Further work for Python to do while it waits for Octave.
Idle = Callable[[], object] | None


class Unrepeatable(Exception):
    """The reference gave two results for one input."""


@dataclass(frozen=True)
class Sides:
    """A pair's reference, a port to hold against it, and the outputs to compare."""

    pair: Pair
    port: Callable[..., Any]
    outputs: Mapping[str, Output]

    def run_reference(self, batch: Batch, max_lost: int = MAX_LOST, **options: Any) -> Results:
        seeds = batch.octave_seeds(self.pair.shares_draws)
        columns, nargout = batch.octave_columns(), len(self.outputs)
        run = self.pair.function.run
        return run(columns, len(batch), nargout, seeds=seeds, max_lost=max_lost, **options)

    def run_port(self, batch: Batch, **options: Any) -> PortRun:
        options = {
            "timeout": self.pair.function.timeout,
            "convention": self.pair.convention,
            **options,
        }
        return run_port(self.port, batch, random=self.pair.shares_draws, **options)

    def run_both(self, batch: Batch, idle: Idle = None) -> tuple[Results, PortRun]:
        """The port runs while Octave works."""
        runs: list[PortRun] = []

        def meanwhile() -> None:
            runs.append(self.run_port(batch))
            if idle is not None:
                idle()

        results = self.run_reference(batch, meanwhile=meanwhile)
        return results, runs[0] if runs else self.run_port(batch)

    def compare(self, batch: Batch, index: int, results: Results, returned: Any) -> Comparison:
        expected = outcome(results, index)
        return Comparison(self.outputs, expected, returned, lambda: batch.inputs(index))


def takes_count(pair: Pair, batch: Batch, others: Sequence[Batch], notes: list[str]) -> bool:
    """Does the port ever return, given only as many arguments as this batch has?

    If it can be called with so many and yet always raises, `notes` is told.
    """
    count = len(batch.columns)
    if count == len(pair.specs) or batch.form is not None:
        return True
    try:
        pair.validate(count)
    except SpecError:
        return False
    sides = Sides(pair, pair.port, pair.outputs)
    runs = (sides.run_port(one.first(4).with_arguments(count)) for one in (batch, *others))
    if any(len(run.errors) < len(run.returned) for run in runs):
        return True
    note = f"{count} argument{'s' * (count != 1)}"
    notes += [note] * (note not in notes)
    return False


def refuse_obstacle(
    pair: Pair, inputs: int, in_octave: BaseException | None, in_port: BaseException | None
) -> None:
    """Raise CannotRun if what the sides raised on one case means that one of them cannot run."""
    program = pair.function.program
    if isinstance(in_octave, OctaveError):
        if found := obstacle(in_octave, program, inputs):
            raise found
        if in_port is not None and is_unset(in_octave):
            raise cannot_run(in_octave, program, _UNSET)
    if isinstance(in_port, ImportError):
        raise CannotRun(f"{pair.port_name} cannot be run: {type(in_port).__name__}: {in_port}")


def outcome(results: Results, index: int) -> Outcome:
    return results.errors[index] if index in results.errors else results.case(index)


def port_outcome(run: PortRun, index: int) -> Any:
    return run.errors.get(index, run.returned[index])
