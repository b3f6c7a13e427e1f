"""Porter's stemming algorithm, with his later "bli" and "logi" rules."""

import re

# In each table a suffix comes before any shorter one that it ends with.
PLURALS = {"sses": "ss", "ies": "i", "ss": "ss", "s": ""}
DOUBLE_SUFFIXES = {
    "ational": "ate",
    "tional": "tion",
    "enci": "ence",
    "anci": "ance",
    "izer": "ize",
    "bli": "ble",
    "alli": "al",
    "entli": "ent",
    "eli": "e",
    "ousli": "ous",
    "ization": "ize",
    "ation": "ate",
    "ator": "ate",
    "alism": "al",
    "iveness": "ive",
    "fulness": "ful",
    "ousness": "ous",
    "aliti": "al",
    "iviti": "ive",
    "biliti": "ble",
    "logi": "log",
}
DERIVED_SUFFIXES = {
    "icate": "ic",
    "ative": "",
    "alize": "al",
    "iciti": "ic",
    "ical": "ic",
    "ful": "",
    "ness": "",
}
LAST_SUFFIX = re.compile(
    r"(al|ance|ence|er|ic|able|ible|ant|ement|ment|ent|(?<=[st])ion|ou|ism|ate|iti|ous|ive|ize)$"
)


def porter_stemmer(word: str) -> str:
    """Return the stem of an English word, in lower case."""
    stem = word.lower()
    if len(stem) <= 2:
        return stem

    stem = _strip_tense(_replace_suffix(stem, PLURALS, least_measure=0))
    if stem.endswith("y") and "v" in _letter_kinds(stem[:-1]):
        stem = stem[:-1] + "i"
    stem = _replace_suffix(stem, DOUBLE_SUFFIXES)
    stem = _replace_suffix(stem, DERIVED_SUFFIXES)

    root = LAST_SUFFIX.sub("", stem)
    if _measure(root) > 1:
        stem = root
    root = stem.removesuffix("e")
    if _measure(root) > 1 or (_measure(root) == 1 and not _ends_short(root)):
        stem = root
    return stem[:-1] if stem.endswith("ll") and _measure(stem) > 1 else stem


def _strip_tense(word: str) -> str:
    """Remove -ed or -ing, and mend the end of what is left."""
    if word.endswith("eed"):
        return _replace_suffix(word, {"eed": "ee"})
    root = re.sub(r"(ed|ing)$", "", word)
    kinds = _letter_kinds(root)
    if root == word or "v" not in kinds:
        return word
    if root.endswith(("at", "bl", "iz")):
        return root + "e"
    if kinds.endswith("c") and root.endswith(2 * root[-1]):
        return root if root[-1] in "lsz" else root[:-1]
    return root + "e" if _measure(root) == 1 and _ends_short(root) else root


def _replace_suffix(word: str, rules: dict[str, str], least_measure: int = 1) -> str:
    """Try only the first rule whose suffix fits; only a long enough root takes it."""
    for suffix, replacement in rules.items():
        if word.endswith(suffix):
            root = word.removesuffix(suffix)
            return root + replacement if _measure(root) >= least_measure else word
    return word


def _letter_kinds(word: str) -> str:
    """Spell "v" for each vowel and "c" for each consonant. A y after a consonant is a vowel."""
    kinds = ""
    for letter in word:
        is_vowel = letter in "aeiou" or (letter == "y" and kinds.endswith("c"))
        kinds += "v" if is_vowel else "c"
    return kinds


def _measure(word: str) -> int:
    """Count how often a consonant follows a vowel."""
    return _letter_kinds(word).count("vc")


def _ends_short(word: str) -> bool:
    return _letter_kinds(word).endswith("cvc") and word[-1] not in "wxy"
