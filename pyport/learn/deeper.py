"""What the indexing lessons add to their catalogue entries: a picture, and more cases to try."""

from dataclasses import dataclass

from pyport.learn.live import Phrase
from pyport.learn.phrases.section import Section


@dataclass(frozen=True)
class Deeper:
    more: Section
    picture: str = ""  # an index expression to draw on the input of the lesson's example


def _cases(setup: Phrase, *phrases: Phrase, picture: str = "") -> Deeper:
    return Deeper(Section("More cases", phrases, setup), picture)


_VECTOR = Phrase("x = [10 20 30 40 50];", "x = np.array([10, 20, 30, 40, 50])")
_MATRIX = Phrase("A = [1 2 3; 4 5 6];", "A = np.array([[1, 2, 3], [4, 5, 6]])")

DEEPER = {
    "first-and-last": _cases(
        _VECTOR,
        Phrase("x(3)", "x[2]", "Read NumPy's number as: how many come before it?"),
        Phrase("x(length(x))", "x[len(x) - 1]", "The last."),
        Phrase("x(5)", "x[5]", "Five elements end at position 4.", "contrast"),
        picture="x(1)",
    ),
    "end": _cases(
        _MATRIX,
        Phrase("A(end, end)", "A[-1, -1]", "`end` belongs to the dimension that it is in."),
        Phrase("A(:, 1:end-1)", "A[:, :-1]", "All but the last column: the features."),
        Phrase("A(:, end)", "A[:, -1]", "The last column: the target."),
        Phrase("A(:, end-1:end)", "A[:, -2:]", "The last two columns."),
        picture="x(end-1)",
    ),
    "inclusive-range": _cases(
        _VECTOR,
        Phrase("x(1:3)", "x[:3]", "The first three."),
        Phrase("x(3:3)", "x[2:3]", "One element."),
        Phrase("x(3:2)", "x[2:2]", "None."),
        Phrase("x(4:9)", "x[3:9]", "NumPy clips a slice that is too long.", "contrast"),
        picture="x(2:4)",
    ),
    "range-start": _cases(
        _VECTOR,
        Phrase("k = 3;\nx(1:k)", "k = 3\nx[:k]", "A training set of `k` examples."),
        Phrase("k = 3;\nx(k+1:end)", "k = 3\nx[k:]", "The rest: Python needs no `+ 1`."),
        picture="x(2:end)",
    ),
    "steps-and-reversal": _cases(
        _VECTOR,
        Phrase("x(1:2:end)", "x[::2]", "Octave's odd positions are NumPy's even ones."),
        Phrase("x(2:2:end)", "x[1::2]"),
        Phrase("x(4:-1:2)", "x[3:0:-1]", "Going down, the stop is two less."),
        Phrase("x(4:-1:1)", "x[3:-1:-1]", "But a stop of -1 means the last.", "contrast"),
        Phrase("x(4:-1:1)", "x[3::-1]"),
        picture="x(end:-2:1)",
    ),
    "zero-and-negative-index": _cases(
        _VECTOR,
        Phrase("x(0)", "x[0]", kind="contrast"),
        Phrase("x(-1)", "x[-1]", kind="contrast"),
        Phrase("x(end)", "x[-1]", "This is how Octave counts from the end."),
        Phrase("x(1.5)", "x[1.5]", kind="error"),
        Phrase("x(4 / 2)", "x[4 / 2 - 1]", "Python's `/` gives a float: use `//`.", "contrast"),
    ),
    "linear-index": _cases(
        _MATRIX,
        Phrase("A(2)", "A[1]", "One index is an element in Octave, a row in NumPy.", "contrast"),
        Phrase("A(2)", "A.ravel(order='F')[1]"),
        Phrase("A(:)", "A[:]", "`A[:]` is the whole matrix, as it was.", "contrast"),
        Phrase("reshape(A, 3, 2)", "A.reshape(3, 2, order='F')", "`reshape` goes that way too."),
        picture="A(2:4)",
    ),
    "masks": _cases(
        _MATRIX,
        Phrase("A(A(:, 1) > 2, :)", "A[A[:, 0] > 2, :]", "Rows by a condition: no surprise."),
        Phrase("A(A > 4) = 0;\nA", "A[A > 4] = 0\nA", "For one value, order does not matter."),
    ),
    "find": _cases(
        _VECTOR,
        Phrase("find(x > 25)", "np.flatnonzero(x > 25)", kind="position"),
        Phrase("x(find(x > 25))", "x[np.flatnonzero(x > 25)]", "Used as an index, it fits."),
        Phrase("find(x > 25, 1)", "np.flatnonzero(x > 25)[0]", "The first only.", "position"),
    ),
    "max-index": _cases(
        _MATRIX,
        Phrase("[val, ind] = max(A, [], 2);\nval", "A.max(axis=1)", "The best of each row."),
        Phrase("[val, ind] = max(A, [], 2);\nind", "A.argmax(axis=1)", kind="position"),
        Phrase(
            "[val, ind] = max([7 9 9]);\nind",
            "np.argmax([7, 9, 9])",
            "At a tie, both take the first.",
            "position",
        ),
    ),
    "rows-and-columns": _cases(
        _MATRIX,
        Phrase("A(1:2, [1 3])", "A[0:2, [0, 2]]", "A slice and one list need no `np.ix_`."),
        Phrase(
            "A(sub2ind(size(A), [1 2], [1 3]))",
            "A[[0, 1], [0, 2]]",
            "This is how Octave asks for pairs.",
        ),
        picture="A([1 2], [1 3])",
    ),
    "dropped-dimension": _cases(
        _MATRIX,
        Phrase("size(A(:, 1))", "A[:, 0].shape", "A number drops its axis.", "contrast"),
        Phrase("size(A(:, 1))", "A[:, [0]].shape", "A list keeps it."),
        Phrase("size(A(:, 1))", "A[:, 0:1].shape", "So does a slice."),
        picture="A(:, 1)",
    ),
    "growing": _cases(
        _VECTOR,
        Phrase("x(7) = 1;\nx", "x = np.pad(x, (0, 2))\nx[6] = 1\nx", "Octave fills with 0."),
        Phrase(
            "J = [];\nfor i = 1:3\n  J(end+1) = i ^ 2;\nend\nJ",
            "J = []\nfor i in range(1, 4):\n    J.append(i ** 2)\n\nnp.array(J)",
            "In a loop, grow a list.",
        ),
    ),
    "deleting": _cases(
        _MATRIX,
        Phrase("A(:, 2) = [];\nA", "A = np.delete(A, 1, axis=1)\nA"),
        Phrase("A(A(:, 1) > 2, :) = [];\nA", "A = A[~(A[:, 0] > 2)]\nA", "Keep the others."),
    ),
    "loops": _cases(
        _VECTOR,
        Phrase(
            "for i = 2:length(x)\n  x(i) = x(i) + x(i-1);\nend\nx",
            "for i in range(1, len(x)):\n    x[i] = x[i] + x[i - 1]\n\nx",
            "Shift the loop's start, and the body stays as it was.",
        ),
        Phrase(
            "n = 0;\nfor column = [1 2 3; 4 5 6]\n  n = n + 1;\nend\nn",
            "n = 0\nfor row in [[1, 2, 3], [4, 5, 6]]:\n    n += 1\n\nn",
            "Octave loops over a matrix's columns, Python over its rows.",
            "contrast",
        ),
    ),
    "bias-term": _cases(
        Phrase("theta = [5; 1; 2];", "theta = np.array([5, 1, 2])"),
        Phrase("theta(1)", "theta[0]", "The lectures' theta_0: NumPy counts as they do."),
        Phrase("theta(2)", "theta[1]", "theta_1, and in general theta_j is `theta(j+1)`."),
        Phrase("[0; theta(2:end)]", "np.r_[0, theta[1:]]", "For a regularised gradient."),
        picture="theta(2:end)",
    ),
    "labels": _cases(
        Phrase("y = [2; 3];", "y = np.array([2, 3])"),
        Phrase("y == 1:3", "y[:, None] == np.arange(1, 4)", "A row for each label."),
        Phrase(
            "[~, label] = max([0.1 0.7 0.2]);\nlabel",
            "np.argmax([0.1, 0.7, 0.2]) + 1",
            "From scores back to a label.",
        ),
        Phrase(
            "mod([10 1 2], 10)",
            "np.array([10, 1, 2]) % 10",
            "The course stores the digit 0 as label 10, since Octave has no position 0.",
        ),
    ),
}
