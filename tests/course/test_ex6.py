"""The support vector machine and the mail functions, against answers known in advance."""

from functools import partial

import numpy as np
import pytest

from pyport.course import REFERENCES, ex6, svm
from pyport.parity import OctaveError, OctaveFunction

# One word or more for each kind of rule, and for each condition that stops one.
STEMS = """
    caresses caress  ponies poni  caress caress  cats cat  feed feed  agreed agre  bled bled
    plastered plaster  sing sing  motoring motor  conflated conflat  troubled troubl  sized size
    hopping hop  falling fall  hissing hiss  fizzed fizz  filing file  failing fail  happy happi
    sky sky  relational relat  rational ration  conditional condit  digitizer digit
    possibly possibl  technology technolog  generalization gener  hopefulness hope
    electrical electr  replacement replac  adoption adopt  opinion opinion  probate probat
    rate rate  cease ceas  controlling control  roll roll  saying sai  as as  ies i  Running run
"""
MAIL = "<p>Dear FRIEND,</p>win $$100\tat https://a.example/1 or ask a1@b.example; pri\u00e9zes!"
MAIL_WORDS = ["dear", "friend", "win", "dollarnumb", "httpaddr", "emailaddr", "prize"]


def reference(name):
    return OctaveFunction(REFERENCES / "ex6" / f"{name}.m")


def test_known_stems():
    words, stems = STEMS.split()[::2], STEMS.split()[1::2]
    assert [ex6.porter_stemmer(word) for word in words] == stems
    assert reference("porterStemmer").map([(word,) for word in words]) == [(s,) for s in stems]


def test_a_mail_becomes_positions_in_the_shipped_vocabulary():
    vocabulary = np.array(ex6.read_vocabulary())
    assert vocabulary[ex6.process_email(MAIL)].tolist() == MAIL_WORDS


def test_another_vocabulary_can_be_given(tmp_path):
    path = tmp_path / "vocab.txt"
    path.write_bytes(b"\xef\xbb\xbf1\twin\r\n2\tdear\r\n")
    assert ex6.process_email(MAIL, ex6.read_vocabulary(path)).tolist() == [1, 0]
    with pytest.raises(TypeError, match="read_vocabulary"):
        ex6.process_email(MAIL, str(path))


def test_a_mail_without_known_words_has_no_features():
    assert ex6.email_features(ex6.process_email(""), size=3).tolist() == [0, 0, 0]


@pytest.mark.parametrize("kernel", [ex6.linear_kernel, partial(ex6.gaussian_kernel, sigma=0.7)])
def test_vectorised_kernels_match_the_pairwise_ones(kernel):
    A, B = np.split(np.random.default_rng(0).normal(size=(7, 3)), [4])
    expected = [[kernel(a, b) for b in B] for a in A]
    np.testing.assert_allclose(svm.kernel_matrix(kernel, A, B), expected)


def test_two_points_are_split_halfway():
    model = ex6.svm_train([[1, 0], [3, 0]], [0, 1], 10, ex6.linear_kernel)
    assert (model["w"].tolist(), model["b"]) == ([1, 0], -2)
    assert ex6.svm_predict(model, [[1.9, 7], [2, 7]]).tolist() == [0, 1]
    assert ex6.svm_predict(model, [2.1, 0]).tolist() == [1]


def test_one_class_gives_a_model_without_support_vectors():
    model = ex6.svm_train([[1], [2]], [1, 1], 1, partial(ex6.gaussian_kernel, sigma=1))
    assert ex6.svm_predict(model, [[0], [5]]).tolist() == [1, 1]


def test_the_reference_refuses_a_single_example():
    with pytest.raises(OctaveError, match="at least two examples"):
        reference("svmTrain")(1, 1, 1, "unused")


def test_the_search_finds_a_setting_that_separates_a_ring():
    rng = np.random.default_rng(0)
    angles = rng.uniform(0, 2 * np.pi, 60)
    y = np.arange(60) % 2
    X = (1 + 2 * y)[:, np.newaxis] * np.column_stack([np.cos(angles), np.sin(angles)])
    C, sigma = ex6.dataset3_params(X[:30], y[:30], X[30:], y[30:], rng=rng)
    model = ex6.svm_train(X, y, C, partial(ex6.gaussian_kernel, sigma=sigma), rng=rng)
    assert ex6.svm_predict(model, X).tolist() == y.tolist()
