"""From the sizes of a real call, find which lengths may vary, and which of them together."""

import itertools
import time
from collections.abc import Collection, Iterator, Sequence

from pyport.parity.infer.forms import Forms
from pyport.parity.infer.layout import Group, Layout, dimension_letters, moved
from pyport.parity.infer.probe import Probe, Sizes, is_deliberate
from pyport.parity.pair import DEFAULT_RANGE

_SMALL, _MEDIUM = 4, 16
_LARGEST_COUNT = 30
_BEYOND_SEEN = 2  # ordinary sizes reach so far beyond those of the real call
_MOST_SUBSETS = 150
_SLOW_SECONDS = 0.04


class Lengths:
    """`seen` are the sizes of one call, and `largest` those of any.

    The `held` slots belong to a structure, and do not vary.
    """

    def __init__(
        self, probe: Probe, forms: Forms, seen: Sizes, largest: Sizes, held: Collection[str]
    ) -> None:
        self.probe, self.forms, self.seen, self.held = probe, forms, seen, held
        self.tops = [form.slots(name)[-1] for name, form in forms.items() if form.has_top]
        self.own = [slot for name, form in forms.items() for slot in form.slots(name)]
        self.largest, self.start = largest, self._smaller(_SMALL)
        self.asks_port = False

    def _smaller(self, least: int) -> Sizes:
        """Real data is too large to search at its own size. Lengths that are 1 apart stay so."""
        lengths = {size for slot, size in self.seen.items() if slot not in self.tops}
        small: dict[int, int] = {}
        for size in sorted(size for size in lengths if size > max(least, DEFAULT_RANGE[1])):
            small[size] = small.get(size - 1, least - 1) + 1
        tops = {*self.seen.values()} - lengths
        small |= {size: small.get(size + 1, least // 2 + 1) - 1 for size in tops if size > least}
        return {s: k if s in self.held else small.get(k, k) for s, k in self.seen.items()}

    def settle(self) -> bool:
        """Does the reference run at all, on generated values of these or the real sizes?"""
        for start in {
            str(sizes): sizes for sizes in (self.start, self._smaller(_MEDIUM), self.seen)
        }.values():
            if self._runs([start])[0]:
                began, self.start = time.monotonic(), start
                self._runs([start])  # the first call also loads the files
                self.probe.is_slow |= time.monotonic() - began > _SLOW_SECONDS
                return True
        return False

    def layout(self) -> tuple[Layout, list[Group]]:
        """Also return the groups that can only grow: the reference may just ignore the rest."""
        self.asks_port = self.probe.port_error(self.forms, self.start) is None
        layout = Layout(
            {slot: str(size) for slot, size in self.start.items()}, {}, dict(self.start)
        )
        bounds = self._bounds()
        self.start |= dict.fromkeys(bounds, 1)
        left = [slot for slot in self.start if slot not in (*self.held, *bounds)]
        # Steps of 1 would go unnoticed by a loop that leaves out the last row.
        groups = list(self._groups(left, (-2, 2)))
        # One that can only grow is free too, if a real call has shown that.
        left = [
            s for s in left if self.largest[s] > self.start[s] and not any(s in g for g in groups)
        ]
        groups = sorted([*groups, *self._groups(left, (1,))], key=self._order)
        names = dimension_letters(sum(not self._is_lone_count(g) for g in groups), self.start)
        for group in groups:
            self._describe(layout, group, names)
        for top, slot in bounds.items():
            is_count = any(f.type == "count" and top in f.slots(n) for n, f in self.forms.items())
            layout.lengths[top] = "1.." * is_count + layout.lengths[slot]
        fixed = [slot for slot in self.start if slot in self.own and layout.lengths[slot].isdigit()]
        return layout, list(self._groups(fixed, (1,), largest=1))

    def _order(self, group: Group) -> tuple[bool, int]:
        """The first matrix is m by n, wherever it stands."""
        matrices = [s for name, f in self.forms.items() if f.rank == 2 for s in f.slots(name)]
        return not set(group) & set(matrices), min(map([*matrices, *self.start].index, group))

    def _runs(self, choices: Sequence[Sizes]) -> list[bool]:
        runs = [isinstance(result, tuple) for result in self.probe.outcomes(self.forms, choices)]
        return [
            ran and not (self.asks_port and is_deliberate(self.probe.port_error(self.forms, sizes)))
            for ran, sizes in zip(runs, choices, strict=True)
        ]

    def _bounds(self) -> dict[str, str]:
        """For each index or count that may be anything from 1 to a length, that length."""
        bounds = {}
        for top in self.tops:
            lengths = [
                s for s in self.start if s not in self.tops and self.seen[s] >= self.seen[top]
            ]
            for slot in sorted(lengths, key=self.seen.__getitem__):
                sizes = 1, self.start[slot], self.start[slot] + 1
                if self._runs([self.start | {top: size} for size in sizes]) == [True, True, False]:
                    bounds[top] = slot
                    break
        return bounds

    def _groups(self, left: list[str], steps: Sequence[int], largest: int = 2) -> Iterator[Group]:
        """The smallest sets of slots that can take each step together.

        Only slots that were equal or 1 apart are tried: a few of them, or all but a few.
        """
        tried: set[Group] = set()
        for size in range(1, len(left) + 1):
            alike = (
                [slot for slot in left if 0 <= self.seen[slot] - least <= spread]
                for spread in (0, 1)
                for least in sorted({self.seen[slot] for slot in left})
            )
            subsets = [
                subset
                for slots in alike
                if size <= largest or size > len(slots) - 2 * largest + (len(slots) > 8)
                for subset in itertools.islice(itertools.combinations(slots, size), _MOST_SUBSETS)
                if subset not in tried and not tried.add(subset)  # type: ignore[func-returns-value]
            ]
            for step in steps:
                choices = [moved(self.start, s, self._step(s, step)) for s in subsets]
                subsets = list(itertools.compress(subsets, self._runs(choices)))
            for subset in subsets:
                if set(subset) <= set(left):
                    left = [slot for slot in left if slot not in subset]
                    yield subset

    def _step(self, group: Group, step: int) -> int:
        """No step leads down to 1, which would fit any other length."""
        return step if step > 0 else max(step, 2 - min(self.start[slot] for slot in group)) or 1

    def _is_lone_count(self, group: Group) -> bool:
        counts = (f.slots(name)[0] for name, f in self.forms.items() if f.type == "count")
        is_factor = any(group[0] in form.shape for form in self.forms.values())
        return len(group) == 1 and group[0] in counts and not is_factor

    def _describe(self, layout: Layout, group: Group, names: Iterator[str]) -> None:
        given = [slot for slot in group if slot not in self.own]
        first = (given or [min(group, key=self.start.__getitem__)])[0]
        base = low = high = self.start[first]
        limit = _LARGEST_COUNT if self._is_lone_count(group) else max(DEFAULT_RANGE[1], base + 2)
        most = 3 if self.probe.is_slow else min(self.largest[first] + _BEYOND_SEEN, limit)
        sizes = [size for size in range(1, max(most, base) + 1) if size != base]
        runs = self._runs([moved(self.start, group, size - base) for size in sizes])
        ran = set(itertools.compress(sizes, runs))
        while low - 1 in ran:
            low -= 1
        while high + 1 in ran:
            high += 1
        if self._is_lone_count(group):
            layout.lengths[first] = f"{low}..{high}"
            return
        name = first if given else next(names)
        layout.dims |= {} if given else {name: (low, high)}
        for slot in group:
            offset = self.start[slot] - base
            layout.lengths[slot] = f"{name}{offset:+}" if offset else name
