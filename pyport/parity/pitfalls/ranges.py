"""Ranges as numbers, subscripts, and writing through an index."""

from pyport.parity.pitfalls.entry import Example, Input, Pitfall
from pyport.parity.pitfalls.inputs import (
    ROW,
    SQUARE,
    array,
    column,
    row,
)
from pyport.parity.pitfalls.rewrites import Index, Option, Rewrite

PITFALLS = (
    Pitfall(
        "counter-from-one",
        "1:n as numbers",
        "Octave's 1:n runs from 1 to n, and np.arange(n) from 0 to n - 1.",
        "Where the counter enters the formula, write np.arange(1, n + 1).",
        Example(
            {"x": ROW},
            octave="(1:numel(x)) .* x",
            wrong="np.arange(x.size) * x",
            right="np.arange(1, x.size + 1) * x",
        ),
        (
            Rewrite("np.arange(N)", "np.arange(1, N + 1)"),
            Rewrite("np.arange(N, dtype=T)", "np.arange(1, N + 1, dtype=T)"),
        ),
        about="<counter> <for>",
    ),
    Pitfall(
        "colon-end",
        "a:b as numbers",
        "Octave's a:b includes b, and np.arange stops before it.",
        "For whole numbers, write np.arange(a, b + 1).",
        Example(
            {"n": Input("int in 1..9", 2)},
            octave="-n:n",
            wrong="np.arange(-n, n)",
            right="np.arange(-n, n + 1)",
        ),
        (
            Rewrite("np.arange(A, B, ...)", "np.arange(A, B + 1, ...)"),
            Rewrite("np.arange(N)", "np.arange(N + 1)"),
        ),
        about="<range> colon",
    ),
    Pitfall(
        "float-colon",
        "Ranges with a fractional step",
        "Octave's a:step:b ends at b if it gets there within rounding, and never passes it.",
        "No stop makes np.arange do both, so count the steps first.",
        Example(
            {"b": Input("float in 0..3", 0.25)},
            octave="0:0.1:b",
            wrong="np.arange(0, b + 0.1, 0.1)",
            right="colon(0, 0.1, b)",
        ),
        (
            Rewrite(
                ("np.arange(A, B + S, S)", "np.arange(A, B, S)", "np.arange(A, B + E, S)"),
                "colon(A, S, B)",
            ),
            Rewrite(("np.arange(A, B + 1)", "np.arange(A, B)"), "colon(A, 1, B)"),
        ),
        about="<fractional-step> <range> colon",
    ),
    Pitfall(
        "linspace-one-point",
        "linspace with one point",
        "Asked for one point, Octave's linspace gives the end of the interval and "
        "NumPy's the start.",
        "Start from the end when there is only one point.",
        Example(
            {"n": Input("int in 1..6", 1)},
            octave="linspace(0, 5, n)",
            wrong="np.linspace(0, 5, n)",
            right="np.linspace(0 if n > 1 else 5, 5, n)",
        ),
        (
            Rewrite("np.linspace(A, B, N)", "np.linspace(A if N > 1 else B, B, N)"),
            Rewrite("np.logspace(A, B, N)", "np.logspace(A if N > 1 else B, B, N)"),
        ),
        about="linspace logspace",
    ),
    Pitfall(
        "linspace-default-count",
        "linspace without a count",
        "Octave's linspace gives 100 points by default, and NumPy's 50.",
        "Pass the count.",
        Example(
            {"b": Input("float in 1..9", 99.0)},
            octave="t = linspace(0, b);\nt(2)",
            wrong="np.linspace(0, b)[1]",
            right="np.linspace(0, b, 100)[1]",
        ),
        (Rewrite("np.linspace(A, B)", "np.linspace(A, B, 100)"),),
        about="linspace/2",
    ),
    Pitfall(
        "sub2ind-order",
        "sub2ind and ind2sub",
        "Octave's linear positions count down the columns, and NumPy's along the rows.",
        'Pass order="F" to np.ravel_multi_index and np.unravel_index.',
        Example(
            {"k": Input("int in 1..6", 2)},
            octave="[r, c] = ind2sub([2 3], k);\n[r, c]",
            wrong="np.add(np.unravel_index(k - 1, (2, 3)), 1)",
            right='np.add(np.unravel_index(k - 1, (2, 3), order="F"), 1)',
        ),
        (
            Option("np.unravel_index np.ravel_multi_index", "order", '"F"'),
            Rewrite(
                "np.unravel_index(np.argmax(X), X.shape)",
                'np.unravel_index(np.argmax(X.T), X.shape, order="F")',
            ),
            Rewrite(
                "np.unravel_index(np.argmin(X), X.shape)",
                'np.unravel_index(np.argmin(X.T), X.shape, order="F")',
            ),
        ),
        about="sub2ind ind2sub",
    ),
    Pitfall(
        "triangle-order",
        "The elements of a triangle",
        "A triangular mask yields its elements by column, and np.triu_indices by row.",
        "Take the indices of the opposite triangle and swap them.",
        Example(
            {"A": array("float[n,n]", [[1, 2, 3], [4, 5, 6], [7, 8, 9]])},
            octave="A(triu(true(rows(A))))",
            wrong="A[np.triu_indices(len(A))]",
            right="A[np.tril_indices(len(A))[::-1]]",
        ),
        (
            Rewrite("np.triu_indices(N)", "np.tril_indices(N)[::-1]"),
            Rewrite("np.tril_indices(N)", "np.triu_indices(N)[::-1]"),
            Rewrite("np.triu_indices(N, K)", "np.tril_indices(N, -K)[::-1]"),
            Rewrite("np.tril_indices(N, K)", "np.triu_indices(N, -K)[::-1]"),
        ),
        about="triu tril",
    ),
    Pitfall(
        "numbers-as-mask",
        "Zeros and ones as a mask",
        "An integer array of zeros and ones selects positions 0 and 1, not the places of its ones.",
        "Make it boolean, as logical() does in Octave.",
        Example(
            {"x": row(10, 20, 30), "keep": array("int[1,n] in 0..1", [1, 0, 1], int)},
            octave="sum(x(logical(keep)))",
            wrong="x[keep].sum()",
            right="x[keep.astype(bool)].sum()",
        ),
        (Index("M", "M.astype(bool)"),),
        about="logical <logical> & <index>",
    ),
    Pitfall(
        "repeated-index",
        "Adding at repeated positions",
        "accumarray adds every value, while total[i] += v counts a repeated position once.",
        "Use np.add.at, or np.bincount with weights.",
        Example(
            {"k": array("int[n] in 1..3", [1, 3, 1], int), "v": column(10, 20, 30)},
            octave="accumarray(k, v, [3 1])",
            wrong="total = np.zeros(3)\ntotal[k - 1] += v\ntotal",
            right="total = np.zeros(3)\nnp.add.at(total, k - 1, v)\ntotal",
        ),
        (
            Rewrite(("A[I] += V", "A[I] = A[I] + V", "A[I] = V"), "np.add.at(A, I, V)"),
            Rewrite("A[I] -= V", "np.subtract.at(A, I, V)"),
        ),
        about="accumarray sparse",
    ),
    Pitfall(
        "chained-index",
        "Two pairs of brackets",
        "A[i][j] indexes the result of A[i], which is not A(i, j) once i is a slice or a list.",
        "Put both indices in one pair of brackets.",
        Example({"A": SQUARE}, octave="A(:, 1)", wrong="A[:][0]", right="A[:, 0]"),
        (
            Rewrite("A[:][J]", "A[:, J]", one_way=True),
            Rewrite("A[I][J]", "A[I, J]", one_way=True),
            Rewrite("A[I:K][J:L]", "A[I:K, J:L]"),
            Rewrite("A[:K][:L]", "A[:K, :L]"),
        ),
        about="<two-indices>",
    ),
    Pitfall(
        "lookup-side",
        "Which interval holds a value",
        "Octave's lookup puts a value that equals an edge after it, and np.searchsorted before it.",
        'Pass side="right".',
        Example(
            {"x": row(0.5, 1, 2, where="in -1..3")},
            octave="lookup([0 1 2], x)",
            wrong="np.searchsorted([0, 1, 2], x)",
            right='np.searchsorted([0, 1, 2], x, side="right")',
        ),
        (Option("np.searchsorted", "side", '"right"'),),
        about="lookup",
    ),
    Pitfall(
        "find-first",
        "The first match, when there is none",
        "find(x, 1) is empty when nothing matches, while argmax then gives 0, "
        "as for a match at the start.",
        "Slice the matches instead: np.flatnonzero(x)[:1].",
        Example(
            {"x": row(1, 2, 3)},
            octave="find(x > 5, 1)",
            wrong="np.argmax(x > 5) + 1",
            right="np.flatnonzero(x > 5)[:1] + 1",
        ),
        (
            Rewrite(
                ("np.argmax(M)", "np.flatnonzero(M)[0]", "np.nonzero(M)[0][0]"),
                "np.flatnonzero(M)[:1]",
            ),
            Rewrite(("np.flatnonzero(M)[-1]", "np.nonzero(M)[0][-1]"), "np.flatnonzero(M)[-1:]"),
            Rewrite("np.argmax(M)", "np.argmax(M) if M.any() else -1"),
            Rewrite("np.argmax(M)", "np.argmax(M) if M.any() else len(M)"),
            Rewrite("np.argmax(M)", "np.argmax(M) if M.any() else len(M) - 1"),
        ),
        about="find/2 find/3",
    ),
    Pitfall(
        "wrap-around",
        "Positions on a circle",
        "Counting from 1, a position wraps round with mod(k - 1, n) + 1, which k % n is not.",
        "Use k % n for 0-based positions only.",
        Example(
            {"k": Input("int in 1..30", 12)},
            octave="mod(k - 1, 12) + 1",
            wrong="k % 12",
            right="(k - 1) % 12 + 1",
        ),
        (Rewrite("K % N", "(K - 1) % N + 1"), Rewrite("(K - 1) % N + 1", "K % N")),
        about="mod rem & <plus-or-minus>",
    ),
)
