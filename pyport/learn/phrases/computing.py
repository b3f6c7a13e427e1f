"""Phrases for computing on arrays."""

from pyport.learn.live import Phrase
from pyport.learn.phrases.section import Section

_MAGIC = Phrase("A = magic(3);", "A = np.array([[8, 1, 6], [3, 5, 7],\n              [4, 9, 2]])")

SECTIONS = {
    "operators": Section(
        "Matrix and element-wise operators",
        [
            Phrase("A * B", "A @ B", "The matrix product."),
            Phrase("A .* B", "A * B", "Element by element."),
            Phrase("A * B", "A * B", "The star has two meanings.", "contrast"),
            Phrase("A .^ 2", "A ** 2"),
            Phrase("A ^ 2", "np.linalg.matrix_power(A, 2)"),
            Phrase("1 ./ A", "1 / A"),
            Phrase("-A + 1", "-A + 1"),
            Phrase("log(A)", "np.log(A)"),
            Phrase("exp(abs(-A))", "np.exp(np.abs(-A))"),
        ],
        Phrase(
            "A = [1 2; 3 4];\nB = [1 1; 2 2];",
            "A = np.array([[1, 2], [3, 4]])\nB = np.array([[1, 1], [2, 2]])",
        ),
    ),
    "transpose": Section(
        "Transpose and flipud",
        [
            Phrase("A'", "A.T", "For complex numbers, `A'` is `A.conj().T`."),
            Phrase(
                "[1 2 3]'",
                "np.array([1, 2, 3])[:, None]",
                "`.T` does nothing to a 1-D array: add an axis to get a column.",
            ),
            Phrase("flipud(A)", "np.flipud(A)"),
            Phrase(
                "sum(sum(A .* flipud(eye(3))))",
                "np.sum(A * np.flipud(np.eye(3)))",
                "The sum of the other diagonal.",
            ),
        ],
        _MAGIC,
    ),
    "vectors": Section(
        "max, find, sum, prod, floor and ceil",
        [
            Phrase("max(a)", "a.max()"),
            Phrase("[val, ind] = max(a);\nind", "a.argmax()", kind="position"),
            Phrase("a < 3", "a < 3"),
            Phrase("find(a < 3)", "np.flatnonzero(a < 3)", kind="position"),
            Phrase("sum(a)", "a.sum()"),
            Phrase("prod(a)", "a.prod()"),
            Phrase("floor(a)", "np.floor(a)"),
            Phrase("ceil(a)", "np.ceil(a)"),
            Phrase("round(a)", "np.round(a)", "NumPy rounds halves to even.", "contrast"),
        ],
        Phrase("a = [1 15 2 0.5];", "a = np.array([1, 15, 2, 0.5])"),
    ),
    "columns": Section(
        "max and sum of a matrix",
        [
            Phrase("max(A)", "A.max()", "Octave works on each column by default.", "contrast"),
            Phrase("max(A, [], 1)", "A.max(axis=0)", "Of each column."),
            Phrase("max(A, [], 2)", "A.max(axis=1)", "Of each row."),
            Phrase("max(A(:))", "A.max()"),
            Phrase("max(A, 5)", "np.maximum(A, 5)", "Element by element."),
            Phrase("sum(A, 1)", "A.sum(axis=0)"),
            Phrase("prod(A, 2)", "A.prod(axis=1)"),
            Phrase(
                "[r, c] = find(A >= 7);\n[r, c]",
                "c, r = np.nonzero(A.T >= 7)\nnp.column_stack([r, c])",
                "The transpose gives Octave's order.",
                "position",
            ),
        ],
        _MAGIC,
    ),
    "inverse": Section(
        "pinv and inv",
        [
            Phrase("inv(A)", "np.linalg.inv(A)"),
            Phrase("pinv(A)", "np.linalg.pinv(A)", "Where there is an inverse, this is it."),
            Phrase("A \\ [5; 11]", "np.linalg.solve(A, [5, 11])"),
            Phrase("inv(S)", "np.linalg.inv(S)", "`S` has no inverse.", "contrast"),
            Phrase("pinv(S)", "np.linalg.pinv(S)", "Every matrix has a pseudo-inverse."),
        ],
        Phrase(
            "A = [1 2; 3 4];\nS = [1 2; 2 4];",
            "A = np.array([[1, 2], [3, 4]])\nS = np.array([[1, 2], [2, 4]])",
        ),
    ),
}
