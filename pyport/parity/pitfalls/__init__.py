"""The catalogue of Octave/NumPy pitfalls, in teaching order.

Each entry drives a lesson, an exercise, a source rewrite and, reversed, a planted mistake.
"""

from pyport.parity.pitfalls import (
    algebra,
    dimensions,
    indexing,
    numbers,
    operators,
    ranges,
    shapes,
    signals,
    sorting,
    special_values,
    statistics,
    text,
)
from pyport.parity.pitfalls.entry import Example, Input, Pitfall

__all__ = ["BY_ID", "CATALOGUE", "Example", "Input", "Pitfall"]

CATALOGUE: tuple[Pitfall, ...] = (
    *indexing.PITFALLS,
    *ranges.PITFALLS,
    *shapes.PITFALLS,
    *dimensions.PITFALLS,
    *operators.PITFALLS,
    *numbers.PITFALLS,
    *special_values.PITFALLS,
    *sorting.PITFALLS,
    *statistics.PITFALLS,
    *algebra.PITFALLS,
    *signals.PITFALLS,
    *text.PITFALLS,
)
BY_ID = {pitfall.id: pitfall for pitfall in CATALOGUE}
