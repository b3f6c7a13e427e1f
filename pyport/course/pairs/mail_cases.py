"""Words and mails that reach every rule of the stemmer and of the mail's clean-up."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

_T = TypeVar("_T")

_CONSONANTS = [*"bcdlmnprstwxyz", "bb", "ll", "nn", "pp", "ss", "tt", "zz", "st"]
_VOWELS = [*"aeiouy", "ee"]
_SUFFIXES = """
    s ss sses ies eed ed ing ated bled izing y e ll le
    ational tional ency ancy izer bly ally ently ely ously ization ation ator alism iveness
    fulness ousness ality ivity bility logy icate ative alize icity ical ful ness
    al ance ence er ic able ible ant ement ment ent ion sion tion ou ism ate ity ous ive ize
""".split()  # noqa: SIM905
_TENSES = ["ed", "ing"] * 8  # more rules follow these than any other suffix

INFLECTED_MAIL = (
    "Happy days! Companies agreed on cancelling, filing, filling, running and organizing. "
    "Hopefully conditional offers, possibly electrical technology, please buyers immediately."
)
_ENDINGS = ["", "", "", "s", "ed", "ing", "é"]
# Each holds a word in place of {}.
_MARKUP = """
    <{}> <b>{}</b> <{} {}> <> <<{}> 7 2024 4th {}9 3.50 $ $$$ $100 ${} @{} {}@ {}@mail.example
    a1@{} http://{}.example/a?b=1 HTTPS://{} http:// http:/{} ftp://{} http://me@{}.example
""".split()  # noqa: SIM905
# The course splits at these. A tab, \, ^, `, | and ~ it drops, which joins the words around them.
_SEPARATORS = [*" " * 12, "  ", "\n", "\r\n", " \t", *"@$/#.-:&*+=[]?!(){},'\">_<;%"]


def _pick(rng: np.random.Generator, options: Sequence[_T]) -> _T:
    return options[int(rng.integers(len(options)))]


def _in_any_case(rng: np.random.Generator, text: str) -> str:
    return _pick(rng, [text, text, text, text.capitalize(), text.upper()])


def word(rng: np.random.Generator, letters: int, suffixes: int) -> str:
    """Return a made-up root, mostly of alternating consonants and vowels, with real suffixes."""
    is_vowel = np.cumsum(rng.random(letters + 1) < 0.85)[1:] % 2 == rng.integers(2)
    root = "".join(_pick(rng, _VOWELS if vowel else _CONSONANTS) for vowel in is_vowel)
    return _in_any_case(
        rng, root + "".join(_pick(rng, _SUFFIXES + _TENSES) for _ in range(suffixes))
    )


def mail(rng: np.random.Generator, pieces: int, vocabulary: Sequence[str]) -> str:
    """Return known and unknown words, tags, numbers, prices and addresses, between separators."""
    text = _pick(rng, ["", "", " ", "."])
    for _ in range(pieces):
        known = _pick(rng, [*vocabulary, "unheard"]) + _pick(rng, _ENDINGS)
        form = _pick(rng, _MARKUP) if rng.random() < 0.5 else "{}"
        text += form.format(_in_any_case(rng, known)) + _pick(rng, _SEPARATORS)
    return _pick(rng, [text, text[:-1]])
