"""Cases a second on computeCost: ours, the usual way's, and Octave's own limit."""

import numpy as np
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from benchmarks.measure import duration, plain_oct2py, seconds, table
from pyport.course import REFERENCES, ex1
from pyport.course.pairs import exercise_pairs
from pyport.parity import OctaveFunction, check

CASES, USUAL_CASES = 25_000, 200
LOOP = """function t = loop(X, y, theta, count)
  tic;
  for i = 1:count
    J = computeCost(X, y, theta);
  end
  t = toc / count;
end"""


@settings(
    max_examples=USUAL_CASES,
    deadline=None,
    database=None,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
)
@given(st.data())
def usual_way(data: st.DataObject) -> None:
    m, n = data.draw(st.integers(1, 8)), data.draw(st.integers(1, 8))
    numbers = st.floats(-1000, 1000)
    X, y, theta = (data.draw(arrays(float, s, elements=numbers)) for s in ((m, n), (m, 1), (n, 1)))
    np.allclose(plain_oct2py().feval("computeCost", X, y, theta), ex1.compute_cost(X, y, theta))


def run() -> None:
    pair = exercise_pairs("ex1")["ex1/computeCost"]
    plain_oct2py().addpath(str(REFERENCES / "ex1"))
    X, y, theta = np.ones((4, 3)), np.ones((4, 1)), np.ones((3, 1))
    loop = OctaveFunction.from_source(LOOP, paths=[REFERENCES / "ex1"])

    floor = min(loop(X, y, theta, CASES).item() for _ in range(3))
    usual = seconds(usual_way, repeats=2) / USUAL_CASES
    ours = seconds(lambda: check(pair, CASES, seed=0)) / CASES
    feval = seconds(lambda: plain_oct2py().feval("computeCost", X, y, theta), 50)
    call = seconds(lambda: pair.function(X, y, theta), 2000)
    table(
        ("computeCost", "A case", "Ratio"),
        [
            ("`@given`, `arrays()` and one `feval` a case", duration(usual), ""),
            (
                f"`check`, {CASES:,} cases",
                duration(ours),
                f"{usual / ours:.0f} times as many cases a second",
            ),
            (
                "a loop inside Octave",
                duration(floor),
                f"`check` costs {ours / floor:.1f} times this",
            ),
            ("one `feval`", duration(feval), ""),
            ("one `OctaveFunction` call", duration(call), f"{feval / call:.0f} times as fast"),
        ],
    )
