"""Options that both sides have, each in a form that the other cannot be given."""

import inspect
import re
from contextlib import suppress
from inspect import Parameter
from typing import Any

from pyport.parity.conventions.usage import Usage
from pyport.parity.port.keywords import Port, plain_name

_YES, _NO = ("on", "yes", "true"), ("off", "no", "false")


def is_foreign_struct(usage: Usage, port: Port) -> bool:
    """Is it an optional struct, none of whose fields the port's file ever looks up?"""
    if not (usage.fields and usage.is_optional):
        return False
    with suppress(OSError, TypeError):
        source = inspect.getsource(inspect.getmodule(port) or port)
        keys = set(re.findall(r"""(?:\[|\.get\(|\.pop\()["'](\w+)["']""", source))
        return not (keys & usage.fields or re.search(rf"\*\*{usage.name}\b", source))
    return False


def clashes(usage: Usage, parameter: Parameter) -> bool:
    """Do the defaults show that a text of the reference's would mean nothing to the port?"""
    own, theirs = usage.default_text, parameter.default
    if own is None or not isinstance(theirs, bool | str) or own == theirs:
        return False
    return isinstance(theirs, bool) or _abbreviates(own, theirs)


def spelling(usage: Usage, parameter: Parameter, port: Port) -> dict[str, Any]:
    """The port's value for each of the reference's words; empty unless that is clear.

    The two defaults must mean the same, which is the check on a reading made from names.
    """
    if usage.default_text is None or not clashes(usage, parameter):
        return {}
    words = list(dict.fromkeys([usage.default_text, *usage.words]))
    if isinstance(parameter.default, bool):
        found = _as_flag(words, usage, parameter.name) if usage.words else {}
    else:
        found = _as_words(words, parameter.default, port)
    return found if found.get(words[0]) == parameter.default else {}


def _as_flag(words: list[str], usage: Usage, flag: str) -> dict[str, Any]:
    """A choice of two, as `'d'` or not against `deg`, or `'on'` and `'off'` under one name."""
    parts = flag.lower().split("_")
    if len(words) == 1:  # the reference takes every other text in the same way
        words = [*words, "other" if words[0][:1].lower() != "o" else "else"]
    if plain_name(flag) == plain_name(usage.name) and words[0].lower() in (*_YES, *_NO):
        true = [words[words[0].lower() in _NO]]
    else:
        true = [word for word in words if any(_abbreviates(word, part) for part in parts)]
    if len(words) != 2 or len(true) != 1 or {"no", "not", "non"} & set(parts):
        return {}
    return {word: word in true for word in words}


def _as_words(words: list[str], default: str, port: Port) -> dict[str, Any]:
    """Each word is short or long for one in the port, as `'lin'` is for `"linear"`."""
    constants = getattr(getattr(inspect.unwrap(port), "__code__", None), "co_consts", ())
    flat = [x for c in constants for x in (c if isinstance(c, tuple | frozenset) else [c])]
    own = {default, *(x for x in flat if isinstance(x, str) and x.isidentifier())}
    alike = {word: [x for x in own if _abbreviates(word, x)] for word in words}
    return {word: found[0] for word, found in alike.items() if len(found) == 1}


def _abbreviates(one: str, two: str) -> bool:
    short, long = sorted([one.lower(), two.lower()], key=len)
    return bool(short) and long.startswith(short)
