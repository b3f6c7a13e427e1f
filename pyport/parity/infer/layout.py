"""Find which lengths the reference needs to be equal, and how small and large each may be.

A port that merely fails on unequal lengths has no say: that is a fault for the check to find.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice

from pyport.parity.infer.forms import Form, Forms
from pyport.parity.infer.probe import Probe, Sizes, is_deliberate, slots_of
from pyport.parity.pair import DEFAULT_RANGE

USUAL = 5
_LONGEST = 12
_MAX_SUBSETS = 200
_TOP_SLOT = r"\b_\w+_top\b"
_LETTERS = "mnkpqrstuvw"

Group = tuple[str, ...]


@dataclass
class Layout:
    lengths: dict[str, str] = field(default_factory=dict)  # an expression for each slot
    dims: dict[str, tuple[int, int]] = field(default_factory=dict)
    unequal: Sizes = field(default_factory=dict)  # sizes for the slots, as unlike as may be
    port_refuses: bool = False  # the port turns down, on purpose, sizes that the reference takes

    def texts(self, forms: Forms) -> dict[str, str]:
        return {name: self._text(name, form) for name, form in forms.items()}

    def _text(self, name: str, form: Form) -> str:
        def factor(slot: re.Match[str]) -> str:
            length = self.lengths[slot[0]]
            return length if length.isalnum() else f"({length})"

        text = form.text([self.lengths[slot] for slot in form.slots(name)])
        return text if form.fixed else re.sub(_TOP_SLOT, factor, text)


def starts(forms: Forms, thorough: bool) -> Iterator[list[Sizes]]:
    """Sizes at which the reference may run, in rounds from the likeliest."""
    slots = slots_of(forms)
    yield [dict.fromkeys(slots, USUAL)]
    if not slots:
        return
    yield [dict.fromkeys(slots, size) for size in (3, 2, 4, _LONGEST)]
    if thorough and len(slots) > 1:
        usual = dict.fromkeys(slots, USUAL)
        subsets = islice(_subsets(slots, 2), _MAX_SUBSETS // 4)
        yield [moved(usual, subset, 1) for subset in subsets]
        yield [usual | {slot: size} for size in (4, 3, 2, 7, 8) for slot in slots]


def find_layout(probe: Probe, forms: Forms, start: Sizes, *, for_both: bool = False) -> Layout:
    """With `for_both`, the port must run too, whatever keeps it from that."""
    return _Solver(probe, forms, start, bool if for_both else is_deliberate).solve()


class _Solver:
    def __init__(
        self,
        probe: Probe,
        forms: Forms,
        start: Sizes,
        refuses: Callable[[BaseException | None], bool],
    ) -> None:
        self.refuses = refuses
        self.probe, self.forms, self.start = probe, forms, start
        self.own = [slot for name, form in forms.items() for slot in form.slots(name)]
        self.counts = [f.slots(name)[0] for name, f in forms.items() if f.type == "count"]
        self.layout = Layout({slot: str(size) for slot, size in start.items()}, {}, dict(start))
        self.factors = re.findall(_TOP_SLOT, " ".join(form.shape for form in forms.values()))
        self.asks_port = probe.port_error(forms, start) is None

    def solve(self) -> Layout:
        # The first matrix is m by n, wherever it stands.
        matrices = [s for name, f in self.forms.items() if f.rank == 2 for s in f.slots(name)]
        order = [*matrices, *self.start]
        groups = sorted(self._groups(), key=lambda group: min(map(order.index, group)))
        shared = [group for group in groups if not self._is_lone_count(group)]
        self.names = dimension_letters(len(shared), self.start)
        for number, group in enumerate(groups):
            self._describe(group)
            unequal = moved(self.layout.unequal, group, number)
            if self._runs([unequal])[0]:
                self.layout.unequal = unequal
        for group in filter(self._is_lone_count, groups):
            self._bound_window(group[0])
        return self.layout

    def _is_lone_count(self, group: Group) -> bool:
        return len(group) == 1 and group[0] in self.counts and group[0] not in self.factors

    def _runs(self, choices: Sequence[Sizes]) -> list[bool]:
        runs = [isinstance(result, tuple) for result in self.probe.outcomes(self.forms, choices)]
        for index, sizes in enumerate(choices if self.asks_port else ()):
            if runs[index] and self.refuses(self.probe.port_error(self.forms, sizes)):
                runs[index], self.layout.port_refuses = False, True
        return runs

    def _groups(self) -> Iterator[Group]:
        """The smallest sets of slots that can change together.

        Both ways at first, since a loop over one vector lets another be longer but not shorter.
        """
        left = list(self.start)
        for steps in ((1, -1), (1,), (-1,), (_LONGEST,)):
            for size in range(1, len(left) + 1):
                alike = (s for s in combinations(left, size) if self._spread(s) <= 1)
                subsets = list(islice(alike, _MAX_SUBSETS)) if size <= 5 else []
                subsets = [tuple(left)] if size == len(left) else subsets
                for step in steps:
                    runs = self._runs([moved(self.start, subset, step) for subset in subsets])
                    subsets = [subset for subset, ran in zip(subsets, runs, strict=True) if ran]
                for subset in subsets:
                    if set(subset) <= set(left):
                        left = [slot for slot in left if slot not in subset]
                        yield subset

    def _spread(self, slots: Group) -> int:
        sizes = [self.start[slot] for slot in slots]
        return max(sizes) - min(sizes)

    def _describe(self, group: Group) -> None:
        given = [slot for slot in group if slot not in self.own]
        base = self.start[given[0]] if given else min(self.start[slot] for slot in group)
        tried = range(1, 3 if self.probe.is_slow else _LONGEST + 1)
        runs = self._runs([moved(self.start, group, size - base) for size in tried])
        sizes = [size for size, ran in zip(tried, runs, strict=True) if ran]
        sizes += range(tried.stop, _LONGEST + 1)  # a solver is too slow to try them all
        if not sizes:
            return
        factor, (low, high) = _pattern(sizes, base)
        if self._is_lone_count(group) and factor == 1:
            self.layout.lengths[group[0]] = f"{low}..{high}"
            return
        name = given[0] if given else next(self.names)
        if not given:
            self.layout.dims[name] = low, high
        scaled = name if factor == 1 or given else f"{factor}*{name}"
        for slot in group:
            offset = self.start[slot] - base
            self.layout.lengths[slot] = f"{scaled}{offset:+}" if offset else scaled
        if len(group) > 1 and not set(group) & set(self.factors):
            self._loosen(group)

    def _loosen(self, group: Group) -> None:
        """A count is often a bound, as k is in `x(1:k)`, and need not equal the length."""
        lengths = self.layout.lengths
        for count in [slot for slot in group if slot in self.counts]:
            others = [slot for slot in group if slot not in self.counts and slot in self.own]
            subsets = [(count,), *[(count, slot) for slot in others if len(group) > 2]]
            runs = self._runs([self.start | dict.fromkeys(subset, 2) for subset in subsets])
            if self.start[count] <= 2 or not any(runs):
                continue
            if runs[0]:
                low = 1 if self._runs([self.start | {count: 1}])[0] else 2
                lengths[count] = f"{low}..{lengths[count]}"
            else:
                self.layout.dims[name := next(self.names)] = DEFAULT_RANGE
                bounded = f"min({name},{lengths[count]})"
                lengths.update(dict.fromkeys(subsets[runs.index(True)], bounded))

    def _bound_window(self, count: str) -> None:
        """A window longer than its data raises no error, but leaves an empty result."""
        lengths = self.layout.lengths
        data = next((s for s in self.own if s.endswith("_0") and lengths[s].isalpha()), None)
        if data and lengths[count].startswith("1..") and not self.probe.is_slow:
            choices = [self.start | {count: size} for size in (1, self.start[data] + 2)]
            empty = [
                isinstance(outputs, tuple) and any(getattr(o, "size", 1) == 0 for o in outputs)
                for outputs in self.probe.outcomes(self.forms, choices)
            ]
            if empty == [False, True]:
                lengths[count] = f"1..{lengths[data]}"


def dimension_letters(count: int, taken: Sizes) -> Iterator[str]:
    names = (*_LETTERS[count == 1 :], *(f"d{i}" for i in range(2 * len(taken))))
    return (name for name in names if name not in taken)


def _pattern(sizes: list[int], base: int) -> tuple[int, tuple[int, int]]:
    """Describe the sizes that ran as a factor times a range."""
    factor = sizes[0]
    if factor > 1 and sizes == list(range(factor, _LONGEST + 1, factor)) and len(sizes) > 1:
        return factor, (1, 4)
    low = high = base if base in sizes else sizes[-1]
    while low - 1 in sizes:
        low -= 1
    while high + 1 in sizes:
        high += 1
    return 1, (low, min(high, max(DEFAULT_RANGE[1], low + 4)))


def _subsets(slots: Sequence[str], largest: int) -> Iterator[Group]:
    for size in range(1, largest + 1):
        yield from combinations(slots, size)


def moved(sizes: Sizes, group: Group, step: int) -> Sizes:
    return sizes | {slot: sizes[slot] + step for slot in group}
