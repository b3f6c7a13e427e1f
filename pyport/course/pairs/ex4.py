"""Exercise 4. Layers of unequal sizes show whether weights are unrolled column by column."""

from pathlib import Path

from pyport.course import ex4
from pyport.course.pairs.domains import CROSS_ENTROPY, LAMBDA, MODEST, SIGMOID_SLOPE
from pyport.parity import Output, Pair

_NETWORK = {
    "nn_params": f"float[h*(n+1) + k*(h+1)] {MODEST}",
    "input_layer_size": "size(n)",
    "hidden_layer_size": "size(h)",
    "num_labels": "size(k)",
    "X": "float[m,n] in -10..10",
    "y": "index(k)[m]",
}


def pairs(folder: Path) -> list[Pair]:
    return [
        Pair(
            folder / "sigmoidGradient.m",
            ex4.sigmoid_gradient,
            {"z": "float[m,n] in -30..30"},
            {"g": SIGMOID_SLOPE},
        ),
        Pair(
            folder / "randInitializeWeights.m",
            ex4.rand_initialize_weights,
            {"L_in": "size(n)", "L_out": "size(k)"},
            {"W": Output(atol=1e-16, reason="a weight near 0 is a difference of larger numbers")},
            cases=500,
        ),
        Pair(
            folder / "debugInitializeWeights.m",
            ex4.debug_initialize_weights,
            {"fan_out": "int in 1..12", "fan_in": "int in 1..12"},
            cases=500,
        ),
        Pair(
            folder / "nnCostFunction.m",
            ex4.nn_cost_function,
            _NETWORK | LAMBDA,
            {"J": CROSS_ENTROPY, "grad": SIGMOID_SLOPE},
            {"n": (1, 5), "h": (1, 5), "k": (2, 5)},
            cases=2000,
        ),
    ]
