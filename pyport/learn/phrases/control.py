"""Phrases for loops, branches, functions and vectorisation."""

from pyport.learn.live import Phrase
from pyport.learn.phrases.section import Section

SECTIONS = {
    "control": Section(
        "for, while and if",
        [
            Phrase(
                "for i = 1:5\n  v(i) = 2 ^ i;\nend\nv",
                "for i in range(5):\n    v[i] = 2 ** (i + 1)\nv",
                "`i` is both a position and a number here, and only the position moves.",
            ),
            Phrase(
                "i = 1;\nwhile i <= 3\n  v(i) = 100;\n  i = i + 1;\nend\nv",
                "i = 0\nwhile i < 3:\n    v[i] = 100\n    i += 1\nv",
            ),
            Phrase(
                "for i = 1:5\n  if i == 2, continue; end\n  if i == 4, break; end\n"
                "  v(i) = 999;\nend\nv",
                "for i in range(5):\n    if i == 1: continue\n    if i == 3: break\n"
                "    v[i] = 999\nv",
            ),
            Phrase(
                "if v(1) == 1\n  disp('one')\nelseif v(1) == 0\n  disp('zero')\n"
                "else\n  disp('neither')\nend",
                "if v[0] == 1:\n    print('one')\nelif v[0] == 0:\n    print('zero')\n"
                "else:\n    print('neither')",
                "Indentation takes the place of `end`.",
                "printed",
            ),
        ],
        Phrase("v = zeros(1, 5);", "v = np.zeros(5)"),
    ),
    "functions": Section(
        "Functions",
        [
            Phrase(
                "function y = squareOf(x)\n  y = x ^ 2;\nend\nsquareOf(5)",
                "def square_of(x):\n    return x ** 2\n\nsquare_of(5)",
                "In Octave the function goes in a file of its own name, `squareOf.m`.",
            ),
            Phrase(
                "function [sq, cube] = powers(x)\n  sq = x ^ 2;\n  cube = x ^ 3;\nend\n"
                "[a, b] = powers(5);\n[a, b]",
                "def powers(x):\n    return x ** 2, x ** 3\n\n\na, b = powers(5)\n[a, b]",
                "Several outputs are a tuple in Python.",
            ),
            Phrase(
                "function [lo, hi] = ends(v)\n  lo = min(v);\n  hi = max(v);\nend\nends([3 1 2])",
                "def ends(v):\n    return min(v), max(v)\n\n\nends([3, 1, 2])",
                "Octave gives only the outputs that you ask for. Python gives them all.",
                "contrast",
            ),
            Phrase(
                "double_it = @(x) 2 * x;\ndouble_it(4)", "double_it = lambda x: 2 * x\ndouble_it(4)"
            ),
        ],
    ),
    "vectorisation": Section(
        "Vectorisation",
        [
            Phrase(
                "x = X(3, :)';\nh = 0;\nfor j = 1:2\n  h = h + theta(j) * x(j);\nend\nh",
                "x = X[2]\nh = 0\nfor j in range(2):\n    h += theta[j] * x[j]\nh",
                "One prediction, with a loop.",
            ),
            Phrase("x = X(3, :)';\ntheta' * x", "x = X[2]\ntheta @ x", "With no loop."),
            Phrase("X * theta", "X @ theta", "Every prediction at once."),
            Phrase(
                "sum((X * theta - y) .^ 2) / (2 * m)",
                "np.sum((X @ theta - y) ** 2) / (2 * m)",
                "The cost.",
            ),
            Phrase(
                "delta = X' * (X * theta - y) / m;\ntheta - 0.1 * delta",
                "delta = X.T @ (X @ theta - y) / m\ntheta - 0.1 * delta",
                "One step of gradient descent, for every parameter.",
            ),
        ],
        Phrase(
            "X = [1 1; 1 2; 1 3];\ny = [1; 2; 3];\ntheta = [1; 2];\nm = length(y);",
            "X = np.array([[1, 1], [1, 2], [1, 3]])\ny = np.array([1, 2, 3])\n"
            "theta = np.array([1, 2])\nm = len(y)",
        ),
    ),
}
