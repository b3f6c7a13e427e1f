"""Each gradient, of the reference and of the port, is the slope of its own cost."""

import numpy as np
import pytest

from pyport.course import REFERENCES, ex2, ex3, ex4, ex5, ex8
from pyport.parity import OctaveFunction

STEP = 1e-5

rng = np.random.default_rng(0)
X = rng.normal(size=(6, 4))
y = np.array([1.0, 0, 1, 1, 0, 0])
labels = np.array([1, 2, 2, 1, 1, 2])  # valid whether three labels start at 0 or at 1
R = rng.random(X.shape) < 0.6

# The reference, its port, the number of parameters, and the arguments around them.
COSTS = [
    ("ex2/costFunction", ex2.cost_function, 4, lambda p: (p, X, y)),
    ("ex2/costFunctionReg", ex2.cost_function_reg, 4, lambda p: (p, X, y, 1.5)),
    ("ex3/lrCostFunction", ex3.lr_cost_function, 4, lambda p: (p, X, y, 1.5)),
    ("ex4/nnCostFunction", ex4.nn_cost_function, 19, lambda p: (p, 4, 2, 3, X, labels, 1.5)),
    ("ex5/linearRegCostFunction", ex5.linear_reg_cost_function, 4, lambda p: (X, y, p, 1.5)),
    ("ex8/cofiCostFunc", ex8.cofi_cost_func, 30, lambda p: (p, X, R, 4, 6, 3, 1.5)),
]


def reference(name):
    return OctaveFunction(REFERENCES / f"{name}.m")


@pytest.mark.parametrize("side", ["reference", "port"])
@pytest.mark.parametrize(("name", "port", "size", "arguments"), COSTS, ids=[c[0] for c in COSTS])
def test_gradient_matches_central_differences(side, name, port, size, arguments):
    point = np.random.default_rng(1).normal(size=size)
    steps = STEP * np.eye(size)
    calls = [arguments(p) for p in [point, *(point + steps), *(point - steps)]]
    if side == "port":
        results = [port(*call) for call in calls]
    else:
        results = reference(name).map(calls, nargout=2)

    (_, grad), *moved = results
    above, below = np.reshape([J for J, _ in moved], (2, size))
    np.testing.assert_allclose(np.ravel(grad), (above - below) / (2 * STEP), atol=1e-8)


@pytest.mark.parametrize("side", ["reference", "port"])
def test_sigmoid_gradient_is_the_slope_of_the_sigmoid(side):
    sigmoid = ex2.sigmoid if side == "port" else reference("ex4/sigmoid")
    gradient = ex4.sigmoid_gradient if side == "port" else reference("ex4/sigmoidGradient")
    slope = (sigmoid(X + STEP) - sigmoid(X - STEP)) / (2 * STEP)
    np.testing.assert_allclose(gradient(X), slope, atol=1e-9)
