"""What the reference's code, its names and its help text say of an argument."""

import re
from collections.abc import Iterator, Mapping
from enum import Enum, auto

from pyport.mfile import nodes as n
from pyport.mfile import walk
from pyport.mfile.names import dotted_name, root_name
from pyport.parity.infer.reading import Function, bare, called, is_number


class Clue(Enum):
    SCALAR = auto()
    ARRAY = auto()
    VECTOR = auto()
    COLUMN = auto()
    ROW = auto()
    MATRIX = auto()
    SQUARE = auto()
    # These seven only tip the scales.
    APPLIED = auto()  # b in A * b
    DIVISOR = auto()
    FACTOR = auto()  # stands beside * or /
    FORMULA = auto()  # stands under a root, in a logarithm or the like
    ELEMENTWISE = auto()
    TRANSPOSED = auto()
    LIKELY_MATRIX = auto()

    WHOLE = auto()
    COUNT = auto()  # of elements or steps
    FROM_END = auto()  # a count, as in x(1:end-k), for which 0 makes sense
    INDEX = auto()
    LABEL = auto()
    FROM_ONE = auto()  # the port counts this index from 1, too
    BINARY = auto()
    BOOL = auto()
    TEXT = auto()
    FILE = auto()
    CELL = auto()
    HANDLE = auto()
    NAN = auto()
    SORTED = auto()
    DEFINITE = auto()
    SOLVED = auto()  # stands left of a backslash
    FRACTION = auto()
    LATER = auto()  # it is not the first argument, and nothing else is known of it
    NO_PRODUCTS = auto()  # the port multiplies no matrices


_MAX_HOPS = 4
_REDUCTIONS = "sum prod mean median mode cumsum cumprod any all sumsq sort"
_FORMULAS = "sqrt log log10 exp sin cos tan sind cosd tand"
_SIZED = "zeros ones eye rand randn cell nan NaN true false magic hamming hanning blackman"
_TEXT = """
    strsplit strtrim strrep strtok strfind strcat upper lower toupper tolower regexp regexprep
    regexpi str2num str2double ischar isspace isletter isdigit isupper islower deblank hex2dec
    bin2dec strcmp strcmpi strncmp ostrsplit
"""

# The clue, the functions, and the places in a call at which an argument gives that clue.
_CALLS = [
    (Clue.ARRAY, f"{_REDUCTIONS} numel length size std var diff norm unique find fft ifft", [0]),
    (Clue.ARRAY, "reshape circshift flipud fliplr flip hist histc quantile polyval diag", [0]),
    (Clue.ARRAY, "dot cross conv conv2 trapz cumtrapz kron polyfit interp1 accumarray", [0, 1]),
    (Clue.ARRAY, "filter", [2]),
    (Clue.VECTOR, "conv polyfit interp1 accumarray", [0, 1]),
    (Clue.MATRIX, "columns inv pinv det trace eig svd qr lu chol rank expm sqrtm logm", [0]),
    (Clue.MATRIX, "triu tril sortrows conv2 fft2 rot90 null orth cond", [0]),
    (Clue.LIKELY_MATRIX, "rows cov corr", [0]),
    (Clue.SCALAR, "linspace logspace", [0, 1]),
    (Clue.SCALAR, "num2str int2str", [0]),
    (Clue.COUNT, "dec2bin dec2hex dec2base factorial nchoosek primes isprime randperm", [0, 1]),
    (Clue.COUNT, "gcd lcm bitand bitor bitxor bitshift", [0, 1]),
    (Clue.COUNT, "circshift fft ifft diff triu tril num2str", [1]),
    (Clue.INDEX, "accumarray", [0]),
    (Clue.INDEX, "sub2ind ind2sub", [1, 2]),
    (Clue.BINARY, "logical", [0]),
    (Clue.TEXT, _TEXT, [0]),
    (Clue.FILE, "fopen load fileread csvread dlmread imread", [0]),
    (Clue.CELL, "iscell iscellstr strjoin cell2mat", [0]),
    (Clue.CELL, "cellfun", [1]),
    (Clue.HANDLE, "feval arrayfun cellfun fminunc fminsearch fzero quad integral func2str", [0]),
    (Clue.NAN, "isnan isfinite nanmax nanmin nansum nanmean", [0]),
    (Clue.SORTED, "interp1 lookup spline pchip", [0]),
    (Clue.SORTED, "histc", [1]),
    (Clue.DEFINITE, "chol", [0]),
    (Clue.FRACTION, "quantile", [1]),
]
# Functions whose arguments are sizes, and the first place at which they are.
_SIZES_FROM = dict.fromkeys(_SIZED.split(), 0) | {
    **{"reshape": 1, "repmat": 1, "linspace": 2, "logspace": 2, "polyfit": 2}
}

_DECLARED = {"char": Clue.TEXT, "string": Clue.TEXT, "logical": Clue.BOOL, "cell": Clue.CELL}
_DECLARED |= {"function_handle": Clue.HANDLE, "mustBeInteger": Clue.WHOLE}
_ALONG = frozenset(_REDUCTIONS.split())
_COMPARISONS = frozenset(["<", "<=", ">", ">=", "==", "~="])
_SAYS = {
    Clue.MATRIX: r"matrix|image|\w+[ -](?:x|by)[ -](?!1\b)\w+ array",
    Clue.ROW: r"row(?: vector)?|1[ -]?(?:x|by)[ -]?\w+",
    Clue.COLUMN: r"column(?: vector)?|\w+[ -]?(?:x|by)[ -]?1",
    Clue.VECTOR: r"vector",
    Clue.SQUARE: r"square matrix|symmetric matrix",
    Clue.SCALAR: r"scalar",
    Clue.TEXT: r"string",
}


def code_clues(
    name: str, function: Function, others: Mapping[str, Function], hops: int = _MAX_HOPS
) -> set[Clue]:
    """How the code uses a name, also under another name and in the helpers that it is passed to."""
    finders = _as_operand, _as_argument, _as_test, _as_label, _within
    clues = {
        clue for use in function.uses(name) for find in finders for clue in find(use, function)
    }
    clues.update(declared_clues(name, function))
    for alias, owner in set(_aliases(name, function, others)) if hops else ():
        clues |= code_clues(alias, owner, others, hops - 1)
    return clues


def _as_operand(use: n.Node, function: Function) -> Iterator[Clue]:
    match function.parent(use):
        case n.Postfix("'" | ".'"):
            yield from (Clue.ARRAY, Clue.TRANSPOSED)
        case n.For([n.Name(counter)], values) if values is use:
            yield Clue.ARRAY
            uses = function.uses(counter)
            yield from (c for inner in uses for c in _within(inner, function) if c is Clue.INDEX)
        case n.CellIndex(base) if base is use:
            yield Clue.CELL
        case n.Index(base, [mask]) if base is use and _is_mask(mask, function):
            yield Clue.ELEMENTWISE  # `x(x < 0) = 0` is as much at home with a scalar
        case n.Index(base, args) if base is use:
            yield Clue.ARRAY
            yield from [Clue.MATRIX] * (len(args) == 2 and not is_number(args[1], 1))
        case n.Binary(".*" | "./" | ".^" as op, left) if op != ".^" or left is use:
            yield Clue.ELEMENTWISE
        case n.Binary("\\", left) if left is use:
            yield from (Clue.MATRIX, Clue.SOLVED)
        case n.Binary("*" | "/" | "^" | ".^"):
            yield Clue.FACTOR
        case n.Binary("-", n.End(), _) as shortened if isinstance(
            function.parent(shortened), n.Range
        ):
            yield Clue.FROM_END
    for outer, part in function.ancestors(use):
        if called(outer) in _FORMULAS.split() or (getattr(outer, "op", "") == "^" and part is use):
            yield Clue.FORMULA
        if not isinstance(outer, n.Parens | n.Binary | n.Unary):
            break
    # These go by what is written just before, so `A * x(1)` and `a / (2 * b)` count.
    for outer, part in function.ancestors(use):
        if isinstance(outer, n.Binary) and outer.right is part and outer.op in ("*", "/"):
            neighbour = _last_factor(outer.left)
            if outer.op == "*" and part is use and neighbour[:1].isupper():
                yield Clue.APPLIED
            elif outer.op == "/":
                yield Clue.DIVISOR
        if not isinstance(outer, n.Parens | n.Binary) or getattr(outer, "op", "+") not in "+-*^":
            break


def _is_mask(node: n.Expression, function: Function) -> bool:
    """A comparison, or a variable that is only ever set to one."""
    set_to = [a.value for a in function.assignments if dotted_name(node) in a.targets]
    return all(getattr(value, "op", "") in _COMPARISONS for value in set_to or [node])


def _last_factor(node: n.Node) -> str:
    while isinstance(node, n.Binary | n.Unary | n.Postfix):
        node = node.right if isinstance(node, n.Binary) else node.operand
    return dotted_name(node).rpartition(".")[2]


def _as_argument(use: n.Node, function: Function) -> Iterator[Clue]:
    call = function.parent(use)
    if not isinstance(call, n.Index) or call.base is use or root_name(call) in function.variables:
        return
    name, args = called(call), call.args
    place = next(place for place, arg in enumerate(args) if arg is use)
    yield from (clue for clue, names, at in _CALLS if place in at and name in names.split())
    if name in ("mod", "rem") and place == 1:
        yield Clue.FACTOR
    if place:
        return
    dimension = args[1:] if name in _ALONG or name == "size" else args[2:]
    user = function.parent(call)
    if name in ("max", "min") and len(args) == 1:
        yield Clue.ARRAY
    elif name == "size" and isinstance(user, n.Assign) and len(user.targets) > 1:
        yield Clue.MATRIX
    elif name in {*_ALONG, "size", "max", "min", "std", "var"} and len(dimension) == 1:
        yield from [Clue.MATRIX] * is_number(dimension[0], 2)
        yield from [Clue.LIKELY_MATRIX] * (is_number(dimension[0], 1) and name in _ALONG)


def _as_test(use: n.Node, function: Function) -> Iterator[Clue]:
    """A name that an `if` tests by itself is a flag, and one that it compares is a scalar."""
    around = [outer for outer, _ in function.ancestors(use)]
    owner = function.parent(around[-1] if around else use)
    if not isinstance(owner, n.Clause | n.While) or isinstance(function.parent(owner), n.Switch):
        return
    operators = [getattr(o, "op", "call") for o in around if not isinstance(o, n.Parens)]
    operators = [op for op in operators if op not in ("~", "&&", "||", "&", "|")]
    if not operators and isinstance(owner, n.Clause):
        yield Clue.BOOL
    elif len(operators) == 1 and operators[0] in _COMPARISONS:
        yield Clue.SCALAR


def _as_label(use: n.Node, function: Function) -> Iterator[Clue]:
    """`y == 1` and `(1 - y) .* log(h)` speak of two classes, and `y == 1:K` of several."""
    outer = function.parent(use)
    if isinstance(outer, n.Index) and outer.base is use and len(outer.args) == 1:
        use, outer = outer, function.parent(outer)
    match outer:
        case n.Binary("==", left, right) if left is use:
            counters = [
                a.targets[0]
                for a in function.assignments
                if a.is_loop and _counts_from_one(a.value)
            ]
            if _counts_from_one(bare(right)) or dotted_name(right) in counters:
                yield Clue.LABEL
            elif is_number(right, 1) and getattr(left, "args", ()) in ((), (n.Colon(),)):
                yield Clue.BINARY
        case n.Binary("-", left) if is_number(left, 1):
            products = (
                o for o, _ in function.ancestors(outer) if not isinstance(o, n.Parens | n.Postfix)
            )
            product = next(products, None)
            if (
                isinstance(product, n.Binary)
                and "*" in product.op
                and called(product.right) == "log"
            ):
                yield Clue.BINARY


def _counts_from_one(node: n.Node) -> bool:
    return isinstance(node, n.Range) and is_number(node.first, 1)


def _within(use: n.Node, function: Function) -> Iterator[Clue]:
    """What a name is part of: a subscript, a size, a range, or a rotation matrix."""
    around = list(function.ancestors(use))
    if around and isinstance(around[0][0], n.Index) and around[0][0].base is use:
        around = around[1:] if len(around[0][0].args) == 1 else []  # x(k(i))
        is_subscript = around and root_name(around[0][0]) in function.variables
        around = (
            around[:1] if is_subscript or (around and isinstance(around[0][0], n.Range)) else []
        )
    for depth, (outer, part) in enumerate(around):
        if isinstance(outer, n.Range):
            step = outer.step.operand if isinstance(outer.step, n.Unary) else outer.step
            is_whole = step is None or (isinstance(step, n.Number) and step.text.isdigit())
            yield Clue.COUNT if is_whole or is_number(outer.first, 1) else Clue.SCALAR
        elif isinstance(outer, n.Index | n.CellIndex):
            name, later = (
                called(outer),
                outer.args[_SIZES_FROM.get(called(outer), len(outer.args)) :],
            )
            if root_name(outer) in function.variables:
                yield from [Clue.INDEX] * (depth == 0 and outer.base is not part and name != "")
            elif any(arg is part for arg in later):
                yield Clue.COUNT
            elif name == "cos" and any(_is_rotation(o) for o, _ in around):
                yield Clue.SCALAR
            return


def _is_rotation(node: n.Node) -> bool:
    return isinstance(node, n.Matrix) and len(node.rows) > 1 and "sin" in map(called, walk(node))


def _aliases(
    name: str, function: Function, others: Mapping[str, Function]
) -> Iterator[tuple[str, Function]]:
    for use in function.uses(name):
        if called(outer := function.parent(use)) in ("double", "abs"):
            assert outer is not None
            use, outer = outer, function.parent(outer)
        match outer:
            case n.Assign([target], value, "=") if value is use and root_name(target) != name:
                yield from [(target.name, function)] if isinstance(target, n.Name) else ()
            case n.Index(_, args) if root_name(outer) not in function.variables:
                if helper := others.get(called(outer).rpartition(".")[2]):
                    passed = zip(args, helper.signature.inputs, strict=False)
                    yield from ((inner, helper) for arg, inner in passed if arg is use)


def help_clues(name: str, text: str) -> set[Clue]:
    """Phrases such as "the matrix X" and "x is a row vector"."""
    names = f"(?:{re.escape(name)}|{re.escape(name.upper())})"
    link = r" *(?:is|:|-|,|must be|should be) +(?:an? |the )?"
    return {
        clue
        for clue, noun in _SAYS.items()
        if re.search(rf"\b(?i:{noun}) {names}\b|\b{names}{link}(?i:{noun})\b", text)
    }


def declared_clues(name: str, function: Function) -> Iterator[Clue]:
    """What an `arguments` block says of an argument's size and values."""
    for node in function.nodes:
        if isinstance(node, n.Argument) and node.name == name:
            if len(node.size) == 2:
                rows, columns = (not is_number(length, 1) for length in node.size)
                yield [[Clue.SCALAR, Clue.ROW], [Clue.COLUMN, Clue.MATRIX]][rows][columns]
            words = [node.class_name, *(called(v) or dotted_name(v) for v in node.validators)]
            yield from (clue for word, clue in _DECLARED.items() if word in words)
