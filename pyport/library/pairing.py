"""From a reference and its port to a pair that can be run, with as little declared as may be."""

from collections.abc import Mapping
from dataclasses import dataclass

from pyport.options import Options, Row
from pyport.parity import Pair, with_convention
from pyport.parity.infer import Inference, infer, undeclared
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


def complete(pair: Pair, dims: Mapping[str, tuple[int, int]], options: Options) -> Completed:
    """Infer what the pair leaves undeclared; or, under replay, take it from the recording."""
    pair = with_convention(pair)
    if not undeclared(pair):
        return Completed(pair.replace(dims=dims))
    if options.replay:
        return Completed(with_recorded_specs(pair, dims, options.replay, options.record_command))
    returns = {name: str(kind) for name, kind in (pair.returns or {}).items()}
    inference = infer(
        pair.function, pair.port, pair.args, returns, dims, pair.columns, pair.convention
    )
    return Completed(inference.completed(pair), inference)
