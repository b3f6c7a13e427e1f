"""The catalogue of Octave/NumPy pitfalls, in teaching order.

Each entry drives a lesson, an exercise, a source rewrite and, reversed, a planted mistake.
"""

from dataclasses import replace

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

_TOPICS = {
    "Indexing": (*indexing.PITFALLS, *ranges.PITFALLS),
    "Shapes": shapes.PITFALLS,
    "Default dimensions": dimensions.PITFALLS,
    "Operators and copies": operators.PITFALLS,
    "Rounding and number types": numbers.PITFALLS,
    "NaN and complex numbers": special_values.PITFALLS,
    "Sorting and sets": sorting.PITFALLS,
    "Statistics": statistics.PITFALLS,
    "Linear algebra": algebra.PITFALLS,
    "Signals and curves": signals.PITFALLS,
    "Text": text.PITFALLS,
}
CATALOGUE = tuple(
    replace(pitfall, topic=topic) for topic, pitfalls in _TOPICS.items() for pitfall in pitfalls
)
BY_ID = {pitfall.id: pitfall for pitfall in CATALOGUE}
