"""Linear algebra."""

from pyport.parity.pitfalls.entry import Example, Input, Pitfall
from pyport.parity.pitfalls.inputs import (
    SQUARE,
    array,
)
from pyport.parity.pitfalls.rewrites import Option, Rewrite

PITFALLS = (
    Pitfall(
        "backslash",
        "Backslash on a matrix that is not square",
        "A \\ b solves by least squares when A is not square, while np.linalg.solve refuses it.",
        "Use np.linalg.lstsq.",
        Example(
            {"y": array("float[3]", [1, 2, 4])},
            octave="[1 1; 1 2; 1 3] \\ y",
            wrong="np.linalg.solve([[1, 1], [1, 2], [1, 3]], y)",
            right="np.linalg.lstsq([[1, 1], [1, 2], [1, 3]], y)[0]",
        ),
        (
            Rewrite(
                (
                    "np.linalg.solve(A.T @ A, A.T @ B)",
                    "np.linalg.inv(A.T @ A) @ A.T @ B",
                    "np.linalg.solve(A, B)",
                    "np.linalg.inv(A) @ B",
                ),
                "np.linalg.lstsq(A, B)[0]",
            ),
            Rewrite("np.linalg.lstsq(...)", "np.linalg.lstsq(...)[0]"),
        ),
        about="<backslash> mldivide",
    ),
    Pitfall(
        "matrix-division",
        "Dividing by a matrix",
        "B / A solves x * A = B in Octave, and divides element by element in NumPy.",
        "Solve the transposed system.",
        Example(
            {"B": array("float[2,2]", [[1, 2], [3, 4]])},
            octave="B / [2 1; 1 3]",
            wrong="A = np.array([[2, 1], [1, 3]])\nB / A",
            right="A = np.array([[2, 1], [1, 3]])\nnp.linalg.solve(A.T, B.T).T",
        ),
        (
            Rewrite(
                ("B / A", "np.linalg.solve(A, B)", "np.linalg.solve(B, A)"),
                "np.linalg.solve(A.T, B.T).T",
            ),
            Rewrite("B / A", "B @ np.linalg.pinv(A)"),
            Rewrite("B / A", "np.linalg.solve(A, B)"),
            Rewrite(("A**-1", "1 / A"), "np.linalg.inv(A)"),
        ),
        about="<right-division> mrdivide",
    ),
    Pitfall(
        "pinv-not-inv",
        "pinv against inv",
        "pinv has an answer for a singular matrix, where inv and solve raise or return noise.",
        "Keep the original's pinv.",
        Example(
            {"x": array("float[n] in 1..5", [1, 2])},
            octave="pinv(x * x')",
            wrong="np.linalg.inv(np.outer(x, x))",
            right="np.linalg.pinv(np.outer(x, x), rtol=None)",
            dims={"n": (1, 3)},
        ),
        (
            Rewrite("np.linalg.inv(A)", "np.linalg.pinv(A, rtol=None)"),
            Rewrite("np.linalg.solve(A, B)", "np.linalg.pinv(A, rtol=None) @ B"),
        ),
        about="pinv",
    ),
    Pitfall(
        "pinv-cutoff",
        "Where pinv cuts off",
        "Octave's pinv drops singular values below max(m, n) * eps of the largest, "
        "and NumPy's below 1e-15.",
        "Pass rtol=None, which selects Octave's cut-off.",
        Example(
            {"s": Input("float in 1..2", 1.5)},
            octave="max(pinv(full(diag(s * [ones(1, 19), 2e-15])))(:))",
            wrong="np.linalg.pinv(s * np.diag([1] * 19 + [2e-15])).max()",
            right="np.linalg.pinv(s * np.diag([1] * 19 + [2e-15]), rtol=None).max()",
        ),
        (
            Option("np.linalg.pinv", "rtol", "None"),
            Option("np.linalg.pinv", "rcond", "max(X.shape) * np.finfo(float).eps"),
        ),
        about="pinv",
    ),
    Pitfall(
        "matrix-norm",
        "The norm of a matrix",
        "The norm of a matrix is its largest singular value in Octave, "
        "and the Frobenius norm in NumPy.",
        "Pass 2 as the order.",
        Example(
            {"A": array("float[m,n]", [[3, 0], [0, 4]])},
            octave="norm(A)",
            wrong="np.linalg.norm(A)",
            right="np.linalg.norm(A, ord=2)",
        ),
        (Option("np.linalg.norm", "ord", "2"),),
        about="norm",
    ),
    Pitfall(
        "chol-upper",
        "Which triangle chol returns",
        "Octave's chol returns the upper factor, and np.linalg.cholesky the lower one.",
        "Pass upper=True.",
        Example(
            {"A": array("float[n,n] in -3..3", [[1, 2], [3, 4]])},
            octave="chol(A' * A + eye(rows(A)))",
            wrong="np.linalg.cholesky(A.T @ A + np.eye(len(A)))",
            right="np.linalg.cholesky(A.T @ A + np.eye(len(A)), upper=True)",
        ),
        (Option("np.linalg.cholesky", "upper", "True"),),
        about="chol",
    ),
    Pitfall(
        "svd-transposed",
        "svd returns V transposed",
        "NumPy's svd returns V already transposed, where Octave's returns V itself.",
        "Use it as it is for V', and transpose it for V.",
        Example(
            {"A": SQUARE},
            octave="[U, S, V] = svd(A);\nU * S * V'",
            wrong="U, s, V = np.linalg.svd(A)\nU * s @ V.T",
            right="U, s, V = np.linalg.svd(A)\nU * s @ V",
        ),
        (
            Rewrite(("A @ V.T", "A @ V.conj().T"), "A @ V", beside="np.linalg.svd"),
            Rewrite("U, S, V = np.linalg.svd(...)", "U, S, V = np.linalg.svd(...)\nV = V.conj().T"),
        ),
        about="[svd]",
    ),
    Pitfall(
        "svd-values",
        "svd returns a vector of singular values",
        "With three outputs Octave's S is a diagonal matrix, while NumPy's is always a vector.",
        "Wrap it in np.diag, or pass compute_uv=False for the values alone.",
        Example(
            {"A": SQUARE},
            octave="[U, S, V] = svd(A);\nfull(S)",
            wrong="U, S, Vh = np.linalg.svd(A)\nS",
            right="U, S, Vh = np.linalg.svd(A)\nS = np.diag(S)\nS",
        ),
        (
            Rewrite("U, S, V = np.linalg.svd(...)", "U, S, V = np.linalg.svd(...)\nS = np.diag(S)"),
            Option("np.linalg.svd", "compute_uv", "False"),
        ),
        about="svd",
    ),
    Pitfall(
        "economy-size",
        "Full and economy factors",
        "Octave's qr is full unless told otherwise and NumPy's is not, while both svds are full.",
        'Pass mode="complete" for qr(A), and full_matrices=False for an economy svd.',
        Example(
            {"A": array("float[m,n]", [[1, 2], [3, 4], [5, 7]])},
            octave="[Q, R] = qr(A);\nsize(Q)",
            wrong="Q, R = np.linalg.qr(A)\nnp.array(Q.shape)",
            right='Q, R = np.linalg.qr(A, mode="complete")\nnp.array(Q.shape)',
        ),
        (
            Option("np.linalg.qr", "mode", '"complete"'),
            Option("np.linalg.svd", "full_matrices", "False"),
            Option("scipy.linalg.qr", "mode", '"economic"'),
        ),
        about="qr svd",
    ),
    Pitfall(
        "eig-order",
        "The order of eigenvalues",
        "Octave sorts the eigenvalues of a symmetric matrix upwards, "
        "and np.linalg.eig does not sort.",
        "Use eigh or eigvalsh for a symmetric matrix.",
        Example(
            {"A": array("float[n,n]", [[2, 0], [0, 1]])},
            octave="eig(A + A')",
            wrong="np.linalg.eigvals(A + A.T)",
            right="np.linalg.eigvalsh(A + A.T)",
        ),
        (
            Rewrite("np.linalg.eigvals(A)", "np.linalg.eigvalsh(A)"),
            Rewrite("np.linalg.eig(A)", "np.linalg.eigh(A)"),
        ),
        about="eig",
    ),
    Pitfall(
        "eig-outputs",
        "The outputs of eig",
        "Octave's eig returns the vectors first and then a diagonal matrix, "
        "NumPy's the values first.",
        "Swap the two, and wrap the values in np.diag where a matrix is needed.",
        Example(
            {"A": SQUARE},
            octave="[V, D] = eig(A + A');\nfull(D)",
            wrong="V, D = np.linalg.eigh(A + A.T)\nD",
            right="D, V = np.linalg.eigh(A + A.T)\nD = np.diag(D)\nD",
        ),
        (
            Rewrite(
                ("V, D = np.linalg.eigh(A)", "V, D = np.linalg.eig(A)"),
                "D, V = np.linalg.eigh(A)\nD = np.diag(D)",
            ),
            Rewrite("V, D = np.linalg.eig(A)", "D, V = np.linalg.eig(A)\nD = np.diag(D)"),
        ),
        about="[eig]",
    ),
    Pitfall(
        "lu-permutation",
        "The outputs of lu",
        "Octave's lu gives P * A = L * U, and SciPy's A = P @ L @ U, with P first.",
        "Reorder the outputs, and transpose P.",
        Example(
            {"k": Input("int in 0..2", 1)},
            octave="[L, U, P] = lu(circshift(full(eye(3)), k));\nfull(P)",
            wrong="P, L, U = scipy.linalg.lu(np.roll(np.eye(3), k, axis=0))\nP",
            right="P, L, U = scipy.linalg.lu(np.roll(np.eye(3), k, axis=0))\nP = P.T\nP",
        ),
        (
            Rewrite(
                ("P, L, U = scipy.linalg.lu(A)", "L, U, P = scipy.linalg.lu(A)"),
                "P, L, U = scipy.linalg.lu(A)\nP = P.T",
            ),
        ),
        about="lu",
    ),
    Pitfall(
        "matrix-functions",
        "expm, sqrtm and logm",
        "expm, sqrtm and logm are functions of the whole matrix, "
        "while np.exp works on each element.",
        "Take them from scipy.linalg.",
        Example(
            {"A": array("float[n,n] in -1..1", [[0, 1], [0, 0]])},
            octave="expm(A)",
            wrong="np.exp(A)",
            right="scipy.linalg.expm(A)",
            dims={"n": (1, 2)},
        ),
        (
            Rewrite("np.exp(A)", "scipy.linalg.expm(A)"),
            Rewrite(("np.sqrt(A)", "A**0.5"), "scipy.linalg.sqrtm(A)"),
            Rewrite("np.log(A)", "scipy.linalg.logm(A)"),
        ),
        about="expm sqrtm logm",
    ),
)
