"""Guess the specs of a pair from what its code says and from what its sides accept."""

from pyport.parity.infer.calls import RealCall, real_calls
from pyport.parity.infer.guess import Inference, infer, infer_from_calls, sketch, undeclared
from pyport.parity.infer.probe import NeedsSpec

__all__ = [
    "Inference",
    "NeedsSpec",
    "RealCall",
    "infer",
    "infer_from_calls",
    "real_calls",
    "sketch",
    "undeclared",
]
