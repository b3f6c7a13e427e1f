"""The ports beside their references, on random data of the course's sizes."""

from typing import Any

import numpy as np

from benchmarks.measure import duration, seconds, table
from pyport.course import REFERENCES
from pyport.course.pairs import exercise_pairs
from pyport.parity import OctaveFunction

# Timed inside Octave, so that the crossing of the data does not count.
TIMER = """function best = timed(name, count, varargin)
  results = cell(1, count);
  best = Inf;
  for i = 1:3
    start = tic;
    [results{:}] = feval(name, varargin{:});
    best = min(best, toc(start));
  end
end"""


def calls() -> dict[str, tuple[Any, ...]]:
    rng = np.random.default_rng(0)
    line, digits, pixels = rng.random((97, 2)), rng.random((5000, 400)), rng.random((16_384, 3))
    line[:, 0] = 1
    ratings, rated = rng.integers(1, 6, (1682, 943)), rng.random((1682, 943)) < 0.06
    return {
        "ex1/gradientDescent": (line, rng.random(97), np.zeros(2), 0.01, 1500),
        "ex2/costFunctionReg": (
            np.ones(28),
            rng.random((118, 28)) - 0.5,
            rng.integers(0, 2, 118),
            1,
        ),
        "ex3/predict": (rng.normal(size=(25, 401)), rng.normal(size=(10, 26)), digits),
        "ex4/nnCostFunction": (
            rng.normal(size=10_285) / 9,
            400,
            25,
            10,
            digits,
            rng.integers(0, 10, 5000),
            1,
        ),
        "ex5/learningCurve": (line[:12], rng.random(12), line[:21], rng.random(21), 1),
        "ex6/porterStemmer": ("generalizations",),
        "ex7/findClosestCentroids": (pixels, pixels[:16]),
        "ex7/pca": (digits,),
        "ex8/cofiCostFunc": (rng.normal(size=26_250), ratings * rated, rated, 943, 1682, 10, 10),
    }


def _row(name: str, inputs: tuple[Any, ...]) -> tuple[str, ...]:
    exercise, function = name.split("/")
    pair = exercise_pairs(exercise)[name]
    timer = OctaveFunction.from_source(TIMER, 300, paths=[REFERENCES / exercise])
    sent = pair.batch_of(inputs).octave_inputs(0).values()
    theirs = timer(function, len(pair.outputs), *sent).item()
    ours = seconds(lambda: pair.port(*inputs))
    return name, duration(ours), duration(theirs), f"{theirs / ours:.1f}"


def run() -> None:
    rows = (_row(name, inputs) for name, inputs in calls().items())
    table(("Course-sized data", "Port", "Reference", "Times as fast"), rows)
