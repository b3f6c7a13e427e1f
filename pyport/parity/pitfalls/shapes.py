"""Shapes: memory order, broadcasting, building and tiling."""

from pyport.parity.pitfalls.entry import Example, Input, Pitfall
from pyport.parity.pitfalls.inputs import (
    MATRIX,
    SQUARE,
    array,
    column,
    row,
)
from pyport.parity.pitfalls.rewrites import Option, Rewrite

PITFALLS = (
    Pitfall(
        "reshape-order",
        "reshape fills columns first",
        "Octave's reshape fills columns first, and NumPy's fills rows first.",
        'Pass order="F".',
        Example(
            {"x": array("float[1,6]", [1, 2, 3, 4, 5, 6])},
            octave="reshape(x, 2, 3)",
            wrong="x.reshape(2, 3)",
            right='x.reshape(2, 3, order="F")',
        ),
        (Option("np.reshape np.ravel", "order", '"F"'),),
        about="reshape",
    ),
    Pitfall(
        "column-minus-vector",
        "A column meets a 1-D array",
        "A 1-D array acts as a row, so with an (m, 1) column it broadcasts to an m×m matrix.",
        "Keep every vector 1-D.",
        Example(
            {"p": column(1, 2, 3), "y": column(1, 2, 4)},
            octave="p - y",
            wrong="p.reshape(-1, 1) - y",
            right="p - y",
        ),
        (
            Rewrite(
                (
                    "X.reshape(-1, 1)",
                    "X.reshape((-1, 1))",
                    "X.reshape(N, 1)",
                    "X.reshape((N, 1))",
                    "X[:, None]",
                ),
                "X",
            ),
            Rewrite("np.zeros((N, 1))", "np.zeros(N)"),
            Rewrite("np.ones((N, 1))", "np.ones(N)"),
            Rewrite("A - B", "A.ravel() - B.ravel()"),
        ),
        about="<arithmetic> <comparison>",
    ),
    Pitfall(
        "vector-as-column",
        "A column applied to each row",
        "A 1-D array broadcasts along the rows of a matrix, even where it stands for a column.",
        "Make it a column with v[:, None].",
        Example(
            {"A": SQUARE, "w": column(10, 100)},
            octave="A .* w",
            wrong="A * w",
            right="A * w[:, None]",
        ),
        (Rewrite("V", "V[:, None]"),),
        about="<arithmetic> <comparison> bsxfun",
    ),
    Pitfall(
        "keepdims",
        "A reduction drops its dimension",
        "sum(A, 2) is a column in Octave, while A.sum(axis=1) is 1-D and broadcasts as a row.",
        "Pass keepdims=True.",
        Example(
            {"A": SQUARE},
            octave="A - sum(A, 2)",
            wrong="A - A.sum(axis=1)",
            right="A - A.sum(axis=1, keepdims=True)",
        ),
        (
            Option(
                "np.sum np.mean np.max np.min np.std np.var np.median np.prod np.ptp np.nanmax "
                "np.nanmin np.nanmean np.nansum np.linalg.norm",
                "keepdims",
                "True",
            ),
        ),
        about="sum/2 mean/2 median/2 prod/2 sumsq/2 range/2 max/3 min/3 std/3 var/3 vecnorm/3 "
        "norm:rows",
    ),
    Pitfall(
        "vector-transpose",
        "Transposing a vector",
        "The transpose of a 1-D array is the same array, so x @ y.T is an inner product.",
        "Write x * y' as np.outer(x, y).",
        Example(
            {"x": column(1, 2), "y": column(3, 4)},
            octave="x * y'",
            wrong="x @ y.T",
            right="np.outer(x, y)",
        ),
        (
            Rewrite(
                ("X @ Y.T", "X * Y.T", "X.T @ Y", "X.T * Y", "X @ Y", "X * Y"), "np.outer(X, Y)"
            ),
            Rewrite("X - Y.T", "X[:, None] - Y"),
            Rewrite("X + Y.T", "X[:, None] + Y"),
            Rewrite("X.T", "X[:, None]"),
        ),
        about="<transpose> transpose",
    ),
    Pitfall(
        "zeros-square",
        "zeros(n) is square",
        "With one size, Octave's zeros and ones make an n×n matrix, and NumPy's a vector.",
        "Pass the whole shape: np.zeros((n, n)).",
        Example(
            {"n": Input("int in 1..5", 2)},
            octave="ones(n)",
            wrong="np.ones(n)",
            right="np.ones((n, n))",
        ),
        (
            Rewrite("np.ones(N)", "np.ones((N, N))"),
            Rewrite("np.zeros(N)", "np.zeros((N, N))"),
            Rewrite("np.ones(M, N)", "np.ones((M, N))"),
            Rewrite("np.zeros(M, N)", "np.zeros((M, N))"),
        ),
        about="zeros/1 ones/1",
    ),
    Pitfall(
        "length",
        "length, numel and len",
        "Octave's length is the longest side, or 0 if any side is, and numel the count of "
        "elements, while len counts rows.",
        "Write max(A.shape) if A.size else 0 for length, and A.size for numel.",
        Example(
            {"A": MATRIX}, octave="length(A)", wrong="len(A)", right="max(A.shape) if A.size else 0"
        ),
        (
            Rewrite("len(X)", "X.size"),
            Rewrite(
                ("len(X)", "X.shape[0]", "X.size", "max(X.shape)"), "max(X.shape) if X.size else 0"
            ),
            Rewrite("X.shape", "X.size"),
        ),
        about="length numel",
    ),
    Pitfall(
        "concatenation",
        "Joining side by side",
        "[x, y] puts two columns side by side, while np.hstack joins 1-D arrays end to end.",
        "Use np.column_stack for columns and np.vstack for rows.",
        Example(
            {"x": column(1, 2), "y": column(3, 4)},
            octave="[x, y]",
            wrong="np.hstack([x, y])",
            right="np.column_stack([x, y])",
        ),
        (
            Rewrite(
                ("np.hstack(X)", "np.concatenate(X)", "np.vstack(X)", "np.stack(X)"),
                "np.column_stack(X)",
            ),
            Rewrite("np.array([A, B])", "np.column_stack([A, B])"),
            Rewrite("np.array([A, B, C])", "np.column_stack([A, B, C])"),
            Rewrite(("np.concatenate(X)", "np.hstack(X)"), "np.vstack(X)"),
            Rewrite("np.vstack(X)", "np.concatenate(X)"),
        ),
        about="<concatenation> horzcat vertcat cat",
    ),
    Pitfall(
        "third-dimension",
        "Stacking pages",
        "Octave's pages are the last dimension, and np.stack puts a new axis first.",
        "Write cat(3, A, B) as np.stack([A, B], axis=-1).",
        Example(
            {"A": MATRIX},
            octave="cat(3, A, -A)",
            wrong="np.stack([A, -A])",
            right="np.stack([A, -A], axis=-1)",
        ),
        (Option("np.stack", "axis", "-1"), Rewrite("np.array(X)", "np.stack(X, axis=-1)")),
        about="cat",
    ),
    Pitfall(
        "repmat",
        "repmat against repeat",
        "repmat repeats the whole array, and np.repeat each element.",
        "Write repmat as np.tile, and repelem as np.repeat.",
        Example(
            {"x": row(1, 2, 3)},
            octave="repmat(x, 1, 2)",
            wrong="np.repeat(x, 2)",
            right="np.tile(x, 2)",
        ),
        (
            Rewrite("np.repeat(X, N)", "np.tile(X, N)"),
            Rewrite(("np.repeat(X, N, axis=0)", "np.tile(X, N)"), "np.tile(X, (N, 1))"),
            Rewrite("np.repeat(X, N, axis=1)", "np.tile(X, (1, N))"),
            Rewrite("np.tile(X, N)", "np.repeat(X, N)"),
            Rewrite("np.tile(X, (N, 1))", "np.repeat(X, N, axis=0)"),
        ),
        about="repmat repelem",
    ),
    Pitfall(
        "tile-column",
        "Tiling a column",
        "np.tile takes a 1-D array for a row, even where it stands for a column.",
        "Make it a column first.",
        Example(
            {"x": column(1, 2, 3)},
            octave="repmat(x, 1, 2)",
            wrong="np.tile(x, (1, 2))",
            right="np.tile(x[:, None], (1, 2))",
        ),
        (Rewrite("np.tile(X, R)", "np.tile(X[:, None], R)"),),
        about="repmat",
    ),
    Pitfall(
        "ndgrid",
        "meshgrid against ndgrid",
        "np.meshgrid follows Octave's meshgrid, whose grids are the transposes of ndgrid's.",
        'Pass indexing="ij" for ndgrid.',
        Example(
            {"x": column(1, 2, length="m"), "y": column(10, 20, 30)},
            octave="[X, Y] = ndgrid(x, y);\nX + Y",
            wrong="X, Y = np.meshgrid(x, y)\nX + Y",
            right='X, Y = np.meshgrid(x, y, indexing="ij")\nX + Y',
        ),
        (
            Option("np.meshgrid", "indexing", '"ij"'),
            Rewrite('np.meshgrid(X, Y, indexing="ij")', "np.meshgrid(X, Y)"),
            Rewrite("np.mgrid[A:B, C:D]", "np.mgrid[C:D, A:B][::-1]"),
        ),
        about="ndgrid meshgrid",
    ),
    Pitfall(
        "diag-of-column",
        "diag of a column",
        "np.diag builds a matrix only from a 1-D array; from an (n, "
        "1) column it takes the diagonal.",
        "Use np.diagflat, which accepts either.",
        Example(
            {"A": SQUARE},
            octave="full(diag(A(:, 1)))",
            wrong="np.diag(A[:, :1])",
            right="np.diagflat(A[:, :1])",
        ),
        (Rewrite("np.diag(X, ...)", "np.diagflat(X, ...)"),),
        about="diag",
    ),
)
