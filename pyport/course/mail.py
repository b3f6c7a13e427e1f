"""Turning the text of a mail into features for a spam classifier."""

import re
import string
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from pyport.course import REFERENCES
from pyport.course.arrays import Indices, Vector, as_indices
from pyport.course.stemmer import porter_stemmer

COURSE_VOCABULARY_SIZE = 1899

# Applied in this order.
REPLACEMENTS = {
    r"<[^<>]+>": " ",
    r"[0-9]+": "number",
    r"https?://\S*": "httpaddr",
    r"(?<!\S)\S+@\S+": "emailaddr",  # trying only the starts of words keeps long ones fast
    r"\$+": "dollar",
    rf"[\s{re.escape(string.punctuation)}]": " ",
    r"[^a-z ]": "",
}


def read_vocabulary(path: str | Path | None = None) -> list[str]:
    """Return the words of a vocab.txt such as the course's; by default our own small one."""
    file = REFERENCES / "ex6" / "vocab.txt" if path is None else Path(path)
    return re.findall(r"[a-z]\S*", file.read_text(encoding="utf-8"))


def process_email(text: str, vocabulary: Sequence[str] | None = None) -> Indices:
    """Return the position in `vocabulary` of each known word of a mail, in order."""
    if isinstance(vocabulary, str | Path):
        raise TypeError("vocabulary must be a list of words; read_vocabulary(path) gives one")
    words = read_vocabulary() if vocabulary is None else vocabulary
    positions = {word: position for position, word in enumerate(words)}
    text = text.lower()
    for pattern, replacement in REPLACEMENTS.items():
        text = re.sub(pattern, replacement, text, flags=re.ASCII)
    stems = map(porter_stemmer, text.split())
    return np.array([positions[stem] for stem in stems if stem in positions], dtype=np.intp)


def email_features(word_indices: ArrayLike, size: int = COURSE_VOCABULARY_SIZE) -> Vector:
    """Return one entry for each word of the vocabulary: 1 if the mail has it, otherwise 0."""
    x = np.zeros(size)
    x[as_indices("word_indices", word_indices, size)] = 1
    return x
