"""Pieces of domains that several exercises share."""

import numpy as np

from pyport.course.arrays import Indices
from pyport.parity import Output

LAMBDA = {"lambda_": "float in 0..100"}

# With up to 4 columns these keep scores within ±16. Further out, 1 - sigmoid(z) as most solutions
# write it has lost its digits, and beyond 37 the sigmoid is 1: costs become NaN and scores tie.
MODEST = "in -2..2"
LOGISTIC = {
    "theta": f"float[n] {MODEST}",
    "X": f"float[m,n] {MODEST} with ones",
    "y": "int[m] in 0..1",
}
LOGISTIC_SIZES = {"n": (2, 4)}
CROSS_ENTROPY = Output(rtol=1e-9, atol=1e-14, reason="log(1 - h) loses digits when h is near 1")
SIGMOID_SLOPE = Output(atol=1e-14, reason="1 - h loses digits when h is near 1")


def uses_every_label(labels: Indices, count: int) -> bool:
    return len(np.unique(labels)) == count
