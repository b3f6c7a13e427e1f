"""Try inputs on either side. What the two sides return is never compared here."""

import functools
import linecache
import re
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pyport.parity.deadline import OutOfTime, time_limit
from pyport.parity.errors import OctaveError, OctaveLost, SpecError
from pyport.parity.generate.batch import Batch, Filler, Literals
from pyport.parity.infer.forms import MATRIX, SQUARE, Form, Forms, assemble
from pyport.parity.infer.values import is_plain
from pyport.parity.octave.function import OctaveFunction
from pyport.parity.octave.obstacles import obstacle
from pyport.parity.port.run import PortRun, run_port
from pyport.parity.port.watchdog import PortTimeout
from pyport.parity.spec.arguments import Numbers, dimension_names, parts
from pyport.parity.spec.notation import parse_spec
from pyport.parity.spec.sizes import NoSuchValues
from pyport.parity.spec.structure import is_structured
from pyport.parity.watch import same_results

Sizes = dict[str, int]
ProbeResult = tuple[Any, ...] | BaseException

_CALL_SECONDS = 2.0
_TOTAL_SECONDS = 30.0
_TOO_SLOW = "hangs or is too slow on guessed inputs."
_SOLVERS = "fminunc fmincg fminsearch fminbnd fsolve fzero sqp ode45 lsode quad integral"
SOLVERS = frozenset(_SOLVERS.split())
# Values that nearly any function accepts: positive, below 1, and without ties.
_TAME = "in 0.1..0.9 distinct"

_parsed = functools.lru_cache(maxsize=1024)(parse_spec)


class NeedsSpec(SpecError):
    """Inference failed. `names` are the arguments to declare."""

    def __init__(self, names: Sequence[str], reason: str, example: str = "float[m,n]") -> None:
        self.names = list(dict.fromkeys(name.partition(".")[0] for name in names))
        self.example = example
        needs = "needs" if len(self.names) == 1 else "need"
        advice = f"\nGive one as in --arg '{self.names[0]}={example}'." if example else ""
        super().__init__(f"{', '.join(self.names)} {needs} a spec: {reason}{advice}")


class Hangs(NeedsSpec):
    """The reference did not return on one of the guesses."""


class Probe:
    """Runs one case for each choice of sizes. The same request always makes the same inputs."""

    def __init__(
        self,
        function: OctaveFunction,
        port: Callable[..., Any] | None,
        shares_draws: bool,
        open_names: Sequence[str],
    ) -> None:
        self.function = function.within(_CALL_SECONDS)
        self.port, self.shares_draws, self.open_names = port, shares_draws, open_names
        self.errors: list[OctaveError] = []
        self.hangs = 0
        self.is_slow = bool(function.program.called & SOLVERS)
        self.function.load()
        self._deadline = time.monotonic() + _TOTAL_SECONDS

    def reference(self, batches: Sequence[Batch]) -> list[ProbeResult]:
        """What Octave makes of every case of the batches, in one round trip."""
        count, program = sum(map(len, batches)), self.function.program
        if not count:
            return []
        parts = zip(*(batch.octave_columns() for batch in batches), strict=True)
        columns = [[value for column in part for value in column] for part in parts]
        seeds = np.zeros(count) if program.draws else None
        nargout = len(program.signature.outputs) or int(program.signature.varargout)
        # The clock can end a search, but never changes what a search finds.
        try:
            with time_limit(self._deadline - time.monotonic()):
                results = self.function.run(columns, count, nargout, seeds=seeds, max_lost=1)
        except OutOfTime:
            raise NeedsSpec(self.open_names, f"{program.path.name} {_TOO_SLOW}") from None
        errors = [error for error in results.errors.values() if isinstance(error, OctaveError)]
        self.errors += errors
        for error in errors:
            # Steering round a missing function would leave its branch uncompared.
            if found := obstacle(error, program, len(columns)):
                raise found
            if isinstance(error, OctaveLost):
                self.hangs += 1
                raise Hangs(self.open_names, f"{program.path.name} {_TOO_SLOW}")
        return [results.errors.get(index) or results.case(index) for index in range(count)]

    def outcomes(self, forms: Forms, choices: Sequence[Sizes]) -> list[ProbeResult]:
        specs = _tame_specs(forms)
        batches = [_tame_batch(specs, sizes) for sizes in choices]
        results = iter(self.reference([batch for batch in batches if batch]))
        return [next(results) if batch else NoSuchValues() for batch in batches]

    def works_piecewise(self, forms: Forms, sizes: Sizes, names: Sequence[str]) -> bool:
        """Does the reference treat each element or column of these arguments by itself?"""
        whole = _tame_batch(_tame_specs(forms), sizes)
        if whole is None or not set(names) <= whole.columns.keys():
            return False
        stacks = {name: np.asarray(whole.columns[name]) for name in names}
        pieces = [
            replace(whole, columns={**whole.columns, **{n: x[..., [k]] for n, x in stacks.items()}})
            for k in range(min(stack.shape[-1] for stack in stacks.values()))
        ]
        results = self.reference([whole, *pieces])
        returned = [result for result in results if isinstance(result, tuple)]
        return len(returned) == len(results) and all(
            _is_made_of(at_once, singly) for at_once, *singly in zip(*returned, strict=True)
        )

    def run_port(self, batch: Batch) -> PortRun | None:
        if self.port is None:
            return None
        run = run_port(self.port, batch, self.function.timeout, self.shares_draws)
        if any(isinstance(error, PortTimeout) for error in run.errors.values()):
            self.port = None  # the check will report it; here it would cost a timeout each time
        return run

    def port_error(self, forms: Forms, sizes: Sizes) -> BaseException | None:
        batch = _tame_batch(_tame_specs(forms), sizes)
        run = self.run_port(batch) if batch else None
        return run.errors.get(0) if run else None


def _is_made_of(whole: Any, pieces: list[Any]) -> bool:
    """Is it the pieces' numbers in some order, or else the same as each of them?"""
    if all(same_results([whole], [piece]) for piece in pieces):
        return True
    if not all(is_plain(value) for value in (whole, *pieces)):
        return False
    together = np.concatenate([piece.ravel() for piece in pieces])
    return same_results([np.sort(whole.ravel())], [np.sort(together)])


def is_deliberate(error: BaseException | None) -> bool:
    """Did the port's own `raise` or `assert` turn the input down? That declares a domain."""
    steps = list(traceback.walk_tb(error.__traceback__)) if error else []
    if not steps or isinstance(error, NotImplementedError):
        return False
    frame, line = steps[-1]
    if str(frame.f_globals.get("__name__")).partition(".")[0] in ("numpy", "scipy"):
        return False
    return linecache.getline(frame.f_code.co_filename, line).split()[:1] in (["raise"], ["assert"])


def slots_of(forms: Forms) -> list[str]:
    """Every open length, and the dimensions of the specs that were given."""
    names = (
        dimension_names(_parsed(form.fixed)) if form.fixed else form.slots(name)
        for name, form in forms.items()
    )
    return list(dict.fromkeys(slot for group in names for slot in group))


def fill(texts: Mapping[str, str], sizes: Sizes, count: int) -> Batch | None:
    return _fill({name: _parsed(text) for name, text in texts.items()}, sizes, count)


def _fill(
    specs: Mapping[str, Any], sizes: Sizes, count: int, generic: bool = False
) -> Batch | None:
    try:
        return Filler(sizes, Literals(), {}, np.random.default_rng(0), generic).batch(specs, count)
    except NoSuchValues:
        return None


def _tame_batch(specs: Mapping[str, Any], sizes: Sizes) -> Batch | None:
    # A structure cannot be made tame by `distinct`, and would be drawn at one of its edges.
    arrays = (part for spec in specs.values() for part in parts(spec) if isinstance(part, Numbers))
    is_generic = any(is_structured(spec) or "scaled" in spec.traits for spec in arrays)
    batch = _fill(specs, sizes, 1, is_generic) if min(sizes.values(), default=1) > 0 else None
    for column in batch.columns.values() if batch else ():
        if isinstance(column, np.ndarray) and column.dtype == bool and column.ndim > 1:
            column[...] = True  # a mask may be too long, as long as its tail is false
    return batch


def _tame_specs(forms: Forms) -> dict[str, Any]:
    texts = assemble({name: _tame(form).text(form.slots(name)) for name, form in forms.items()})
    specs = {name: _parsed(text) for name, text in texts.items()}
    for name, spec in specs.items():
        if name in forms and forms[name].has_top and isinstance(spec, Numbers):
            specs[name] = replace(spec, low=spec.high)  # only the top shows what an index must fit
    return specs


def _tame(form: Form) -> Form:
    if form.shape == MATRIX and form.modifiers in ("symmetric", "positive definite"):
        return replace(form, shape=SQUARE)  # its two lengths have been found equal
    is_free = form.type == "float" and form.modifiers in ("", "with nan")
    if form.type == "float" and re.fullmatch(r"in \S+", form.modifiers):
        return replace(form, modifiers=f"{form.modifiers} distinct")
    return replace(form, modifiers=_TAME) if is_free else form
