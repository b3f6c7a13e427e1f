"""From a reference and its port to a pair that can be run, with as little declared as may be."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from pyport.options import Options, Row
from pyport.parity import Pair, with_convention
from pyport.parity.infer import Inference, RealCall, infer, undeclared
from pyport.parity.recording import with_recorded_specs
from pyport.parity.render.inferred import inferred_summary, inferred_text


@dataclass(frozen=True)
class Completed:
    pair: Pair
    inference: Inference | None = None

    @property
    def text(self) -> str:
        """What was assumed, for the user to read."""
        return inferred_text(self.inference) if self.inference else ""

    @property
    def row(self) -> Row:
        return {"inferred": inferred_summary(self.inference)} if self.inference else {}


def complete(
    pair: Pair,
    options: Options,
    calls: Callable[[], Sequence[RealCall]] = tuple,
    dims: Mapping[str, tuple[int, int]] | None = None,
) -> Completed:
    """Infer what the pair leaves undeclared; or, under replay, take it from the recording."""
    pair = with_convention(pair)
    if not undeclared(pair):
        return Completed(pair.replace(dims=dims))
    if options.replay:
        return Completed(
            with_recorded_specs(pair, dims or {}, options.replay, options.record_command)
        )
    returns = {name: str(kind) for name, kind in (pair.returns or {}).items()}
    inference = infer(
        pair.function,
        pair.port,
        pair.args,
        returns,
        dims,
        pair.columns,
        pair.convention,
        calls=calls(),
    )
    return Completed(inference.completed(pair), inference)
