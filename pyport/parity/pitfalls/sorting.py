"""Sorting, ties and sets."""

from pyport.parity.pitfalls.entry import Example, Pitfall
from pyport.parity.pitfalls.inputs import (
    array,
    row,
)
from pyport.parity.pitfalls.rewrites import Option, Rewrite

PITFALLS = (
    Pitfall(
        "stable-sort",
        "Ties in a sort",
        "Octave's sort keeps equal values in their order, while NumPy's default sort may not.",
        'Pass kind="stable".',
        Example(
            {"x": row(*[1, 0] * 12)},
            octave="[~, k] = sort(x);\nk",
            wrong="np.argsort(x) + 1",
            right='np.argsort(x, kind="stable") + 1',
            dims={"n": (1, 32)},
        ),
        (Option("np.argsort", "kind", '"stable"'),),
        about="sort sortrows",
    ),
    Pitfall(
        "descending-sort",
        "Sorting downwards",
        "Octave's descending sort keeps ties in their order and puts NaN first.",
        "Reversing an ascending order swaps the ties, so sort the reversed array and reverse that.",
        Example(
            {"x": row(5, 7, 5, where="with nan")},
            octave="[~, k] = sort(x, 'descend');\nk",
            wrong="np.argsort(x)[::-1] + 1",
            right="argsort_descending(x) + 1",
        ),
        (
            Rewrite(
                ("np.argsort(X, ...)[::-1]", "np.flip(np.argsort(X, ...))"),
                'np.argsort(-X, kind="stable")',
            ),
            Rewrite(
                (
                    "np.argsort(X)[::-1]",
                    "np.argsort(X, kind=K)[::-1]",
                    "np.flip(np.argsort(X, ...))",
                    "np.argsort(-X, ...)",
                ),
                "argsort_descending(X)",
            ),
            Rewrite("np.argsort(X, ...)[-K:][::-1]", "argsort_descending(X)[:K]"),
            Rewrite("np.argsort(X, ...)[:, ::-1]", "argsort_descending(X)"),
            Rewrite("-np.sort(-X)", "np.sort(X)[::-1]"),
            Rewrite("-np.sort(-X, axis=A)", "np.flip(np.sort(X, axis=A), axis=A)"),
            Rewrite("sorted(X, reverse=True)", "np.sort(X)[::-1]"),
        ),
        about="sort:descend",
    ),
    Pitfall(
        "sortrows",
        "sortrows",
        "sortrows moves whole rows, ordered by the first column and then by the next.",
        "Use np.lexsort, whose last key comes first.",
        Example(
            {"A": array("float[m,n]", [[2, 1], [1, 9], [1, 5]])},
            octave="sortrows(A)",
            wrong="np.sort(A, axis=0)",
            right="A[np.lexsort(A.T[::-1])]",
        ),
        (
            Rewrite(
                (
                    "np.sort(A, axis=0)",
                    "A[np.argsort(A[:, 0], ...)]",
                    "A[np.argsort(A[:, 0], ...), :]",
                ),
                "A[np.lexsort(A.T[::-1])]",
            ),
            Rewrite("np.argsort(A[:, 0], ...)", "np.lexsort(A.T[::-1])"),
            Rewrite("np.lexsort((A, B))", "np.lexsort((B, A))"),
            Rewrite("np.lexsort(K)", "np.lexsort(K[::-1])"),
        ),
        about="sortrows",
    ),
    Pitfall(
        "unique-stable",
        "unique in order of appearance",
        "np.unique always sorts, while unique(x, 'stable') keeps the order of first appearance.",
        "Ask for the first positions, and sort those.",
        Example(
            {"x": row(3, 1, 3, 2)},
            octave="unique(x, 'stable')",
            wrong="np.unique(x)",
            right="x[np.sort(np.unique(x, return_index=True)[1])]",
        ),
        (
            Rewrite("np.unique(X)", "X[np.sort(np.unique(X, return_index=True)[1])]"),
            Rewrite(("list(set(X))", "list(dict.fromkeys(X))"), "sorted(set(X))"),
        ),
        about="unique",
    ),
    Pitfall(
        "unique-last",
        "Which occurrence unique points at",
        "unique(x, 'last') points at the last occurrence of each value, "
        "and np.unique at the first.",
        "Search the reversed array, and count back.",
        Example(
            {"x": row(3, 1, 3)},
            octave="[~, k] = unique(x, 'last');\nk",
            wrong="u, k = np.unique(x, return_index=True)\nk + 1",
            right="u, k = np.unique(x), len(x) - 1 - np.unique(x[::-1], "
            "return_index=True)[1]\nk + 1",
        ),
        (
            Rewrite(
                "U, K = np.unique(X, return_index=True)",
                "U, K = np.unique(X), len(X) - 1 - np.unique(X[::-1], return_index=True)[1]",
            ),
            Rewrite(
                "np.unique(X, return_index=True)[1]",
                "len(X) - 1 - np.unique(X[::-1], return_index=True)[1]",
            ),
            Rewrite(
                "U, K, J = np.unique(X, ...)",
                "U, K, J = np.unique(X, ...)\nK = len(X) - 1 - np.unique(X[::-1], "
                "return_index=True)[1]",
            ),
        ),
        about="unique:last [unique]",
    ),
    Pitfall(
        "unique-rows",
        "Unique rows",
        "np.unique flattens a matrix, while unique(A, 'rows') compares whole rows.",
        "Pass axis=0.",
        Example(
            {"A": array("int[m,n] in 0..2", [[1, 2], [0, 1], [1, 2]], int)},
            octave="unique(A, 'rows')",
            wrong="np.unique(A)",
            right="np.unique(A, axis=0)",
        ),
        (Option("np.unique", "axis", "0"),),
        about="unique:rows",
    ),
    Pitfall(
        "setdiff",
        "setdiff sorts and drops repeats",
        "Octave's set functions return sorted values without repeats, "
        "and a mask keeps them as they came.",
        "Use np.setdiff1d, np.intersect1d and np.union1d.",
        Example(
            {"x": row(3, 1, 3, 2)},
            octave="setdiff(x, 2)",
            wrong="x[~np.isin(x, 2)]",
            right="np.setdiff1d(x, 2)",
        ),
        (
            Rewrite("X[~np.isin(X, Y)]", "np.setdiff1d(X, Y)"),
            Rewrite("X[np.isin(X, Y)]", "np.intersect1d(X, Y)"),
            Rewrite("np.setdiff1d(X, Y)", "X[~np.isin(X, Y)]"),
        ),
        about="setdiff intersect union",
    ),
    Pitfall(
        "mode-ties",
        "The mode when counts are tied",
        "Of several values that are equally frequent, Octave's mode gives the smallest.",
        "Use scipy.stats.mode, which does the same.",
        Example(
            {"x": row(5, 2, 5, 2)},
            octave="mode(x)",
            wrong="max(x, key=list(x).count)",
            right="scipy.stats.mode(x).mode",
        ),
        (
            Rewrite(
                (
                    "max(X, key=K)",
                    "max(set(X), key=K)",
                    "statistics.mode(X)",
                    "collections.Counter(X).most_common(1)[0][0]",
                ),
                "scipy.stats.mode(X).mode",
            ),
            Rewrite("collections.Counter(X)", "collections.Counter(sorted(X))"),
            Rewrite("max(X, key=K)", "max(sorted(X), key=K)"),
        ),
        about="mode",
    ),
)
