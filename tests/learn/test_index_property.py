"""Generated index expressions give the same cells in NumPy as in Octave."""

import random
import re
from collections import Counter

import numpy as np

from pyport.learn.errors import LearnError
from pyport.learn.index.confirm import evaluate
from pyport.learn.index.translate import translate
from pyport.parity import OctaveError

COUNT = 6500
INVALID = re.compile("out of range|Octave has no|^an index must be a whole")


class Expressions:
    """Writes Octave text directly, knowing nothing of the translator."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def pick(self, *choices):
        return self.random.choice(choices)

    def number(self, n):
        k = self.random.randint(1, n)
        if self.random.random() < 0.03:
            return self.pick("0", "-1", str(n + 1), "end+1", f"end-{n}", "end/2", "1.5")
        rounding = self.pick("floor", "ceil", "round", "fix")
        return self.pick(
            *[str(k)] * 6,
            *["end", f"end-{k - 1}", f"end - {k - 1}"] * 2,
            f"{k + 1}-1",
            f"-{k - 1}+end",
            f"(end+1)-{k}",
            f"2*end-end-{k - 1}",
            f"{rounding}((end+1)/2)",
            f"{rounding}(end/3+1)",
            f"{rounding}(0.7*end)",
            f"end+{rounding}(-end/4)",
            f"min({k + 1}, end)",
            f"max(1,end-{k})",
            f"mod({k + 3}, end)+1",
            self.pick("size(A,1)", "size(A, 2)", "rows(A)", "columns(A)", "length(A)", "numel(A)"),
        )

    def range(self, n):
        stop = self.pick(*[self.number(n)] * 8, "end/2", "0", "end+1", "-2", "end-9", "2.5")
        step = self.pick("", "", "", "1:", "2:", "3:", "-1:", "-1:", "-2:", "end:", "-end:")
        return f"{self.number(n)}:{step}{stop}"

    def list(self, n):
        items = [
            self.range(n) if self.random.random() < 0.2 else self.number(n)
            for _ in range(self.random.randint(0, 3))
        ]
        if self.random.random() < 0.1:
            return "[{} {}; {}, {}]".format(*(self.number(n) for _ in range(4)))
        return f"[{self.pick(' ', ', ', ',', '; ').join(items)}]"

    def mask(self, n, part, cells):
        def test():
            sign = self.pick("<", "<=", ">", ">=", "==", "~=", "!=")
            return f"{part} {sign} {self.random.randint(1, cells)}"

        flags = [self.pick(0, 1) for _ in range(self.pick(n, n, n, max(n - 1, 1), n + 1))][:12]
        return self.pick(
            test(),
            f"{test()} {self.pick('&', '|')} {test()}",
            f"~({test()})",
            f"mod({part}, 2) == 0",
            f"find({test()})",
            f"logical([{' '.join(map(str, flags))}])",
            f"[{'; '.join(['false', 'true'][flag] for flag in flags)}]",
        )

    def subscript(self, n, part, cells):
        kind = self.pick("all", "number", "range", "range", "list", "mask")
        if kind == "mask":
            return self.mask(n, self.pick(*[part] * 8, "A", "A(1, :)"), cells)
        return ":" if kind == "all" else getattr(self, kind)(n)

    def case(self):
        m, n = (self.pick(1, 2, 3, 4, 5, 7) for _ in range(2))
        if self.random.random() < 0.35:
            inside = self.subscript(m * n, self.pick("A", "A", "A(:)"), m * n)
        else:
            inside = f"{self.subscript(m, 'A(:, 1)', m)}, {self.subscript(n, 'A(end, :)', m * n)}"
        return f"A({inside})" + self.pick(*[""] * 9, "'"), (m, n)


def test_generated_expressions_agree_with_octave():
    expressions = Expressions(seed=0)
    cases = {}
    while len(cases) < COUNT:
        cases[expressions.case()] = None
    answers = evaluate([("A", text, shape) for text, shape in cases])

    counts, disagreements = Counter(), []
    for (text, shape), octave in zip(cases, answers, strict=True):
        try:
            translation = translate(text, shape)
        except LearnError as refusal:
            rejected = isinstance(octave, OctaveError)
            counts["rejected by both" if rejected else "not translated"] += 1
            if INVALID.search(str(refusal)) and not rejected:
                disagreements.append((text, shape, str(refusal)))
            continue
        counts["translated"] += 1
        counts["not empty"] += translation.result.size > 0
        # Run the printed code afresh, as a reader would.
        names = {"np": np, "A": translation.array.copy()}
        for code in filter(None, [translation.numpy, translation.numpy_2d]):
            if isinstance(octave, OctaveError) or not same_cells(eval(code, names), octave):
                disagreements.append((text, shape, code))

    assert disagreements == []
    assert counts["translated"] >= 5000
    assert counts["not empty"] >= 3000
    assert counts["rejected by both"] >= 500
    assert counts["not translated"] < 0.03 * COUNT


def same_cells(numpy, octave):
    if np.ndim(numpy) == 2:
        return np.array_equal(numpy, octave)
    return min(octave.shape) <= 1 and np.ravel(numpy).tolist() == octave.ravel().tolist()
