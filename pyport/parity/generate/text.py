"""Draw text of the kinds where porting bugs live."""

import string
from random import Random
from typing import Any

from pyport.parity.spec.arguments import Text
from pyport.parity.spec.sizes import NoSuchValues, Sizes, evaluate_shape

# Each kind is a list of pieces to string together. Few pieces give repeats, and so give leading,
# trailing and doubled delimiters.
_KINDS: list[list[str]] = [
    list("ab"),
    list(string.ascii_lowercase),
    list("aAbBzZ"),
    list("aab  "),
    list("ab,,"),
    ["ab", "Cd", "e", "x1", " ", " ", ",", ";", ".", "-", "_", "/", ":"],
    list("0123456789") + list("01.-"),
    list(string.ascii_letters + string.digits + string.punctuation + "      "),
    list("ab \t\n"),
    list("aB éÉü中"),
]


def draw_text(spec: Text, sizes: Sizes, literals: tuple[str, ...], random: Random) -> Any:
    shortest, longest = evaluate_shape((spec.shortest, spec.longest), sizes)
    if shortest > longest:
        raise NoSuchValues(f"no text has a length from {shortest} to {longest}")
    pieces = _pieces(spec, literals, random)

    def line() -> str:
        length = shortest + int((longest - shortest + 1) * random.random() ** 1.3)
        return "".join(random.choices(pieces, k=length))[:length]

    if spec.rows is not None:
        return [line() for _ in range(*evaluate_shape((spec.rows,), sizes))]
    if spec.alphabet is None and literals and random.random() < 0.1:
        whole = random.choice(literals)  # what a switch or a strcmp is waiting for
        if shortest <= len(whole) <= longest:
            return random.choice([whole, whole, whole.upper()[: len(whole)]])
    return line()


def _pieces(spec: Text, literals: tuple[str, ...], random: Random) -> list[str]:
    if spec.alphabet is not None:
        letters = list(spec.alphabet)
        if random.random() < 0.5:
            return letters
        marks = [letter for letter in letters if not letter.isalnum()] or letters
        return [*random.choices(letters, k=2), random.choice(marks)]
    if spec.rows is not None:
        return random.choice(_KINDS[:-1])
    if literals and random.random() < 0.25:
        return [*random.choices(literals, k=2), *random.choice(_KINDS[:4])[:3]]
    return random.choice(_KINDS)
