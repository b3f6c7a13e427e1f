"""Keep a failing run in Hypothesis's example database until it passes.

The entry is the run's seed and length. Hypothesis's own replay is not used, because having a
database changes its draws, and then the seed in a report would not repeat the run.
"""

import re
import secrets
from collections import Counter
from collections.abc import Callable

import hypothesis

from pyport.parity.pair import Pair
from pyport.parity.report import Report

_SEEDS = 10**6
_FIRST_SEED = secrets.randbelow(_SEEDS)
_checks = Counter[bytes]()


def remembering(pair: Pair, wanted: int, search: Callable[[int, int], Report]) -> Report:
    """Call `search(seed, cases)` for each run that failed before, and then for a new one."""
    settings = hypothesis.settings.default
    assert settings is not None
    database, key = settings.database, _key(pair)
    for entry in sorted(database.fetch(key)) if database else ():
        if run := re.fullmatch(rb"(\d{1,9}) ([1-9]\d{0,12})", entry):
            report = search(int(run[1]), int(run[2]))
            if report.failure:
                return report
        assert database is not None
        database.delete(key, entry)
        if run and (report.requested == wanted or report.budget):
            return report
    report = search(0 if settings.derandomize else _next_seed(key), wanted)
    if database and report.failure:
        database.save(key, f"{report.seed} {report.requested}".encode())
    return report


def _next_seed(key: bytes) -> int:
    """The pairs of one process share a seed, but one that is checked again gets another."""
    _checks[key] += 1
    return (_FIRST_SEED + 7919 * _checks[key]) % _SEEDS


def _key(pair: Pair) -> bytes:
    port = getattr(pair.port, "__module__", ""), pair.port_name
    return ascii(("parity", str(pair.function.path), port, list(pair.specs), pair.ranges)).encode()
