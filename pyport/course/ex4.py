"""Exercise 4: training a neural network. Labels start at 0."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyport.course.arrays import (
    Matrix,
    Vector,
    as_indices,
    as_matrix,
    roll_up,
    unroll,
    with_bias,
    without_bias,
)
from pyport.course.ex2 import cross_entropy, sigmoid

WEIGHT_LIMIT = 0.12


def sigmoid_gradient(z: ArrayLike) -> NDArray[np.float64]:
    """Return the slope of the logistic function at each element."""
    z = np.asarray(z, dtype=np.float64)
    return sigmoid(z) * sigmoid(-z)


def rand_initialize_weights(
    L_in: int, L_out: int, *, rng: np.random.Generator | None = None
) -> Matrix:
    """Return the weights of one layer, bias column included, uniform in ±0.12."""
    rng = rng or np.random.default_rng()
    return 2 * WEIGHT_LIMIT * rng.random((L_out, 1 + L_in)) - WEIGHT_LIMIT


def debug_initialize_weights(fan_out: int, fan_in: int) -> Matrix:
    """Return fixed weights of one layer, bias column included, for repeatable checks."""
    weights: Vector = np.sin(np.arange(1, fan_out * (1 + fan_in) + 1)) / 10
    return weights.reshape((fan_out, 1 + fan_in), order="F")


def nn_cost_function(
    nn_params: ArrayLike,
    input_layer_size: int,
    hidden_layer_size: int,
    num_labels: int,
    X: ArrayLike,
    y: ArrayLike,
    lambda_: float,
) -> tuple[float, Vector]:
    """Return the regularised cost of a network with one hidden layer, and its gradient.

    `nn_params` and the gradient are both laid out as `unroll(Theta1, Theta2)`.
    """
    Theta1, Theta2 = roll_up(
        "nn_params",
        nn_params,
        (hidden_layer_size, input_layer_size + 1),
        (num_labels, hidden_layer_size + 1),
    )
    a1 = with_bias(as_matrix("X", X, columns=input_layer_size))
    m = len(a1)
    Y = np.eye(num_labels)[as_indices("y", y, num_labels, m)]

    z2 = a1 @ Theta1.T
    a2 = with_bias(sigmoid(z2))
    z3 = a2 @ Theta2.T
    penalised = unroll(without_bias(Theta1), without_bias(Theta2))
    J = (cross_entropy(z3, Y) + lambda_ / 2 * float(penalised @ penalised)) / m

    delta3 = sigmoid(z3) - Y
    delta2 = (delta3 @ Theta2[:, 1:]) * sigmoid_gradient(z2)
    grad = (unroll(delta2.T @ a1, delta3.T @ a2) + lambda_ * penalised) / m
    return J, grad
