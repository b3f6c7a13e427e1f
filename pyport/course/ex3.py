"""Exercise 3: many classes, by logistic regression and by a trained network. Labels start at 0."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize

from pyport.course.arrays import Indices, Matrix, Vector, as_indices, as_matrix, with_bias
from pyport.course.ex2 import cost_function_reg, sigmoid


def lr_cost_function(
    theta: ArrayLike, X: ArrayLike, y: ArrayLike, lambda_: float
) -> tuple[float, Vector]:
    """Return the regularised logistic cost and gradient, as in exercise 2."""
    return cost_function_reg(theta, X, y, lambda_)


def one_vs_all(X: ArrayLike, y: ArrayLike, num_labels: int, lambda_: float) -> Matrix:
    """Return in row c the logistic classifier, bias first, of label c against the rest."""
    X = with_bias(as_matrix("X", X))
    y = as_indices("y", y, num_labels, len(X))
    return np.array([_fit(X, y == label, lambda_) for label in range(num_labels)])


def _fit(X: Matrix, y: ArrayLike, lambda_: float) -> Vector:
    def cost(theta: Vector) -> tuple[float, Vector]:
        return lr_cost_function(theta, X, y, lambda_)

    return minimize(cost, np.zeros(X.shape[1]), jac=True, method="L-BFGS-B").x


def predict_one_vs_all(all_theta: ArrayLike, X: ArrayLike) -> Indices:
    """Return the label whose classifier scores highest; the first of them in a tie."""
    X = with_bias(as_matrix("X", X))
    scores = X @ as_matrix("all_theta", all_theta, columns=X.shape[1]).T
    labels: Indices = scores.argmax(axis=1)
    return labels


def predict(Theta1: ArrayLike, Theta2: ArrayLike, X: ArrayLike) -> Indices:
    """Return the label that a network with one hidden layer scores highest."""
    X = with_bias(as_matrix("X", X))
    Theta1 = as_matrix("Theta1", Theta1, columns=X.shape[1])
    Theta2 = as_matrix("Theta2", Theta2, columns=len(Theta1) + 1)
    # The output layer is a one-vs-all classifier of the hidden layer's activations.
    return predict_one_vs_all(Theta2, sigmoid(X @ Theta1.T))
