"""A batch: cases of one shape, held column by column, and how specs fill one."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import cycle, islice
from random import Random
from typing import Any

import numpy as np

from pyport.parity.errors import ParityError, SpecError
from pyport.parity.generate.numbers import draw_numbers
from pyport.parity.generate.text import draw_text
from pyport.parity.spec import arguments as specs
from pyport.parity.spec.arguments import Spec, python_shape, required_parameters
from pyport.parity.spec.forms import as_column, for_octave, for_port
from pyport.parity.spec.guess import OtherForm
from pyport.parity.spec.sizes import Sizes, evaluate_shape
from pyport.parity.values import Array, Column, object_array, take


@dataclass(frozen=True)
class Batch:
    """Inputs in the port's terms. `sizes` is None for inputs that the user supplied."""

    specs: Mapping[str, Spec | None]
    columns: Mapping[str, Column]
    seeds: Array  # one a case, for shared random draws
    sizes: Sizes | None = None
    form: OtherForm | None = None  # if they are not of the pair's own specs

    @classmethod
    def of_inputs(
        cls, specs: Mapping[str, Spec | None], inputs: Iterable[Any], *, loosely: bool = False
    ) -> "Batch":
        """One case that was supplied. `loosely`, a value that does not fit goes without a spec."""
        specs, columns = dict(specs), {}
        for name, value in zip(list(specs), inputs, strict=True):
            try:
                columns[name] = as_column(name, specs[name], value)
            except SpecError:
                if not loosely:
                    raise
                specs[name], columns[name] = None, [value]
        return cls(specs, columns, np.zeros(1, dtype=np.int64))

    def __len__(self) -> int:
        return len(self.seeds)

    def take(self, indices: Sequence[int] | Array) -> "Batch":
        columns = {name: take(column, indices) for name, column in self.columns.items()}
        return replace(self, columns=columns, seeds=self.seeds[np.asarray(indices, dtype=np.intp)])

    def first(self, count: int) -> "Batch":
        return self if len(self) <= count else self.take(range(count))

    def with_column(self, name: str, column: Column) -> "Batch":
        return replace(self, columns={**self.columns, name: column})

    def with_arguments(self, count: int) -> "Batch":
        """The same cases, with the arguments after the first `count` left out."""
        names = list(self.columns)[:count]
        specs, columns = {n: self.specs[n] for n in names}, {n: self.columns[n] for n in names}
        return replace(self, specs=specs, columns=columns)

    def octave_seeds(self, shares_draws: bool) -> Array | None:
        """Octave's generator is seeded only where the port shares its draws."""
        return self.seeds.astype(np.float64) if shares_draws else None

    def octave_columns(self) -> list[Column]:
        return [for_octave(self.specs[name], column) for name, column in self.columns.items()]

    def port_columns(self) -> list[list[Any]]:
        return [for_port(self.specs[name], column) for name, column in self.columns.items()]

    def inputs(self, index: int) -> dict[str, Any]:
        """One case as the port receives it."""
        return {
            name: for_port(self.specs[name], column[index : index + 1])[0]
            for name, column in self.columns.items()
        }

    def named(self, index: int) -> dict[str, Any]:
        """All that a function in a pair's declaration may ask of one case."""
        return {**(self.sizes or {}), **self.inputs(index)}

    def octave_inputs(self, index: int) -> dict[str, Any]:
        values = (column[0] for column in self.take([index]).octave_columns())
        return dict(zip(self.columns, values, strict=True))


@dataclass(frozen=True)
class Literals:
    """The numbers and strings in the reference's source, which are worth trying as inputs."""

    numbers: tuple[float, ...] = ()
    strings: tuple[str, ...] = ()


@dataclass
class Filler:
    """Fills one batch. `drawn` holds the values that Hypothesis drew for each strategy."""

    sizes: Sizes
    literals: Literals
    drawn: Mapping[specs.Drawn, Sequence[Any]]
    rng: np.random.Generator
    generic: bool = False  # leave out the values that lie at an edge
    earlier: dict[str, Callable[[], list[Any]]] = field(default_factory=dict)

    def batch(self, args: Mapping[str, Spec], count: int) -> Batch:
        kinds = self.rng.random(count)
        columns = {}
        for name, spec in args.items():
            columns[name] = self._column(spec, kinds)
            self.earlier[name] = partial(for_port, spec, columns[name])
        return Batch(args, columns, self.rng.integers(2**32, size=count), self.sizes)

    def _column(self, spec: Spec, kinds: Array) -> Column:
        count = len(kinds)
        match spec:
            case specs.Numbers():
                own = self.literals.numbers
                stack = draw_numbers(spec, self.sizes, kinds, own, self.rng, generic=self.generic)
                if "sparse" not in spec.traits:
                    return stack
                from scipy.sparse import csr_array

                return [csr_array(matrix) for matrix in stack]
            case specs.Text():
                random = Random(int(self.rng.integers(2**63)))
                return [draw_text(spec, self.sizes, self.literals.strings, random) for _ in kinds]
            case specs.OneOf(values):
                return [values[index] for index in self.rng.integers(len(values), size=count)]
            case specs.Drawn():
                return list(islice(cycle(self.drawn[spec]), count))
            case specs.Struct(fields):
                rows = self._rows(list(fields.values()), kinds)
                return [dict(zip(fields, row, strict=True)) for row in rows]
            case specs.Cells(items):
                return [list(row) for row in self._rows(items, kinds)]
            case specs.Repeated(item, shape):
                lengths = python_shape(shape, self.sizes)
                flat = object_array(self._values(item, kinds.repeat(math.prod(lengths))))
                arrays = flat.reshape(count, *lengths)
                return [list(array) if array.ndim == 1 else array for array in arrays]
            case specs.Computed():
                return _stacked(list(self._computed(spec, kinds)))

    def _values(self, spec: Spec, kinds: Array) -> list[Any]:
        column = self._column(spec, kinds) if len(kinds) else []
        return column if isinstance(column, list) else for_port(spec, column)

    def _rows(self, items: Sequence[Spec], kinds: Array) -> list[tuple[Any, ...]]:
        columns = [self._values(item, kinds) for item in items]
        return list(zip(*columns, strict=True)) if columns else [()] * len(kinds)

    def _computed(self, spec: specs.Computed, kinds: Array) -> Iterator[Any]:
        known = {name: self._values(inner, kinds) for name, inner in spec.ingredients.items()}
        for name in spec.parameters:
            if name not in known and name in self.earlier:
                known[name] = self.earlier[name]()
        fixed = {**self.sizes, "rng": self.rng}
        for index in range(len(kinds)):
            case = {name: values[index] for name, values in known.items()}
            yield call_by_name(spec.function, fixed | case, spec.parameters)


def call_by_name(
    function: Callable[..., Any], known: Mapping[str, Any], names: Sequence[str] | None = None
) -> Any:
    """Call a function from a pair's declaration with the values that its parameters name."""
    names = required_parameters(function) if names is None else names
    label = getattr(function, "__name__", "a function")
    if unknown := [name for name in names if name not in known]:
        raise SpecError(f"{label} asks for {unknown[0]!r}, which is none of {', '.join(known)}")
    try:
        return function(**{name: known[name] for name in names})
    except ParityError:
        raise
    except Exception as error:
        raise SpecError(f"{label} in the pair raised {type(error).__name__}: {error}") from error


def _stacked(values: list[Any]) -> Column:
    plain = all(type(value) is np.ndarray and value.dtype.kind in "biufc" for value in values)
    alike = plain and len({(value.shape, value.dtype) for value in values}) == 1
    return np.array(values) if alike else values


def _room(shape: specs.Shape, sizes: Sizes) -> int:
    return math.prod(max(length, 1) for length in evaluate_shape(shape, sizes))


def count_elements(spec: Spec, sizes: Sizes) -> int:
    """How many numbers or characters one case holds, so far as the spec tells."""
    match spec:
        case specs.Numbers(shape=shape):
            return _room(shape, sizes)
        case specs.Text(longest=longest, rows=rows):
            return 1 + _room((longest, 1 if rows is None else rows), sizes)
        case specs.Repeated(item, shape):
            return _room(shape, sizes) * (8 + count_elements(item, sizes))
        case specs.Struct(fields) | specs.Computed(_, fields):
            return 1 + sum(count_elements(inner, sizes) for inner in fields.values())
        case specs.Cells(items):
            return 1 + sum(count_elements(inner, sizes) for inner in items)
    return 1
