"""Positions and ranges: counting from 1 against counting from 0."""

from functools import partial

from pyport.parity.pitfalls.entry import Example, Input, Pitfall
from pyport.parity.pitfalls.inputs import (
    LONG,
    MATRIX,
    ROW,
    SQUARE,
    TWO_BY_TWO_OR_MORE,
    array,
    column,
    row,
)
from pyport.parity.pitfalls.rewrites import Index, Option, Rewrite

pitfall = partial(Pitfall, topic="Indexing")

PITFALLS = (
    pitfall(
        "first-and-last",
        "The first element and the last",
        "Octave numbers the elements from 1 to n, NumPy from 0 to n - 1.",
        "Subtract 1 from every position: x(1) is x[0], and x(n) is x[n - 1].",
        Example({"x": ROW}, octave="x(1)", wrong="x[1]", right="x[0]", dims=LONG),
        (Index("1", "0"), Index("I", "I - 1")),
    ),
    pitfall(
        "end",
        "Counting from the end",
        "Octave's end is the last position, which NumPy calls -1, so end-1 is -2.",
        "Write x(end-k) as x[-k - 1], and leave the stop out of a slice that runs to the end.",
        Example({"x": ROW}, octave="x(end-1)", wrong="x[-1]", right="x[-2]", dims=LONG),
        (Index("-I", "-I - 1"), Index("A:-1", "A:"), Index(":-1", ":"), Index("-A:", "-A - 1:")),
    ),
    pitfall(
        "inclusive-range",
        "A range includes its end",
        "Octave's a:b includes b, while a Python slice or range stops before its stop.",
        "Only the start moves in a slice: x(a:b) is x[a - 1:b].",
        Example({"x": ROW}, octave="x(2:4)", wrong="x[1:3]", right="x[1:4]", dims=LONG),
        (Index("A:B", "A:B + 1"), Index(":B", ":B + 1"), Index("A:B:S", "A:B + 1:S")),
    ),
    pitfall(
        "range-start",
        "Where a range starts",
        "A range that starts at a in Octave starts at a - 1 in NumPy.",
        "Write x(2:end) as x[1:], and x(1:k) as x[:k].",
        Example({"x": ROW}, octave="x(2:end)", wrong="x[2:]", right="x[1:]", dims=LONG),
        (
            Index("A:", "A - 1:"),
            Index("A:B", "A - 1:B"),
            Index("A::S", "A - 1::S"),
            Index("A:B:S", "A - 1:B:S"),
        ),
    ),
    pitfall(
        "steps-and-reversal",
        "Steps and reversal",
        "Octave writes start:step:stop and includes the stop; "
        "Python writes start:stop:step and does not.",
        "Going down to the first element, leave the stop out: x(end:-1:1) is x[::-1].",
        Example({"x": ROW}, octave="x(end:-1:1)", wrong="x[-1:0:-1]", right="x[::-1]"),
        (
            Index("-1:0:-1", "::-1"),
            Index("A:0:-1", "A::-1"),
            Index("A:S:B", "A:B:S"),
            Index("A:B:-1", "A:B - 1:-1"),
            Rewrite("range(A, B, -1)", "range(A, B - 1, -1)"),
            Rewrite("np.arange(A, B, -1)", "np.arange(A, B - 1, -1)"),
        ),
    ),
    pitfall(
        "zero-and-negative-index",
        "Index 0 and negative indices",
        "Octave refuses a position below 1, while NumPy counts a negative one from the end.",
        "An index that slips below the start gives a wrong value silently, so test for it.",
        Example(
            {"x": ROW, "k": Input("int in -2..5", 0)},
            octave="try, y = x(k); catch, y = NaN; end\ny",
            wrong="x[k - 1]",
            right="x[k - 1] if k >= 1 else np.nan",
            dims=LONG,
        ),
    ),
    pitfall(
        "minus-zero-slice",
        "Dropping the last k elements when k is 0",
        "Python has no -0, so x[:-k] is empty and x[-k:] is everything when k is 0.",
        "Count from the length: x(1:end-k) is x[:len(x) - k].",
        Example(
            {"x": ROW, "k": Input("int in 0..4", 0)},
            octave="x(1:end-k)",
            wrong="x[:-k]",
            right="x[:len(x) - k]",
            dims=LONG,
        ),
        (
            Rewrite("X[:-K]", "X[:len(X) - K]"),
            Rewrite("X[-K:]", "X[len(X) - K:]"),
            Rewrite("X[A:-K]", "X[A:len(X) - K]"),
            Rewrite("X[:, :-K]", "X[:, :X.shape[1] - K]"),
            Rewrite("X[:, -K:]", "X[:, X.shape[1] - K:]"),
        ),
    ),
    pitfall(
        "linear-index",
        "Linear indexing and A(:)",
        "Octave runs through a matrix column by column, NumPy row by row.",
        'Write A(:) as A.ravel(order="F"), and index that for A(k).',
        Example({"A": MATRIX}, octave="A(:)", wrong="A.ravel()", right='A.ravel(order="F")'),
        (
            Option("np.ravel", "order", '"F"'),
            Rewrite("A.flat[K]", 'A.ravel(order="F")[K]'),
            Rewrite("A[K]", 'A.ravel(order="F")[K]'),
            Rewrite("np.take(A, K)", 'A.ravel(order="F")[K]'),
        ),
    ),
    pitfall(
        "masks",
        "Selecting with a mask",
        "A mask picks elements column by column in Octave, and row by row in NumPy.",
        "On a vector the two agree; on a matrix, transpose both the matrix and the mask.",
        Example(
            {"A": MATRIX},
            octave="A(A > 1)",
            wrong="A[A > 1]",
            right="A.T[(A > 1).T]",
            dims=TWO_BY_TWO_OR_MORE,
        ),
        (Rewrite("A[M]", "A.T[M.T]"),),
    ),
    pitfall(
        "find",
        "find",
        "Octave's find counts from 1, and NumPy's nonzero from 0.",
        "Use np.flatnonzero as it is to index an array, "
        "and add 1 where the position is the answer.",
        Example(
            {"x": row(0, 7, 0, 9)},
            octave="find(x > 0)",
            wrong="np.flatnonzero(x > 0)",
            right="np.flatnonzero(x > 0) + 1",
        ),
        (
            Rewrite("np.flatnonzero(X)", "np.flatnonzero(X) + 1"),
            Rewrite("np.nonzero(X)[K]", "np.nonzero(X)[K] + 1"),
            Rewrite("np.flatnonzero(X)[K]", "np.flatnonzero(X)[K] + 1"),
        ),
    ),
    pitfall(
        "find-order",
        "find in a matrix",
        "Octave's find goes down the columns, while nonzero, where and argwhere go along the rows.",
        "Search the transpose, and swap the row and column results back.",
        Example(
            {"A": array("float[m,n]", [[0, 7, 8], [9, 0, 0]])},
            octave="[r, c] = find(A > 0);\n[r(:), c(:)]",
            wrong="r, c = np.nonzero(A > 0)\nnp.column_stack([r, c]) + 1",
            right="r, c = np.nonzero((A > 0).T)[::-1]\nnp.column_stack([r, c]) + 1",
            dims=TWO_BY_TWO_OR_MORE,
        ),
        (
            Rewrite("np.nonzero(X)", "np.nonzero(X.T)[::-1]"),
            Rewrite("np.flatnonzero(X)", "np.flatnonzero(X.T)"),
            Rewrite("np.argwhere(X)", "np.argwhere(X.T)[:, ::-1]"),
            Rewrite("np.argmax(X)", "np.argmax(X.T)"),
            Rewrite("np.argmin(X)", "np.argmin(X.T)"),
        ),
    ),
    pitfall(
        "max-index",
        "[val, ind] = max(...)",
        "The second output of max counts from 1, and argmax from 0.",
        "Take the value with max and the position with argmax, "
        "adding 1 where it serves as a number.",
        Example(
            {"x": row(1, 15, 2, 0.5)},
            octave="[val, ind] = max(x);\n[val, ind]",
            wrong="np.array([x.max(), x.argmax()])",
            right="np.array([x.max(), x.argmax() + 1])",
        ),
        (
            Rewrite("np.argmax(X, ...)", "np.argmax(X, ...) + 1"),
            Rewrite("np.argmin(X, ...)", "np.argmin(X, ...) + 1"),
            Rewrite("np.argsort(X, ...)", "np.argsort(X, ...) + 1"),
        ),
    ),
    pitfall(
        "rows-and-columns",
        "A(rows, cols) against fancy indexing",
        "Two index lists select a whole block in Octave, "
        "but are paired element by element in NumPy.",
        "Wrap the lists in np.ix_ to get every row with every column.",
        Example(
            {"A": MATRIX},
            octave="A([1 2], [1 3])",
            wrong="A[[0, 1], [0, 2]]",
            right="A[np.ix_([0, 1], [0, 2])]",
            dims={"m": (2, 5), "n": (3, 5)},
        ),
        (Rewrite(("A[R, C]", "A[R][C]"), "A[np.ix_(R, C)]"),),
    ),
    pitfall(
        "dropped-dimension",
        "An index drops a dimension",
        "A(:, j) is still a column in Octave, while A[:, j] is 1-D and broadcasts as a row.",
        "Index with a list, A[:, [j]], to keep the column.",
        Example({"A": SQUARE}, octave="A - A(:, 1)", wrong="A - A[:, 0]", right="A - A[:, [0]]"),
        (Rewrite("A[:, J]", "A[:, [J]]"), Rewrite(("A[I, :]", "A[I]"), "A[[I], :]")),
    ),
    pitfall(
        "growing",
        "Growing an array",
        "Assigning past the end grows an Octave array, while a NumPy array keeps its size.",
        "Make a new array with np.append, or collect the values in a list.",
        Example(
            {"x": ROW},
            octave="x(end+1) = 99;\nx",
            wrong="x = x.copy()\nx[len(x)] = 99\nx",
            right="x = x.copy()\nx = np.append(x, 99)\nx",
        ),
        (
            Rewrite(("X[len(X)] = V", "np.append(X, V)"), "X = np.append(X, V)"),
            Option("np.append", "axis", "0"),
        ),
    ),
    pitfall(
        "deleting",
        "Deleting rows",
        "A(i, :) = [] removes a row, while np.delete flattens the matrix unless it gets an axis.",
        "Pass axis=0 for rows or axis=1 for columns, and keep the array that it returns.",
        Example(
            {"A": MATRIX},
            octave="A(1, :) = [];\nA",
            wrong="np.delete(A, 0)",
            right="np.delete(A, 0, axis=0)",
            dims=TWO_BY_TWO_OR_MORE,
        ),
        (
            Option("np.delete", "axis", "0"),
            Option("np.delete", "axis", "1"),
            Rewrite("np.delete(X, I, ...)", "np.delete(X, I - 1, ...)"),
        ),
    ),
    pitfall(
        "loops",
        "Loop bounds",
        "for i = 1:n runs n times, and range(1, n) one time fewer.",
        "Use range(n) when i is a position, and range(1, "
        "n + 1) when it is a number in the formula.",
        Example(
            {"n": Input("int in 1..20", 4)},
            octave="total = 0;\nfor i = 1:n\n  total = total + i;\nend\ntotal",
            wrong="total = 0\nfor i in range(1, n):\n    total += i\ntotal",
            right="total = 0\nfor i in range(1, n + 1):\n    total += i\ntotal",
        ),
        (
            Rewrite("range(A, B, ...)", "range(A, B + 1, ...)"),
            Rewrite("range(N)", "range(1, N + 1)"),
            Rewrite("range(N)", "range(N + 1)"),
            Rewrite("range(1, N)", "range(N)"),
            Rewrite("range(A, B, ...)", "range(A - 1, B, ...)"),
            Option("enumerate", "start", "1"),
        ),
    ),
    pitfall(
        "bias-term",
        "theta_0 is theta(1)",
        "The bias theta_0 is theta(1) in Octave and theta[0] in NumPy, and it is not regularised.",
        "Leave it out with theta[1:], which is Octave's theta(2:end).",
        Example(
            {"theta": column(5, 1, 2)},
            octave="sum(theta(2:end) .^ 2)",
            wrong="np.sum(theta**2)",
            right="np.sum(theta[1:]**2)",
        ),
        (
            Rewrite("X**2", "X[1:]**2"),
            Rewrite("X**2", "X[:, 1:]**2"),
            Rewrite("np.square(X)", "np.square(X[1:])"),
            Rewrite("X @ X", "X[1:] @ X[1:]"),
            Rewrite("np.abs(X)", "np.abs(X[1:])"),
            Rewrite("A + B * X", "A + B * np.r_[0, X[1:]]"),
        ),
    ),
    pitfall(
        "labels",
        "Labels from 1 to K",
        "Labels run from 1 to K, so in Octave they are positions too, "
        "and in NumPy they are one too high.",
        "Subtract 1 to index with a label, and add 1 to turn a position into one.",
        Example(
            {"y": array("int[m] in 1..3", [1, 2, 1], int)},
            octave="I = eye(3);\nfull(I(y, :))",
            wrong="np.eye(3)[y]",
            right="np.eye(3)[y - 1]",
        ),
        (
            Rewrite("np.eye(...)[Y]", "np.eye(...)[Y - 1]"),
            Rewrite("A[np.arange(M), Y]", "A[np.arange(M), Y - 1]"),
            Rewrite("np.bincount(Y, ...)", "np.bincount(Y - 1, ...)"),
            Rewrite("np.add.at(A, Y, V)", "np.add.at(A, Y - 1, V)"),
            Rewrite("Y == np.arange(K)", "Y == np.arange(1, K + 1)"),
            Rewrite("Y == K", "Y == K + 1"),
        ),
    ),
)
