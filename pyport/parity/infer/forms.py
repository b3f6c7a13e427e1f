"""The forms that an argument may take, and how far each goes against the evidence."""

import heapq
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pyport.parity.infer.clues import Clue

SCALAR, COLUMN, ROW, MATRIX = "", "[{0}]", "[1,{0}]", "[{0},{1}]"
SQUARE = "[{0},{0}]"
STACK = "[{0},{1},{2}]"
UPRIGHT = "[{0},1]"  # a column that stays 2-D in Python
SHAPE_NAMES = {SCALAR: "a scalar", COLUMN: "a column", ROW: "a row", MATRIX: "a matrix"}

# A form that costs this much is not chosen merely because the port accepts no other.
FIRM = 6.0

_COUNT_NAME = re.compile(
    r"[nkNK]|n(?:um)?_\w+|n(?:um)?[A-Z]\w*|\w*(?:iters?|iterations|count|steps)|order|degree|digits"
)
_SCALAR_NAME = re.compile(
    r"(?i)(?:\w+_)?(?:alpha|beta|gamma|lam|lambda|tau|sigma|eps|epsilon|tol|tolerance|threshold"
    r"|thresh|rate|lr|dt|fs|step|scale|gain|factor|limit|lo|hi|low|high|lower|upper|radius|period"
    r"|width|cutoff|level|offset)"
)
_VECTOR_NAME = re.compile(r"[xyvw](?:\d|val|_\w+)?|theta|weights|signal|values|samples")
_OPERAND_NAME = re.compile(r"[bpuvwxyz]\d?|beta|theta|weights|coef\w*|state|\w*vec\w*")
_MATRIX_NAME = re.compile(r"(?i)\w*(?:img|image|matrix|mat|points|pts)\d?")
_MASK_NAME = re.compile(r"(?i)\w*mask|keep|valid|is_\w+")


@dataclass(frozen=True)
class Form:
    """A spec with its lengths left open. Each open length is a slot.

    Besides the types of the notation there are "count", a size passed as an argument, and
    "position", an index that both sides count from 1. Both have one more slot, for their top.
    """

    type: str = "float"
    shape: str = SCALAR
    modifiers: str = ""
    cost: float = field(default=0.0, compare=False)
    fixed: str = ""  # a whole spec, in place of the above

    @property
    def rank(self) -> int:
        return len(set(re.findall(r"\{\d\}", self.shape)))

    @property
    def is_scalar(self) -> bool:
        return self.shape == SCALAR

    @property
    def has_top(self) -> bool:
        return self.type in ("count", "index", "position")

    @property
    def upright(self) -> "Form":
        return replace(self, shape=UPRIGHT) if self.shape == COLUMN else self

    def slots(self, name: str) -> list[str]:
        return [slot_name(name, axis) for axis in [*range(self.rank), *["top"] * self.has_top]]

    def text(self, lengths: Sequence[str]) -> str:
        """The spec, given an expression for each slot. A count's may be a range."""
        shape = self.shape.format(*lengths)
        if self.type == "count":
            return f"int in {lengths[0]}" if ".." in lengths[0] else f"size({lengths[0]})"
        if self.type == "index":
            return f"index({lengths[-1]}){shape}"
        if self.type == "position":
            return f"int{shape} in 1..{lengths[-1]}"
        return self.fixed or f"{self.type}{shape} {self.modifiers}".strip()


Forms = Mapping[str, Form]  # by argument; a struct's field is named as in the code: options.tol


def slot_name(name: str, axis: object) -> str:
    return f"_{name.replace('.', '__')}_{axis}"


def candidates(name: str, clues: set[Clue], uses_arrays: bool, signed: bool) -> list[Form]:
    """The numeric forms of one argument, the likeliest first.

    `signed` is for code that treats negative whole numbers in a way of its own.
    """
    name = name.rpartition(".")[2]
    is_array = bool(clues & {Clue.ARRAY, Clue.VECTOR, Clue.MATRIX, Clue.ROW, Clue.COLUMN})
    costs = _shape_costs(name, clues, is_array, uses_arrays)
    if Clue.BOOL in clues and not is_array and Clue.COUNT not in clues:
        return [Form("bool")]
    is_mask = _MASK_NAME.fullmatch(name) and Clue.COUNT not in clues
    if is_mask and Clue.INDEX in clues:
        forms = [Form("bool", shape, cost=cost) for shape, cost in costs.items()]
    elif clues & {Clue.INDEX, Clue.LABEL}:
        kind = "position" if Clue.FROM_ONE in clues else "index"
        if not is_array and (name in "ijknrc" or clues & {Clue.COUNT, Clue.WHOLE}):
            costs[SCALAR] = -1
        forms = [Form(kind, shape, cost=cost) for shape, cost in costs.items()]
    elif signed and not is_array and Clue.COUNT not in clues and Clue.WHOLE in clues:
        forms = [Form("int", modifiers="in -30..30"), Form("count", cost=1)]
    elif clues & {Clue.COUNT, Clue.WHOLE, Clue.FROM_END} and not is_array:
        forms = [Form("count"), Form(cost=FIRM), Form(shape=COLUMN, cost=FIRM + 1)]
    else:
        forms = [_numbers(name, clues, shape, cost) for shape, cost in costs.items()]
        # A name may say what to fall back on if a side rejects floats, but never goes before them.
        if is_mask:
            forms += [Form("bool", shape, cost=cost + 1) for shape, cost in costs.items()]
        whole = -1 if Clue.COUNT in clues else 2.5
        forms += [Form("int", shape, "in 1..8", costs[shape] + whole) for shape in (COLUMN, ROW)]
        if not is_array:
            is_count = _COUNT_NAME.fullmatch(name) and Clue.SCALAR not in clues
            forms.append(Form("count", cost=costs[SCALAR] + (1 if is_count else 2)))
    least = min(form.cost for form in forms)
    return sorted((replace(f, cost=f.cost - least) for f in forms), key=lambda form: form.cost)


def _numbers(name: str, clues: set[Clue], shape: str, cost: float) -> Form:
    if Clue.FRACTION in clues:
        return Form("float", shape, "in 0..1", cost)
    if shape == SCALAR:
        return Form(cost=cost)
    if Clue.BINARY in clues:
        return Form("int", shape, "in 0..1", cost)
    if shape == MATRIX and clues & {Clue.DEFINITE, Clue.SQUARE}:
        regular = "distinct" * (Clue.SOLVED in clues)  # and so hardly ever singular
        return Form(
            "float", SQUARE, "positive definite" if Clue.DEFINITE in clues else regular, cost
        )
    if Clue.SORTED in clues:
        return Form("float", shape, "sorted distinct", cost)
    return Form("float", shape, "with nan" * (Clue.NAN in clues), cost)


def _shape_costs(
    name: str, clues: set[Clue], is_array: bool, uses_arrays: bool
) -> dict[str, float]:
    is_plain = Clue.NO_PRODUCTS in clues and Clue.APPLIED not in clues
    if (
        (is_plain or clues & {Clue.FORMULA, Clue.DIVISOR})
        and not is_array
        and name[0] not in "ABXY"
    ):
        name = name.lower()  # physics and finance give scalars capitals too
    if Clue.MATRIX in clues:
        scalar, vector, matrix = 2 * FIRM, FIRM, 0.0
    elif clues & {Clue.VECTOR, Clue.ROW, Clue.COLUMN}:
        scalar, vector, matrix = 2 * FIRM, 0, FIRM
    elif not is_array and (Clue.SCALAR in clues or (Clue.DIVISOR in clues and name.islower())):
        scalar, vector, matrix = 0, FIRM, FIRM + 1
    elif Clue.APPLIED in clues and uses_arrays and _OPERAND_NAME.fullmatch(name):
        scalar, vector, matrix = FIRM, 0, 2
    elif (_SCALAR_NAME.fullmatch(name) or _COUNT_NAME.fullmatch(name)) and not is_array:
        scalar, vector, matrix = 0, 2, 4
    elif _MATRIX_NAME.fullmatch(name) or Clue.LIKELY_MATRIX in clues:
        scalar, vector, matrix = FIRM, 2, 0
    elif name[0].isupper() and (is_array or (uses_arrays and len(name) <= 6) or name in "ABXY"):
        scalar, vector, matrix = FIRM if name[0] in "ABXY" else 2.5, 2, 0
    elif is_array or Clue.ELEMENTWISE in clues:
        scalar, vector, matrix = 1.9, 0, 2
    elif (
        Clue.FACTOR in clues and not (name == "x" or (uses_arrays and _VECTOR_NAME.fullmatch(name)))
    ) or (Clue.LATER in clues and not (_VECTOR_NAME.fullmatch(name) and name[-1] != "0")):
        scalar, vector, matrix = 0, 1, 3
    else:
        scalar, vector, matrix = 2, 0, 2.5
    scalar = max(scalar, 2 * FIRM * is_array)
    row = FIRM if clues & {Clue.COLUMN, Clue.TRANSPOSED} and Clue.ROW not in clues else 0.2
    column = FIRM * (Clue.ROW in clues)
    return {COLUMN: vector + column, ROW: vector + row, MATRIX: matrix, SCALAR: scalar}


def combinations(options: Mapping[str, Sequence[Form]]) -> Iterator[tuple[float, Forms]]:
    """A form for every argument, in order of the total cost."""
    lists = list(options.values())
    waiting = [(0.0, (0,) * len(lists))]
    seen = set()
    while waiting:
        cost, picks = heapq.heappop(waiting)
        yield cost, {name: options[name][pick] for name, pick in zip(options, picks, strict=True)}
        for place, pick in enumerate(picks):
            after = (*picks[:place], pick + 1, *picks[place + 1 :])
            if pick + 1 < len(lists[place]) and after not in seen:
                seen.add(after)
                total = sum(forms[i].cost for forms, i in zip(lists, after, strict=True))
                heapq.heappush(waiting, (total, after))


def assemble(texts: Mapping[str, str]) -> dict[str, str]:
    """Gather the specs of fields into those of their structs and cells."""
    parts: dict[str, dict[str, str]] = {}
    for name, text in texts.items():
        owner, _, rest = name.partition(".")
        parts.setdefault(owner, {})[rest] = text
    return {owner: inner.get("") or _container(assemble(inner)) for owner, inner in parts.items()}


def _container(parts: Mapping[str, str]) -> str:
    """The items of a cell are named by their numbers."""
    if all(map(str.isdigit, parts)):
        return f"cell({', '.join(parts.values())})"
    return f"struct({', '.join(f'{name}: {spec}' for name, spec in parts.items())})"
