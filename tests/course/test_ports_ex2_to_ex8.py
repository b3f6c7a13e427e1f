"""What the ports promise besides parity: refusals, and behaviour outside the pairs' domains."""

import numpy as np
import pytest

from pyport.course import ex2, ex3, ex4, ex5, ex6, ex7, ex8
from pyport.course.arrays import roll_up, unroll, with_bias

X = np.array([[1.0, 2], [1, -1], [1, 4]])
y = np.array([1, 0, 1])
theta = np.array([0.5, -0.5])


@pytest.mark.parametrize(
    ("port", "args", "message"),
    [
        (ex2.cost_function, (theta, X, y[:2]), "y must be a vector of length 3"),
        (ex2.cost_function_reg, (y, X, y, 1), "theta must be a vector of length 2"),
        (ex2.predict, (theta, y), "X must be a 2-D matrix"),
        (ex2.map_feature, (y, theta), "X2 must be a vector of length 3"),
        (ex3.one_vs_all, (X, [1, 2, 3], 3, 1), "y must hold whole numbers from 0 to 2.*holds 3"),
        (ex3.predict_one_vs_all, (X, X), "all_theta must have 3 columns"),
        (ex3.predict, (X.T, X, X), "Theta2 must have 3 columns"),
        (ex4.nn_cost_function, (np.ones(6), 2, 1, 2, X, y, 0), "nn_params .* length 7"),
        (ex4.nn_cost_function, (np.ones(7), 2, 1, 2, X, -y, 0), "y must hold whole numbers"),
        (ex5.train_linear_reg, (X, y, -1), "lambda_ must not be negative"),
        (ex5.learning_curve, (X, y, X.T, y, 0), "Xval must have 2 columns"),
        (ex5.validation_curve, (X, y, X, theta), "yval must be a vector of length 3"),
        (ex5.poly_features, (X, 2), "X must be a vector"),
        (ex6.gaussian_kernel, (y, [1], 1), "x2 must be a vector of length 3"),
        (ex6.svm_train, (X[:1], [1], 1, ex6.linear_kernel), "at least two examples"),
        (ex6.svm_train, (X, 2 * y - 1, 1, ex6.linear_kernel), "Y must hold whole numbers"),
        (ex6.svm_train, (X * np.nan, y, 1, ex6.linear_kernel), "finite kernel values"),
        (ex6.svm_train, (X, y, 0, ex6.linear_kernel), "positive C and tol"),
        (ex6.svm_train, (X, y, 1, ex6.linear_kernel, 0), "positive C and tol"),
        (ex6.email_features, ([1899],), "from 0 to 1898"),
        (ex7.find_closest_centroids, (X, X.T), "centroids must have 2 columns"),
        (ex7.compute_centroids, (X, [0, 0.5, 1], 2), "idx must hold whole numbers"),
        (ex7.k_means_init_centroids, (X, 4), "K must be from 1 to the 3 examples"),
        (ex7.run_k_means, (X, X, 0), "max_iters must be at least 1"),
        (ex7.project_data, (X, np.eye(2), 3), "K must be from 1 to the 2 columns"),
        (ex7.recover_data, (X, np.eye(2), 1), "Z must have 1 column"),
        (ex8.multivariate_gaussian, (X, theta, [1, 0]), "Sigma2 must be positive definite"),
        (ex8.multivariate_gaussian, (X, theta, [-1, -1]), "Sigma2 must be positive definite"),
        (ex8.multivariate_gaussian, (X, theta, np.eye(3)), "Sigma2 must have 2 rows"),
        (ex8.select_threshold, (y, theta), "yval must be a vector of length 2"),
        (ex8.cofi_cost_func, (np.ones(5), X, X, 3, 2, 1, 0), "Y must have 2 rows"),
        (ex8.normalize_ratings, (X, X[:1]), "R must have 3 rows"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_bad_input_is_refused_by_name(port, args, message):
    with pytest.raises(ValueError, match=message):
        port(*args)


def test_unrolling_goes_down_the_columns():
    assert unroll(X, X[:1]).tolist() == [1, 1, 1, 2, -1, 4, 1, 2]
    first, second = roll_up("params", unroll(X, X[:1]), (3, 2), (1, 2))
    assert (first.tolist(), second.tolist()) == (X.tolist(), X[:1].tolist())


def test_columns_serve_as_vectors():
    J, grad = ex2.cost_function_reg(theta[:, np.newaxis], X, y[:, np.newaxis], 1)
    expected_J, expected_grad = ex2.cost_function_reg(theta, X, y, 1)
    assert (J, grad.tolist()) == (expected_J, expected_grad.tolist())


def test_a_confident_mistake_has_a_finite_cost():
    J, grad = ex2.cost_function([1000], [[1]], [0])
    assert (J, grad.tolist()) == (1000, [1])


def test_one_point_maps_to_one_row():
    features = ex2.map_feature(2, 3)
    assert features.shape == (1, 28)
    assert features[0, :6].tolist() == [1, 2, 3, 4, 6, 9]


def test_one_vs_all_learns_labels_from_0():
    labels = np.repeat([0, 1, 2], 10)
    points = 5 * np.eye(3)[labels] + np.random.default_rng(0).normal(size=(30, 3))
    all_theta = ex3.one_vs_all(points, labels, 3, 0.1)
    assert ex3.predict_one_vs_all(all_theta, points).tolist() == labels.tolist()


def test_random_weights_differ_unless_seeded():
    seeded = [ex4.rand_initialize_weights(2, 4, rng=np.random.default_rng(0)) for _ in range(2)]
    assert np.array_equal(*seeded)
    assert not np.array_equal(ex4.rand_initialize_weights(2, 4), ex4.rand_initialize_weights(2, 4))


def test_too_few_examples_give_the_shortest_exact_fit():
    assert ex5.train_linear_reg(with_bias(np.array([[2.0]])), [5], 0) == pytest.approx([1, 2])


def test_an_empty_cluster_is_nan_and_attracts_nothing():
    centroids, idx = ex7.run_k_means([[0], [2]], [[50], [0]], 3)
    np.testing.assert_array_equal(centroids, [[np.nan], [1]])
    assert idx.tolist() == [1, 1]


@pytest.mark.filterwarnings("error")
def test_an_unrated_movie_has_the_mean_nan():
    Ynorm, Ymean = ex8.normalize_ratings([[1, 5, 9], [2, 2, 2]], [[1, 1, 0], [0, 0, 0]])
    assert Ynorm.tolist() == [[-2, 2, 0], [0, 0, 0]]
    np.testing.assert_array_equal(Ymean, [3, np.nan])
