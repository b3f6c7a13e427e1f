"""The walk-through's two data sets, generated or read from the user's course folder."""

import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from pyport.course import REFERENCES, ex1
from pyport.learn.errors import LearnError
from pyport.learn.live import Phrase, Workspace
from pyport.parity.values import Array

MAX_BYTES = 100_000

_PLACES = ("", "ex1", "*/ex1", "*/*/ex1")


@dataclass(frozen=True)
class Data:
    cities: Array  # population in 10,000s, profit in $10,000s
    houses: Array  # square feet, bedrooms, price in dollars
    origin: str


def generated() -> Data:
    rng = np.random.default_rng(2)
    population = np.minimum(5 + rng.exponential(3.5, 80), 22)
    profit = 1.2 * population - 4 + rng.normal(0, 2.5, 80)
    area = rng.integers(800, 4200, 50)
    bedrooms = np.clip(np.round(1.8 + area / 1800 + rng.normal(0, 0.7, 50)), 1, 5)
    price = 10_500 * np.sqrt(area) - 150_000 + 5000 * bedrooms + rng.normal(0, 35_000, 50)
    return Data(
        np.column_stack([population, profit]).round(3),
        np.column_stack([area, bedrooms, price.round(-2)]),
        "The data is generated. To use the course's, run `pyport learn week2 --data FOLDER`.",
    )


def from_course(folder: Path) -> Data:
    """Read ex1data1.txt and ex1data2.txt from the folder, or from an ex1 folder within it."""
    for place in _PLACES:
        for first in sorted(folder.glob(str(Path(place, "ex1data1.txt")))):
            if (second := first.with_name("ex1data2.txt")).exists():
                origin = "The data is your own `ex1data1.txt` and `ex1data2.txt`."
                return Data(_read(first, 2), _read(second, 3), origin)
    raise LearnError(f"found no ex1data1.txt and ex1data2.txt in {folder}, or in an ex1 within it")


def _read(path: Path, columns: int) -> Array:
    if not path.is_file() or path.stat().st_size > MAX_BYTES:
        raise LearnError(f"{path} must be a file of at most {MAX_BYTES:,} bytes")
    lines = path.read_text("utf-8-sig", "replace").replace(",", " ").splitlines()
    wanted = f"{path} must have at least 5 rows of {columns} numbers"
    try:
        with warnings.catch_warnings(action="ignore"):
            table = np.loadtxt(lines, ndmin=2, comments=["%", "#"])
    except ValueError as error:
        raise LearnError(f"{wanted}: {str(error).partition(';')[0]}") from None
    if len(table) < 5 or table.shape[1] != columns or not (abs(table) < 1e12).all():
        raise LearnError(f"{wanted}, each smaller than 1e12")
    if (np.ptp(table, axis=0) == 0).any():
        raise LearnError(f"{path} has a column that never varies, so there is nothing to fit")
    if (table[:, 0] <= 0).any():
        raise LearnError(f"the first column of {path} is a size, so it must be positive")
    return table


def workspace(setup: Phrase, **inputs: Any) -> Workspace:
    """A place where both sides can call the functions of ex1."""
    return Workspace(setup, inputs, vars(ex1), [REFERENCES / "ex1"])
