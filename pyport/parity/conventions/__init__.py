"""Find how a port is meant to be called, and say so. Results are never part of the evidence."""

from pyport.parity.conventions.dispatch import choices, dispatched
from pyport.parity.conventions.find import with_convention
from pyport.parity.conventions.words import convention_source, sentences

__all__ = ["choices", "convention_source", "dispatched", "sentences", "with_convention"]
