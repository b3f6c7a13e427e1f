"""Exercise 1: the published values, the ports' manners, and mistakes that must be caught."""

import numpy as np
import pytest

from pyport.course import REFERENCES, ex1
from pyport.course.pairs import exercise_pairs
from pyport.parity import OctaveFunction, check
from pyport.parity.port.loading import find_function


@pytest.fixture(params=["reference", "port"])
def call(request):
    def in_octave(name, *args, nargout=1):
        return OctaveFunction(REFERENCES / "ex1" / f"{name}.m")(*args, nargout=nargout)

    def in_python(name, *args, nargout=1):
        return find_function(ex1, name)(*args)

    return in_octave if request.param == "reference" else in_python


def load(course_data, name):
    data = np.loadtxt(course_data / "ex1" / name, delimiter=",")
    return np.column_stack([np.ones(len(data)), data[:, :-1]]), data[:, -1]


@pytest.mark.parametrize("name", ["computeCost", "computeCostMulti"])
@pytest.mark.parametrize(("theta", "cost"), [([0.0, 0.0], 32.072734), ([-1.0, 2.0], 54.242455)])
def test_published_cost(call, course_data, name, theta, cost):
    X, y = load(course_data, "ex1data1.txt")
    assert np.ravel(call(name, X, y, np.array(theta))) == pytest.approx([cost], abs=5e-7)


@pytest.mark.parametrize("name", ["gradientDescent", "gradientDescentMulti"])
def test_published_line(call, course_data, name):
    X, y = load(course_data, "ex1data1.txt")
    theta, _ = call(name, X, y, np.zeros(2), 0.01, 1500, nargout=2)
    assert theta.ravel() == pytest.approx([-3.630291, 1.166362], abs=5e-7)


def test_published_house_price(call, course_data):
    theta = call("normalEqn", *load(course_data, "ex1data2.txt")).ravel()
    assert theta == pytest.approx([89597.9095, 139.210674, -8738.01911], rel=2e-9)
    assert theta @ [1, 1650, 3] == pytest.approx(293081.46, abs=0.005)


X = np.array([[1.0, 2.0], [1.0, 3.0], [1.0, 5.0]])
Y = np.array([1.0, 2.0, 4.0])


def test_a_column_y_does_not_broadcast():
    column = Y[:, np.newaxis]
    assert ex1.compute_cost(X, column, [0, 1]) == 0.5
    assert ex1.normal_eqn(X, column) == pytest.approx([-1, 1])
    theta, history = ex1.gradient_descent(X, column, np.zeros((2, 1)), 0.3, 1)
    assert theta == pytest.approx([0.7, 2.8])
    assert history.shape == (1,)


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (ex1.compute_cost, (X, Y[:1], [0, 1]), "y must be a vector of length 3"),
        (ex1.compute_cost, (X, Y[np.newaxis], [0, 1]), "y must be a vector of length 3"),
        (ex1.compute_cost, (X, Y, [0, 1, 2]), "theta must be a vector of length 2"),
        (ex1.gradient_descent, (X[:, :1], Y, [0], 0.1, 1), "X must have 2 columns"),
        (ex1.feature_normalize, (Y,), "X must be a 2-D matrix"),
        (ex1.normal_eqn, (X, X), "y must be a vector of length 3"),
    ],
)
def test_mismatched_shapes_are_refused(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)


def population_std(X):
    mu, sigma = X.mean(axis=0), X.std(axis=0)
    return (X - mu) / sigma, mu, sigma


def descent(mistake):
    def port(X, y, theta, alpha, num_iters):
        theta, history = theta if mistake == "mutates" else theta.copy(), []
        for _ in range(num_iters):
            before = ex1.compute_cost(X, y, theta)
            if mistake == "one at a time":
                for j in range(len(theta)):
                    theta[j] -= alpha / len(y) * (X @ theta - y) @ X[:, j]
            else:
                theta -= alpha / len(y) * (X @ theta - y) @ X
            history.append(before if mistake == "early" else ex1.compute_cost(X, y, theta))
        return theta, np.array(history)

    return port


def narrow_cost(X, y, theta):
    residuals = (X @ theta - y).astype(np.float32).astype(float)
    return residuals @ residuals / (2 * len(y))


MISTAKES = {
    "ddof=0": ("featureNormalize", population_std),
    "1/(m-1)": ("computeCost", lambda X, y, t: np.sum((X @ t - y) ** 2) / (2 * (len(y) - 1))),
    "one element at a time": ("gradientDescent", descent("one at a time")),
    "cost before the step": ("gradientDescent", descent("early")),
    "mutated theta": ("gradientDescentMulti", descent("mutates")),
    "inv for pinv": ("normalEqn", lambda X, y: np.linalg.inv(X.T @ X) @ X.T @ y),
    "float32": ("computeCost", narrow_cost),
    "1e-9": ("computeCost", lambda *args: ex1.compute_cost(*args) * (1 + 1e-9)),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_planted_mistake_is_caught_on_a_few_numbers(mistake):
    name, port = MISTAKES[mistake]
    report = check(exercise_pairs("ex1")[f"ex1/{name}"].replace(port=port), seed=0)
    assert report.verdict == "differ"
    assert (
        sum(np.size(value) for value in report.counterexample.values()) <= 17
    )  # 3×3, and three vectors


def test_the_planted_descent_is_right_without_its_mistakes():
    pair = exercise_pairs("ex1")["ex1/gradientDescentMulti"].replace(port=descent(None))
    assert check(pair, cases=300, seed=0).verdict == "agree"
