import json

import pytest

from pyport.course import REFERENCES

FEW = "--cases", "200", "--seed", "0"


def verdicts(result):
    return {row["name"]: row["verdict"] for row in json.loads(result.stdout)}


@pytest.fixture
def course_folder(tmp_path):
    """Laid out and saved as real ones are: CRLF, with comments in GBK."""
    for exercise in ("ex1", "ex2", "ex3"):
        folder = tmp_path / "my course" / f"machine-learning-{exercise}" / exercise
        folder.mkdir(parents=True)
        for file in (REFERENCES / exercise).glob("*.m"):
            text = "% 计算代价函数\n" + file.read_text().replace("\n", " % 梯度下降\n", 1)
            (folder / file.name).write_bytes(text.replace("\n", "\r\n").encode("gbk"))
    return tmp_path / "my course"


def test_an_untidy_folder_is_judged_function_by_function(pyport, course_folder):
    ex1 = course_folder / "machine-learning-ex1/ex1"
    (ex1 / "normalEqn.m").unlink()
    (ex1 / "warmUpExercise.m").write_text("function A = warmUpExercise()\nA = [];\nend\n")
    (ex1 / "computeCost.m").write_text(
        "function J = computeCost(X, y, theta)\n"
        "figure; plot(X(:, 1), y); J = mean((X * theta - y) .^ 2) / 2\nend\n"
    )
    before = {file: file.read_bytes() for file in course_folder.rglob("*.*")}
    chosen = "ex1", "ex2/predict", "ex3/predict"
    result = pyport("course", *chosen, "--ref", course_folder, *FEW, "--json", "--no-explain")
    found = verdicts(result)
    assert (found.pop("ex1/normalEqn"), found.pop("ex1/warmUpExercise")) == ("error", "differ")
    assert list(found.values()) == ["agree"] * 7
    assert "normalEqn.m" in json.loads(result.stdout)[6]["message"]
    assert result.exit_code == 1
    assert before == {file: file.read_bytes() for file in course_folder.rglob("*.*")}


def test_a_learners_python_in_either_naming_style(pyport, write):
    write(
        "mine.py",
        """
        import numpy as np

        def warmUpExercise():
            return np.eye(5)

        def compute_cost(X, y, theta):
            return np.sum((X @ theta - y) ** 2) / (2 * len(y))

        def computeCostMulti(X, y, theta):
            raise NotImplementedError

        def feature_normalize(X):
            sigma = X.std(axis=0)
            return (X - X.mean(axis=0)) / sigma, X.mean(axis=0), sigma
        """,
    )
    result = pyport("course", "ex1", "--port", "mine.py", *FEW)
    assert "2 agree, 4 not written, 1 differ" in result.stdout
    assert "ddof=1" in result.stdout
    assert "Repeat: pyport course ex1/featureNormalize --port mine.py" in result.stdout


@pytest.mark.parametrize(("shift", "is_said"), [(1, True), (2, False)])
def test_labels_counted_from_one_are_recognised(pyport, write, shift, is_said):
    write(
        "mine.py",
        f"""
        def findClosestCentroids(X, centroids):
            return ((X[:, None] - centroids) ** 2).sum(axis=2).argmin(axis=1) + {shift}
        """,
    )
    result = pyport("course", "ex7/findClosestCentroids", "--port", "mine.py", *FEW, "--no-explain")
    assert result.exit_code == 1
    assert ("The only difference is 1-based labels" in result.stdout) == is_said


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("ex9", "no exercise 'ex9'"),
        ("ex1/nope", "there are ex1/warmUpExercise"),
        ("--ref .", "holds no machine-learning-exN/exN"),
        ("--port mine.py", "Name the exercise"),
        ("ex1 --port mine.py", "mine.py:1: SyntaxError"),
    ],
)
def test_bad_input_gets_one_message(pyport, write, words, message):
    write("mine.py", "def (:\n")
    result = pyport("course", *words.split())
    assert result.exit_code == 2 and message in result.stderr
