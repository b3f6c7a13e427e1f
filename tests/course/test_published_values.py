"""The values that the course publishes come out of both the references and the ports."""

import re
from importlib import import_module

import numpy as np
import pytest
from scipy.io import loadmat
from scipy.optimize import minimize

from pyport.course import REFERENCES, ex6
from pyport.course.arrays import unroll, with_bias
from pyport.parity import OctaveFunction


def run_reference(name, *args, nargout=1):
    outputs = OctaveFunction(REFERENCES / f"{name}.m")(*args, nargout=nargout)
    return outputs.squeeze() if nargout == 1 else [output.squeeze() for output in outputs]


def run_port(name, *args, nargout=1):
    exercise, function = name.split("/")
    snake_case = re.sub("(?=[A-Z])", "_", function).lower()
    outputs = getattr(import_module(f"pyport.course.{exercise}"), snake_case)(*args)
    return np.squeeze(outputs) if nargout == 1 else outputs


@pytest.fixture(params=[run_reference, run_port], ids=["reference", "port"])
def run(request):
    return request.param


def assert_printed(actual, published):
    """Each number must round to the digits that were published."""
    for value, text in zip(np.ravel(actual), published.split(), strict=True):
        digits = len(text.split("e")[0].replace(".", "").lstrip("-0"))
        assert float(f"{value:.{digits}g}") == float(text)


def read_table(path):
    table = np.loadtxt(path, delimiter=",")
    return table[:, :-1], table[:, -1]


@pytest.mark.parametrize("name", ["ex1/computeCost", "ex1/computeCostMulti"])
def test_linear_cost(run, course_data, name):
    X, y = read_table(course_data / "ex1/ex1data1.txt")
    assert_printed(run(name, with_bias(X), y, np.zeros(2)), "32.072734")
    assert_printed(run(name, with_bias(X), y, np.array([-1.0, 2.0])), "54.242455")


@pytest.mark.parametrize("name", ["ex1/gradientDescent", "ex1/gradientDescentMulti"])
def test_gradient_descent(run, course_data, name):
    X, y = read_table(course_data / "ex1/ex1data1.txt")
    theta, _ = run(name, with_bias(X), y, np.zeros(2), 0.01, 1500, nargout=2)
    assert_printed(theta, "-3.630291 1.166362")


def test_normal_equation(run, course_data):
    X, y = read_table(course_data / "ex1/ex1data2.txt")
    theta = run("ex1/normalEqn", with_bias(X), y)
    assert_printed(theta, "89597.9095 139.210674 -8738.01911")
    assert_printed(theta @ [1, 1650, 3], "293081.46")


@pytest.mark.parametrize(
    ("theta", "cost", "gradient"),
    [
        ([0.0, 0.0, 0.0], "0.6931472", "-0.1000000 -12.00922 -11.26284"),
        ([-24, 0.2, 0.2], "0.2183302", "0.04290299 2.566234 2.646797"),
    ],
)
def test_logistic_cost(run, course_data, theta, cost, gradient):
    X, y = read_table(course_data / "ex2/ex2data1.txt")
    J, grad = run("ex2/costFunction", np.array(theta), with_bias(X), y, nargout=2)
    assert_printed(J, cost)
    assert_printed(grad, gradient)


def test_logistic_optimum(run, course_data):
    X, y = read_table(course_data / "ex2/ex2data1.txt")
    X = with_bias(X)
    best = minimize(
        lambda theta: run("ex2/costFunction", theta, X, y, nargout=2), np.zeros(3), jac=True
    )
    assert_printed(best.fun, "0.2035")
    assert_printed(run("ex2/sigmoid", best.x @ [1, 45, 85]), "0.776")
    assert np.mean(run("ex2/predict", best.x, X) == y) == 0.89


def test_regularised_logistic_cost(run, course_data):
    X, y = read_table(course_data / "ex2/ex2data2.txt")
    mapped = run("ex2/mapFeature", X[:, 0], X[:, 1])
    J, grad = run("ex2/costFunctionReg", np.ones(28), mapped, y, 10, nargout=2)
    assert_printed(J, "3.164509")
    assert_printed(grad[:3], "0.3460451 0.1613519 0.1947958")


def test_vectorised_logistic_cost(run):
    X = with_bias(np.arange(1, 16).reshape((5, 3), order="F") / 10)
    theta, y = np.array([-2.0, -1, 1, 2]), np.array([1.0, 0, 1, 0, 1])
    J, grad = run("ex3/lrCostFunction", theta, X, y, 3, nargout=2)
    assert_printed(J, "2.534819")
    assert_printed(grad, "0.1465614 -0.5485584 0.7247223 1.398003")


def test_regularised_linear_cost(run, course_data):
    data = loadmat(course_data / "ex5/ex5data1.mat")
    X = with_bias(data["X"])
    J, grad = run("ex5/linearRegCostFunction", X, data["y"], np.ones(2), 1, nargout=2)
    assert_printed(J, "303.9932")
    assert_printed(grad, "-15.30302 598.2507")


def test_gaussian_kernel(run):
    sim = run("ex6/gaussianKernel", np.array([1.0, 2, 1]), np.array([0.0, 4, -1]), 2)
    assert_printed(sim, "0.3246525")


def test_mail_features(run, course_data):
    text = (course_data / "ex6/emailSample1.txt").read_text()
    vocabulary = course_data / "ex6/vocab.txt"
    if run is run_port:
        word_indices = ex6.process_email(text, ex6.read_vocabulary(vocabulary))
    else:
        reference = OctaveFunction(REFERENCES / "ex6/processEmail.m", paths=[vocabulary.parent])
        word_indices = reference(text)
    features = run("ex6/emailFeatures", word_indices)
    assert (features.sum(), features.size) == (45, 1899)


def test_one_step_of_k_means(run, course_data):
    X = loadmat(course_data / "ex7/ex7data2.mat")["X"]
    idx = run("ex7/findClosestCentroids", X, np.array([[3.0, 3], [6, 2], [8, 5]]))
    assert list(idx[:3]) == ([0, 2, 1] if run is run_port else [1, 3, 2])
    assert_printed(
        run("ex7/computeCentroids", X, idx, 3),
        "2.428301 3.157924  5.813503 2.633656  7.119387 3.616684",
    )


def test_principal_component(run, course_data):
    X = loadmat(course_data / "ex7/ex7data1.mat")["X"]
    X, _, _ = run("ex1/featureNormalize", X, nargout=3)
    U, _ = run("ex7/pca", X, nargout=2)
    Z = run("ex7/projectData", X, U, 1)
    assert_printed(U[:, 0] * np.sign(U[0, 0]), "0.7071068 0.7071068")
    assert_printed(abs(Z[0]), "1.481274")
    assert_printed(run("ex7/recoverData", Z[:, np.newaxis], U, 1)[0], "-1.047419 -1.047419")


def detect_anomalies(run, path):
    data = loadmat(path)
    mu, sigma2 = run("ex8/estimateGaussian", data["X"], nargout=2)
    p, pval = (run("ex8/multivariateGaussian", data[name], mu, sigma2) for name in ("X", "Xval"))
    epsilon, F1 = run("ex8/selectThreshold", data["yval"], pval, nargout=2)
    return epsilon, F1, np.sum(p < epsilon)


def test_anomalies_in_two_features(run, course_data):
    epsilon, F1, _ = detect_anomalies(run, course_data / "ex8/ex8data1.mat")
    assert_printed([epsilon, F1], "8.990853e-05 0.8750000")


def test_anomalies_in_eleven_features(run, course_data):
    found = detect_anomalies(run, course_data / "ex8/ex8data2.mat")
    assert_printed(found, "1.377229e-18 0.6153846 117")


@pytest.mark.parametrize(("lambda_", "cost"), [(0, "22.2246"), (1.5, "31.344")])
def test_recommender_cost(run, course_data, lambda_, cost):
    ratings = loadmat(course_data / "ex8/ex8_movies.mat", mat_dtype=True)
    weights = loadmat(course_data / "ex8/ex8_movieParams.mat")
    params = unroll(weights["X"][:5, :3], weights["Theta"][:4, :3])
    Y, R = ratings["Y"][:5, :4], ratings["R"][:5, :4]
    J, _ = run("ex8/cofiCostFunc", params, Y, R, 4, 5, 3, lambda_, nargout=2)
    assert_printed(J, cost)
