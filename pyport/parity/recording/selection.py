"""Choose the cases that a recording keeps, and measure the reference on them."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyport.parity.errors import NotRun, OctaveLost
from pyport.parity.generate.batch import Batch
from pyport.parity.generate.simplify import complexity
from pyport.parity.recording.contents import Group
from pyport.parity.recording.layout import identity
from pyport.parity.recording.reference import RecordedSide
from pyport.parity.search.causes import edges_of
from pyport.parity.search.measure import Stored
from pyport.parity.search.sides import MAX_LOST
from pyport.parity.values import Results, is_sparse, leaves_of

MOST_ELEMENTS = 10_000_000  # all the cases tried are in memory at once
_FEWEST_KEPT, _MOST_KEPT = 3, 400
_MOST_NUMBERS_KEPT = 200_000
_SHARE_THAT_SHOWS_NOTHING = 0.1
# Measuring a case takes about 120 calls. One in 16 is always measured, and more while time lasts.
_CASES_FOR_EACH_KEPT = 16
_SECONDS = 30


@dataclass(frozen=True)
class TriedCase:
    batch: Batch
    results: Results
    index: int
    is_telling: bool  # errors, results that are all NaN and known differences say nothing
    kind: Hashable  # of its result


def tried_cases(side: RecordedSide, batches: Sequence[Batch]) -> Iterator[TriedCase]:
    """Cases that hang or kill Octave are left out: what they do depends on the machine."""
    lost = elements = 0
    for batch in batches:
        results = side.run(batch, MAX_LOST)
        lost += sum(isinstance(error, OctaveLost) for error in results.errors.values())
        cut = {i for i, error in results.errors.items() if isinstance(error, OctaveLost | NotRun)}
        if ended := [index for index in range(len(batch)) if index not in cut]:
            batch, results = batch.take(ended), results.take(ended)
            jumps = side.jumps(batch, results)
            # At a step, plain numbers come first: their ties are exact, and so can be judged.
            for index in np.argsort(complexity(batch) * jumps, kind="stable").tolist():
                yield _tried(side, batch, results, index, bool(jumps[index]))
        elements += len(batch) * sum(getattr(c[0], "size", 1) for c in results.outputs)
        if lost >= MAX_LOST or elements > 2 * MOST_ELEMENTS:
            return


def _tried(
    side: RecordedSide, batch: Batch, results: Results, index: int, jumps: bool
) -> TriedCase:
    if error := results.errors.get(index):
        return TriedCase(batch, results, index, False, getattr(error, "identifier", ""))
    leaves = list(leaves_of(results.case(index)))
    arrays = [v.ravel() for v in leaves if isinstance(v, np.ndarray) and v.dtype.kind in "biufc"]
    numbers = np.concatenate([np.empty(0), *arrays])
    is_nan = np.isnan(numbers)
    has_text = any(isinstance(leaf, str) for leaf in leaves)
    is_telling = has_text or not (len(numbers) and is_nan.all())
    is_telling &= all(known.output for known in side.pair.known_at(batch, index))
    traits = is_nan, np.isinf(numbers), numbers == 0, numbers.real < 0, numbers.imag != 0
    is_ordinary = not any(edges_of(side.pair, batch.take([index])))
    kind = is_telling, jumps, is_ordinary, *(bool(trait.any()) for trait in traits)
    return TriedCase(batch, results, index, is_telling, kind)


def select(side: RecordedSide, found: Sequence[TriedCase], cases: int) -> tuple[list[Group], int]:
    """Return the cases that are kept, and how many of them are telling."""
    pair = side.pair
    least = min(max(_FEWEST_KEPT, math.isqrt(cases), cases // _CASES_FOR_EACH_KEPT), _MOST_KEPT)
    most = least if pair.cases else _MOST_KEPT  # a pair that declares its cases is taken to be slow
    kept: dict[int, list[tuple[TriedCase, Stored]]] = defaultdict(list)
    seen, counts, room = set(), Counter[bool](), _MOST_NUMBERS_KEPT
    deadline = time.monotonic() + _SECONDS
    for one in _varied_order(found):
        count = counts.total()
        if count >= most or (count >= _FEWEST_KEPT and room < 0):
            break
        if count >= least and time.monotonic() > deadline:
            break
        if not one.is_telling and counts[False] >= 1 + _SHARE_THAT_SHOWS_NOTHING * count:
            continue
        if (key := identity(pair, one.batch, one.index, with_seed=pair.shares_draws)) in seen:
            continue
        seen.add(key)
        stored, size = _measured(side, one)
        kept[id(one.batch)].append((one, stored))
        counts[one.is_telling] += 1
        room -= size
    return [_group(members) for members in kept.values()], counts[True]


def select_further(side: RecordedSide, found: Sequence[TriedCase]) -> list[Group]:
    """Each of these batches was made for a purpose, so they take turns for the room there is."""
    kept: dict[int, list[tuple[TriedCase, Stored]]] = defaultdict(list)
    sizes = Counter(id(one.batch) for one in found)
    # A stride that is no simple fraction spreads the first turns over the whole of a batch.
    turns = sorted(found, key=lambda one: one.index * 0.618 % 1 * sizes[id(one.batch)])
    room, deadline = _MOST_NUMBERS_KEPT, time.monotonic() + _SECONDS
    for one in turns[:_MOST_KEPT]:
        if room < 0 or time.monotonic() > deadline:
            break
        stored, size = _measured(side, one)
        kept[id(one.batch)].append((one, stored))
        room -= size
    return [replace(_group(members), is_further=True) for members in kept.values()]


def _measured(side: RecordedSide, one: TriedCase) -> tuple[Stored, int]:
    """What is stored of a case besides its results, and how many numbers it all takes."""
    case, results = one.batch.take([one.index]), one.results.take([one.index])
    stored = side.measure(case, results)
    outputs = [run.outputs for run in (results, *stored.reruns.values())]
    return stored, sum(map(_size, leaves_of([dict(case.columns), outputs, stored.tables])))


def _varied_order(found: Sequence[TriedCase]) -> list[TriedCase]:
    """Rare kinds of result get more than their share, and within a kind the shapes take turns."""
    rng, turns = np.random.default_rng(0), Counter[Hashable]()
    kinds: dict[Hashable, list[tuple[float, TriedCase]]] = defaultdict(list)
    for one in found:
        turns[one.kind, id(one.batch)] += 1
        kinds[one.kind].append((turns[one.kind, id(one.batch)] + rng.random(), one))
    ranked = [
        ((rank + 0.5) / math.sqrt(len(members)), one)
        for members in kinds.values()
        for rank, (_, one) in enumerate(sorted(members, key=lambda member: member[0]))
    ]
    return [one for _, one in sorted(ranked, key=lambda member: member[0])]


def _size(leaf: Any) -> int:
    return int(
        leaf.nnz if is_sparse(leaf) else len(leaf) if isinstance(leaf, str) else np.size(leaf)
    )


def _group(members: list[tuple[TriedCase, Stored]]) -> Group:
    first, indices = members[0][0], [one.index for one, _ in members]
    stored = [stored for _, stored in members]
    return Group(first.batch.take(indices), first.results.take(indices), stored)
