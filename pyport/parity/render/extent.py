"""Say how far a difference reaches, and how to accept one at an edge."""

import keyword
import shlex
from collections.abc import Iterator

from pyport.parity.judge.conditions import Condition
from pyport.parity.pair import Pair
from pyport.parity.render.layout import Block, wrapped
from pyport.parity.report import Failure


def when_text(failure: Failure | None) -> str:
    """As in `X has one row, or x is 0 and y is 0`. Empty unless it is at an edge."""
    alternatives = failure.when if failure else ()
    return ", or ".join(" and ".join(one.words for one in all_) for all_ in alternatives)


def accepting_block(pair: Pair, failure: Failure) -> Iterator[Block]:
    if failure.when:
        ways = ways_to_accept(pair, failure)
        lines = [*ways[:1], *(f"or {way}" for way in ways[1:])]
        yield "To accept it", lines or wrapped("Leave these inputs out of the specs.")


def ways_to_accept(pair: Pair, failure: Failure) -> list[str]:
    """What can be pasted: flags for `pyport check`, or a known difference for a `Pair`."""
    if failure.case.form is not None:
        changed = {k: v for k, v in (pair.args or {}).items() if k in pair.guess.args}
        return [shlex.join(word for k, v in changed.items() for word in ("--arg", f"{k}={v}"))]
    return [*_narrower_ranges(pair, failure), *_known(failure)]


def _narrower_ranges(pair: Pair, failure: Failure) -> list[str]:
    least: dict[str, int] = {}
    for conditions in failure.when:
        sized = [one for one in conditions if one.names and one.names[0] in pair.ranges]
        if not sized:
            return []
        name = sized[0].names[0]
        low, high = pair.ranges[name]
        fine = next((k for k in range(high, low - 1, -1)[-3:] if sized[0].holds({name: k})), low)
        least[name] = max(least.get(name, 0), fine + 1)
    return [" ".join(f"--dim {k}={low}..{pair.ranges[k][1]}" for k, low in least.items())]


def _known(failure: Failure) -> list[str]:
    conditions = [one for alternative in failure.when for one in alternative]
    names = list(dict.fromkeys(name for one in conditions for name in one.names))
    is_python = all(name.isidentifier() and not keyword.iskeyword(name) for name in names)
    if not is_python or not all(one.code for one in conditions):
        return []
    test = " or ".join(" and ".join(map(_code, alternative)) for alternative in failure.when)
    return [f"known=[Known({when_text(failure)!r}, when=lambda {', '.join(names)}: {test})]"]


def _code(condition: Condition) -> str:
    return condition.code.format(*condition.names)
