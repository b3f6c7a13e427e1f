"""What inference is asked for, and what it gives."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pyport.parity.errors import SpecError
from pyport.parity.infer.evidence import Evidence
from pyport.parity.infer.forms import Form
from pyport.parity.infer.probe import Probe
from pyport.parity.octave.function import OctaveFunction
from pyport.parity.pair import Pair
from pyport.parity.spec.guess import NO_GUESS, Guess


@dataclass
class Inference:
    """What a Pair takes, given specs included. `notes` say what was assumed, and why."""

    args: dict[str, str]
    returns: dict[str, str] = field(default_factory=dict)
    dims: dict[str, tuple[int, int]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    examples: list[tuple[Any, ...]] = field(default_factory=list)
    guess: Guess = field(default=NO_GUESS, compare=False)
    outputs: tuple[Any, ...] = field(default=(), compare=False)  # the reference's, on one input
    # Real calls that the specs cannot hold, such as those with fewer arguments.
    unlike_examples: list[tuple[Any, ...]] = field(default_factory=list)

    def completed(self, pair: Pair) -> Pair:
        specs = {"args": self.args, "returns": self.returns, "dims": self.dims}
        examples = [*pair.examples, *self.examples, *self.unlike_examples]
        return pair.replace(**specs, examples=examples, guess=self.guess)


@dataclass(frozen=True)
class Request:
    function: OctaveFunction
    port: Callable[..., Any] | None
    shares_draws: bool
    evidence: Evidence
    names: Sequence[str]
    args: Mapping[str, str]  # those that are declared
    returns: Mapping[str, str]
    columns: bool

    def options(self, names: Collection[str]) -> dict[str, list[Form]]:
        """The forms of these arguments, as declared or as the code suggests."""
        options: dict[str, list[Form]] = {}
        for place, name in enumerate(self.names):
            if name in names:
                given = [(name, [Form(fixed=self.args[name])])] if name in self.args else None
                options.update(given or self.evidence.options(name, place))
        if self.columns:
            return {name: [form.upright for form in forms] for name, forms in options.items()}
        return options

    def probe(self, leaves: Iterable[str]) -> Probe:
        open_names = [name for name in leaves if name not in self.args]
        return Probe(self.function, self.port, self.shares_draws, open_names)

    def takes(self, count: int) -> bool:
        args = dict.fromkeys(self.names[:count], "float")
        return self.port is None or is_callable(Pair(self.function, self.port, args))


def is_callable(pair: Pair) -> bool:
    try:
        pair.validate(len(pair.specs))
    except SpecError:
        return False
    return True
