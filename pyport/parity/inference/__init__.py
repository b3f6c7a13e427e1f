"""Guess the specs of a pair from what its code says and from what its sides accept."""

from pyport.parity.inference.guess import Inference, infer, sketch, undeclared
from pyport.parity.inference.observed import infer_from_calls
from pyport.parity.inference.probe import NeedsSpec

__all__ = ["Inference", "NeedsSpec", "infer", "infer_from_calls", "sketch", "undeclared"]
