"""A reference, its port, and the domain on which they should agree."""

import dataclasses
import inspect
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from itertools import chain, repeat
from os import PathLike
from typing import Any

import numpy as np

from pyport.parity.errors import SpecError
from pyport.parity.generate.batch import Batch, Literals, call_by_name, count_elements
from pyport.parity.octave.function import OctaveFunction
from pyport.parity.port.convention import PLAIN, Convention
from pyport.parity.port.methods import bound
from pyport.parity.spec.arguments import (
    Computed,
    Drawn,
    Numbers,
    Spec,
    dimension_names,
    parts,
    required_parameters,
)
from pyport.parity.spec.declare import as_spec
from pyport.parity.spec.forms import for_port
from pyport.parity.spec.guess import NO_GUESS, Guess
from pyport.parity.spec.outputs import Known, Output
from pyport.parity.spec.sizes import NoSuchValues, Operation
from pyport.parity.values import MAX_ELEMENTS

DEFAULT_RANGE = (1, 8)
_VALUE = Output()


@dataclass(frozen=True, eq=False)
class Pair:
    """See docs/specs.md. Specs are parsed at once; files are first read when the pair is run."""

    reference: str | PathLike[str] | OctaveFunction
    port: Callable[..., Any]
    args: Mapping[str, Any] | None = None
    returns: Mapping[str, str | Output | Callable[..., Any]] | None = None
    dims: Mapping[str, int | tuple[int, int]] | None = None
    _: KW_ONLY
    assume: Callable[..., Any] | None = None
    known: Sequence[Known] = ()
    examples: Sequence[Sequence[Any]] = ()
    convention: Convention = PLAIN
    columns: bool = False
    random: bool | None = None
    cases: int | None = None
    paths: Iterable[str | PathLike[str]] = ()
    packages: Iterable[str] = ()
    timeout: float = 30
    name: str = ""
    guessed: bool = False  # nobody has confirmed the specs, so they are taken as inferred ones are
    guess: Guess = field(default=NO_GUESS, repr=False)  # which of the specs were inferred
    returns_all: bool = field(default=False, repr=False)  # compare the undeclared outputs too

    def __post_init__(self) -> None:
        if not callable(self.port):
            raise SpecError(f"the port must be a function, but it is {self.port!r}")
        for label, given in (("args", self.args), ("returns", self.returns), ("dims", self.dims)):
            if not isinstance(given, Mapping | None):
                raise SpecError(f"{label} must be a dict by name, but it is {given!r}")
        if not isinstance(self.convention, Convention):
            raise SpecError(f"convention must be a Convention, but it is {self.convention!r}")
        object.__setattr__(self, "port", bound(self.port))
        _ = self.function, self.ranges, self._declared  # a bad declaration fails where it is made
        if self.guessed and self.guess is NO_GUESS:
            free = (name for name, (_, high) in self.ranges.items() if high >= DEFAULT_RANGE[1])
            settled = {*self.convention.without, *self.convention.values}
            names = tuple(name for name in self.specs if name not in settled)
            guess = Guess(names, tuple(free), observed=names if self.examples else ())
            object.__setattr__(self, "guess", guess)

    @cached_property
    def function(self) -> OctaveFunction:
        if isinstance(self.reference, OctaveFunction):
            return self.reference
        return OctaveFunction(
            self.reference, self.timeout, paths=self.paths, packages=self.packages
        )

    @cached_property
    def specs(self) -> dict[str, Spec]:
        return {name: self._spec(name, spec) for name, spec in (self.args or {}).items()}

    @cached_property
    def strategies(self) -> list[Drawn]:
        specs = (part for spec in self.specs.values() for part in parts(spec))
        return [spec for spec in specs if isinstance(spec, Drawn)]

    @cached_property
    def _declared(self) -> dict[str, Output]:
        return {name: _as_output(kind) for name, kind in (self.returns or {}).items()}

    def replace(self, **changes: Any) -> "Pair":
        """A copy with another port, another reference, or any other field changed."""
        return dataclasses.replace(self, **changes)

    @property
    def label(self) -> str:
        return self.name or self.function.path.stem

    @property
    def port_name(self) -> str:
        port = getattr(self.port, "func", self.port)
        return getattr(port, "__name__", type(port).__name__)

    @cached_property
    def shares_draws(self) -> bool:
        """By default, a port is given a generator if it has a parameter called `rng`."""
        if self.random is not None:
            return self.random
        parameters = self._port_signature.parameters.values() if self._port_signature else []
        given = self.specs.keys() - set(self.convention.without)
        return "rng" not in self.specs and any(
            p.name == "rng" and (place >= len(given) or p.kind == p.KEYWORD_ONLY)
            for place, p in enumerate(parameters)
        )

    @property
    def outputs(self) -> dict[str, Output]:
        """What is compared: the outputs up to the last one declared, or all if the port has all."""
        signature = self.function.program.signature
        names = list(signature.outputs) or ["varargout"] * signature.varargout
        if not self._declared.keys() <= set(names):  # then they are labels, in order
            names = [*self._declared, *names[len(self._declared) :]]
        if self._declared and not self.returns_all:
            names = names[: 1 + max(map(names.index, self._declared))]
        return {name: self._declared.get(name, _VALUE) for name in names}

    def fitted_to(self, returned: Any) -> "Pair":
        """This pair, or a copy that compares all outputs if the port's result has them all.

        An output that both sides have is never left unchecked for want of a declaration.
        """
        if not isinstance(returned, tuple) or len(returned) <= len(self.outputs):
            return self
        has_all = len(returned) == len(self.function.program.signature.outputs)
        return self.replace(reference=self.function, returns_all=True) if has_all else self

    @property
    def literals(self) -> Literals:
        program = self.function.program
        numbers = (number for number in program.numbers if 1e-300 < number < 1e300)
        strings = (
            s for s in program.strings if 0 < len(s) <= 20 and s.isascii() and s.isprintable()
        )
        return Literals(tuple(numbers), tuple(strings))

    def argument_names(self, count: int) -> list[str]:
        """The labels of the specs, or else the reference's own names."""
        if len(self.specs) == count or (count < len(self.specs) and not self.convention.is_plain):
            return list(self.specs)[:count]
        return self.function.program.signature.argument_names(count)

    def parameters(self, labels: Collection[str]) -> list[str]:
        """The reference's own names for some of the arguments."""
        signature = self.function.program.signature
        own = chain(signature.inputs, repeat("varargin"))
        return [name for label, name in zip(self.specs, own, strict=False) if label in labels]

    @cached_property
    def usually_positive(self) -> list[str]:
        """Guessed scalars after the first argument: mostly rates, widths and limits."""
        is_shown = self.examples and not self.guess.observed
        later = [] if is_shown else list(self.specs.items())[1:]
        return [
            name
            for name, spec in later
            if name in self.guess.args and isinstance(spec, Numbers) and spec.type == "float"
            if name not in self.guess.observed
            if not spec.shape and not dimension_names(spec) and sum(spec.bounds({})) == 0
        ]

    def batch_of(self, inputs: Sequence[Any]) -> Batch:
        """Make a one-case batch of the user's own inputs."""
        is_real = bool(self.guess.args)  # real calls come in more forms than the specs have
        if self.specs and len(inputs) != len(self.specs) and not is_real:
            names = ", ".join(self.specs)
            raise SpecError(f"the pair takes {len(self.specs)} inputs ({names}), not {len(inputs)}")
        specs = {name: self.specs.get(name) for name in self.argument_names(len(inputs))}
        return Batch.of_inputs(specs, inputs, loosely=is_real)

    def admitted(self, batch: Batch) -> Batch:
        """The cases that meet the pair's assumption."""
        return batch if self.assume is None else batch.take(self.admits(batch))

    def admits(self, batch: Batch) -> list[int]:
        names, sizes = required_parameters(self.assume) if self.assume else [], batch.sizes or {}
        # Cases that leave out an argument were made from ones that met the assumption with it.
        if self.assume is None or (self.specs.keys() - batch.columns.keys()) & set(names):
            return list(range(len(batch)))
        # Only those that it names are copied for it. If it names another, the error lists all.
        is_known = set(names) <= {*batch.columns, *sizes}
        wanted = {
            k: for_port(batch.specs[k], c)
            for k, c in batch.columns.items()
            if k in names or not is_known
        }
        cases = (
            {**sizes, **{k: values[i] for k, values in wanted.items()}} for i in range(len(batch))
        )
        return [i for i, case in enumerate(cases) if call_by_name(self.assume, case, names)]

    def known_at(self, batch: Batch, index: int) -> list[Known]:
        """The known differences that apply to one case."""
        case = batch.named(index) if self.known else {}
        return [k for k in self.known if k.when is None or call_by_name(k.when, case)]

    def validate(self, count: int) -> None:
        """Refuse a pair whose sides cannot be called with `count` arguments, or compared."""
        signature, file = self.function.program.signature, self.function.path.name
        if count > len(signature.inputs) and not signature.varargin:
            takes = f"{len(signature.inputs)} arguments ({', '.join(signature.inputs)})"
            raise SpecError(f"{file} takes {takes}, but {count} are declared")
        if len(self.outputs) > len(signature.outputs) and not signature.varargout:
            has = f"{len(signature.outputs)} outputs ({', '.join(signature.outputs)})"
            raise SpecError(f"{file} has {has}, but {len(self.outputs)} are declared")
        if all(output.kind == "ignore" for output in self.outputs.values()):
            raise SpecError(f"{file} has no output to compare")
        for known in self.known:
            if known.output not in (None, *self.outputs, *signature.outputs):
                raise SpecError(f"a known difference names {known.output!r}, which is no output")
        convention, names = self.convention, self.argument_names(count)
        for name in (*convention.names, *convention.without, *convention.values):
            if name not in (*self.specs, *names, *signature.inputs):
                raise SpecError(f"the convention names {name!r}, which is no argument")
        if self._port_signature:
            positions, keywords = convention.places(self.port, names)
            options = dict.fromkeys([*keywords, *convention.options, *["rng"] * self.shares_draws])
            try:
                self._port_signature.bind(*positions, **options)
            except TypeError as error:
                message = f"{self.port_name} cannot be called with {count} arguments: {error}"
                raise SpecError(message) from None

    @cached_property
    def largest_case(self) -> int:
        """The number of elements in one case at the largest sizes."""
        try:
            sizes = {name: high for name, (_, high) in self.ranges.items()}
            elements = sum(count_elements(spec, sizes) for spec in self.specs.values())
        except NoSuchValues:
            return 1
        if elements > MAX_ELEMENTS:
            limit = f"the limit of {MAX_ELEMENTS:,}"
            raise SpecError(f"one case would hold {elements:,} elements, more than {limit}")
        return max(elements, 1)

    @cached_property
    def _port_signature(self) -> inspect.Signature | None:
        try:
            return inspect.signature(self.port, follow_wrapped=False)
        except (TypeError, ValueError):  # a built-in
            return None

    def _spec(self, name: str, declared: Any) -> Spec:
        try:
            spec = as_spec(declared)
        except SpecError as error:
            raise SpecError(f"argument {name}: {error}") from None
        if self.columns and isinstance(spec, Numbers) and len(spec.shape) == 1:
            # As a sum, a length of 1 is not mistaken for the notation of a row.
            return dataclasses.replace(spec, shape=(Operation("+", spec.shape[0], 0), 1))
        return spec

    @cached_property
    def ranges(self) -> dict[str, tuple[int, int]]:
        used = [name for spec in self.specs.values() for name in dimension_names(spec)]
        functions = [p for s in self.specs.values() for p in parts(s) if isinstance(p, Computed)]
        asked = {name for computed in functions for name in computed.parameters}
        ranges = dict.fromkeys(used, DEFAULT_RANGE)
        for name, given in (self.dims or {}).items():
            if name not in ranges and name not in asked:
                raise SpecError(f"no spec uses the dimension {name!r}; they use {list(ranges)}")
            ends = tuple(given) if isinstance(given, tuple | list) else (given, given)
            whole = len(ends) == 2 and all(isinstance(end, int | np.integer) for end in ends)
            if not whole or not 0 <= ends[0] <= ends[1]:
                raise SpecError(f"dimension {name} needs a range such as (1, 8), not {given!r}")
            ranges[name] = int(ends[0]), int(ends[1])
        return ranges


def _as_output(declared: str | Output | Callable[..., Any]) -> Output:
    if isinstance(declared, Output):
        return declared
    return Output(map=declared) if callable(declared) else Output(declared)
