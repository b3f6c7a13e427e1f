"""Each kind of value to Octave and back, beside plain oct2py."""

from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse

from benchmarks.measure import duration, plain_oct2py, seconds, table
from pyport.parity import OctaveFunction


def values() -> dict[str, Any]:
    rng = np.random.default_rng(0)
    return {
        "scalar": 1.5,
        "8×8 matrix": rng.random((8, 8)),
        "5000×400 matrix": rng.random((5000, 400)),
        "80 MB matrix": rng.random((5000, 2000)),
        "1000×1000 complex": rng.random((1000, 1000)) * 1j,
        "2000×2000 uint8": rng.integers(0, 255, (2000, 2000), dtype=np.uint8),
        "sparse, 100,000 entries": scipy.sparse.random(10_000, 10_000, 0.001, "csc", float, rng),
        "text, 100 KB": "lorem ipsum " * 8500,
        "struct of 3 fields": {"w": rng.random((5, 1)), "b": 0.5, "name": "fit"},
        "struct of 200 fields": {f"field{k}": float(k) for k in range(200)},
        "cell of 10,000 strings": tuple(f"word{k}" for k in range(10_000)),
        "cell of 1,000 structs": tuple({"x": float(k), "tag": "a"} for k in range(1000)),
    }


def run() -> None:
    Path("same.m").write_text("function x = same(x)\nend\n")
    same = OctaveFunction("same.m")
    plain_oct2py().addpath(str(Path.cwd()))

    def row(name: str, value: Any) -> tuple[str, ...]:
        ours = seconds(lambda: same(value), repeats=7)
        theirs = seconds(lambda: plain_oct2py().feval("same", value), repeats=4)
        return name, duration(ours), duration(theirs), f"{theirs / ours:.1f}"

    rows = (row(name, value) for name, value in values().items())
    table(("There and back", "Ours", "oct2py", "Times as fast"), rows)
