"""Guess the specs of a pair from what its code says and from what its sides accept."""

from pyport.parity.infer.calls import RealCall, real_calls
from pyport.parity.infer.guess import infer, sketch, undeclared
from pyport.parity.infer.like_calls import infer_from_calls
from pyport.parity.infer.probe import NeedsSpec
from pyport.parity.infer.request import Inference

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
