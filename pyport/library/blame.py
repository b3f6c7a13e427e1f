"""Find the helper from which a difference comes, by having Octave answer in its port's place."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from pyport.parity import Pair, ParityError
from pyport.parity.deadline import OutOfTime, time_limit
from pyport.parity.generate.batch import Batch
from pyport.parity.judge.prepare import in_port_form
from pyport.parity.port.silence import silenced
from pyport.parity.search.baseline import Baseline
from pyport.parity.search.sides import Unrepeatable


def blame(
    pair: Pair, cases: Sequence[Batch], helpers: Mapping[str, Pair], seconds: float
) -> list[str]:
    """The fewest helpers with whose originals the pair agrees on the cases on which it differs.

    `helpers` come callees first, so that the deepest one is kept.
    """
    called: set[str] = set()

    def agrees_with(names: Sequence[str]) -> bool:
        with ExitStack() as stack:
            for name in names:
                stack.enter_context(_replaced(helpers[name].port, stand_in(name)))
            return not any(baseline.judge().failures for baseline in baselines)

    def stand_in(name: str) -> Any:
        def call(*args: Any, **keywords: Any) -> Any:
            called.add(name)
            return _as_in_octave(helpers[name], args, keywords)

        return call

    baselines, blamed = [Baseline(pair, case) for case in cases], []
    with suppress(OutOfTime, ParityError, Unrepeatable), time_limit(seconds), silenced():
        if not agrees_with([]) and agrees_with(list(helpers)):
            blamed = [name for name in helpers if name in called]
            for name in blamed[::-1]:
                if (others := [other for other in blamed if other != name]) and agrees_with(others):
                    blamed = others
    return blamed


def _as_in_octave(helper: Pair, args: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
    """The port's own result, unless the original has another on these arguments."""
    try:
        own = helper.port(*args, **keywords)
    except Exception as error:
        own = error
    with suppress(ParityError):  # the caller passes what the helper's specs cannot describe
        baseline = Baseline(helper.replace(port=lambda *_: own), helper.batch_of(args))
        for _, failure in baseline.suspects({}):
            results = [in_port_form(v, failure.actual[k]) for k, v in failure.expected.items()]
            if results:
                return tuple(results) if len(results) > 1 else results[0]
    if isinstance(own, Exception):
        raise own
    return own


@contextmanager
def _replaced(function: object, other: object) -> Iterator[None]:
    """Wherever a module has imported the function."""
    spaces = [getattr(module, "__dict__", {}) for module in list(sys.modules.values())]
    places = [(space, key) for space in spaces for key, v in space.items() if v is function]
    for space, key in places:
        space[key] = other
    try:
        yield
    finally:
        for space, key in places:
            space[key] = function
