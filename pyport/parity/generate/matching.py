"""Draw text that matches the patterns of a reference, and text that just fails to."""

import re
import string
import warnings
from collections.abc import Collection, Iterable
from contextlib import suppress
from random import Random

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis import strategies as st
from hypothesis.errors import HypothesisException

_MOST_PATTERNS, _MATCHES_EACH, _LONGEST = 8, 12, 200
_SEARCHING = frozenset(["regexp", "regexpi", "regexprep"])
_SCANNING = frozenset(["sscanf", "strread", "textscan"])
_LETTERS = string.ascii_letters + string.digits + string.punctuation + " "
# What Octave's patterns have and Python's spell otherwise.
_SPELLINGS = {r"\(\?<(?=\w)": "(?P<", r"\\[<>]": r"\\b"}
_CLASSES = {"alpha": "a-zA-Z", "digit": "0-9", "alnum": "a-zA-Z0-9", "upper": "A-Z", "lower": "a-z"}
_CLASSES |= {"space": " ", "blank": " ", "punct": "!-/:-@", "xdigit": "0-9a-fA-F"}
_FIELDS = {"d": "-?[0-9]{1,2}", "u": "[0-9]{1,3}", "f": r"-?[0-9]{1,2}\.[0-9]", "s": "[a-z]{1,4}"}
_FIELDS |= {"i": _FIELDS["d"], "g": _FIELDS["f"], "x": "[0-9a-f]{2}", "c": "[a-z]"}


def patterns_in(texts: Iterable[str], called: Collection[str]) -> list[str]:
    """Those of a program's texts that may be patterns or formats, as Python's patterns."""
    found = []
    for text in texts:
        if not _SCANNING.isdisjoint(called) and "%" in text:
            field = r"%(?:\\\*)?\d*([a-z])"
            found.append(re.sub(field, lambda at: _FIELDS.get(at[1], ""), re.escape(text)))
        elif not _SEARCHING.isdisjoint(called) and re.search(r"[\\[(|*+?^$]", text):
            for theirs, ours in _SPELLINGS.items():
                text = re.sub(theirs, ours, text)
            found.append(re.sub(r"\[:(\w+):]", lambda at: _CLASSES.get(at[1], ""), text))
    return sorted(found, key=len, reverse=True)[:_MOST_PATTERNS]


def matching_texts(patterns: Iterable[str], seed: int) -> list[str]:
    random, texts = Random(seed), []
    for pattern in patterns:
        for match in (matches := _matches(pattern, seed)):
            at, letter = random.randrange(len(match) + 1), random.choice(_LETTERS)
            before, after = match[:at], match[at:]
            texts += [match, before + after[1:], before + letter + after[1:], match.swapcase()]
            texts += [f"ab {match} c", f"{match}{letter}", f"{match} {random.choice(matches)}"]
    return list(dict.fromkeys(texts))


def _matches(pattern: str, seed: int) -> list[str]:
    """No text if it is no pattern after all, or one that Python lacks."""
    found: list[str] = []

    @hypothesis.settings(
        max_examples=_MATCHES_EACH,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
        database=None,
        derandomize=False,
    )
    @hypothesis.seed(seed)
    @hypothesis.given(st.from_regex(pattern, fullmatch=True, alphabet=_LETTERS))
    def keep(text: str) -> None:
        found.append(text)

    problems = re.error, HypothesisException, NotImplementedError, OverflowError, RecursionError
    with suppress(*problems), warnings.catch_warnings(action="ignore"):
        keep()
    return [text for text in found if len(text) <= _LONGEST]
