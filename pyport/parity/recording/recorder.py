"""Record a pair. Its port is never called, nor even looked at."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from pyport.parity.errors import CannotCross, OctaveError
from pyport.parity.generate.batch import Batch
from pyport.parity.pair import Pair
from pyport.parity.recording import container, layout, store
from pyport.parity.recording.contents import CallForm, Group, Origin, handles_in
from pyport.parity.recording.fingerprint import file_digests, spec_digest
from pyport.parity.recording.reference import RecordedSide
from pyport.parity.recording.selection import (
    MOST_ELEMENTS,
    TriedCase,
    select,
    select_further,
    tried_cases,
)
from pyport.parity.report import Doubt, enough_cases
from pyport.parity.search import evidence
from pyport.parity.search.check import validate_effort
from pyport.parity.search.explore import blind_batches, has_one_case
from pyport.parity.search.further import FurtherCases, worth_varying
from pyport.parity.search.sides import Unrepeatable
from pyport.parity.watch import CoverageWatch

DEFAULT_SEED = 0
# Not taken from Hypothesis's profile, which would make the bytes depend on it.
_USUAL_CASES, _USUAL_DRAWN_CASES, _FEWEST_CASES = 5000, 1000, 8


def record(
    pair: Pair,
    folder: str | PathLike[str],
    cases: int | None = None,
    seed: int | None = None,
    *,
    inputs: Sequence[Any] = (),
) -> Path:
    """Write the pair's recording into `folder`, and return its path.

    It is chosen from `cases` generated ones or, if `inputs` are given, holds those alone.
    """
    validate_effort(pair, cases, seed)
    pair = store.with_only(pair, inputs) if inputs else pair
    blank = _without_port(pair, random=bool(pair.random))
    blank.validate(len(inputs or pair.specs))
    spec = spec_digest(pair, examples_only=bool(inputs))
    path = store.path_for(pair, Path(folder), spec)
    container.make_room(path)

    cases = 0 if inputs else _number_of_cases(pair, cases)
    seed = DEFAULT_SEED if seed is None or inputs else int(seed)
    batches = blind_batches(blank, cases, seed)
    examples = [pair.batch_of(example) for example in pair.examples]
    handles = _handles([*examples, *batches])
    files, notation = file_digests(pair.function, handles), None if inputs else _notation(pair)
    origin = Origin(pair.function.load(), seed, cases, spec, files, handles, notation, pair.guess)
    container.write(
        path, layout.to_bytes(pair, origin, _call_forms(pair, batches, examples, origin))
    )
    return path


def _number_of_cases(pair: Pair, cases: int | None) -> int:
    usual = _USUAL_DRAWN_CASES if pair.strategies else _USUAL_CASES
    affordable = max(_FEWEST_CASES, MOST_ELEMENTS // pair.largest_case)
    return min(int(cases or pair.cases or usual), affordable)


def _handles(batches: list[Batch]) -> list[str]:
    """The Octave side of the function arguments. Of those that differ in numbers only, one."""
    sources = (handle.source for handle in handles_in(batches))
    return sorted({re.sub(r"\b\d[\w.]*", "", source): source for source in sources}.values())


def _notation(pair: Pair) -> dict[str, dict[str, Any]] | None:
    """Specs that were inferred with Octave's help cannot be inferred again without it."""
    args, returns = dict(pair.args or {}), dict(pair.returns or {})
    if not all(isinstance(text, str) for text in (*args.values(), *returns.values())):
        return None
    dims = {name: list(pair.ranges[name]) for name in pair.dims or {}}
    return {"args": args, "returns": returns, "dims": dims}


def _without_port(pair: Pair, *, random: bool, returns_all: bool = False) -> Pair:
    """A copy that holds nothing that was learnt from the port."""
    blank: dict[str, Any] = {"port": lambda *args, **options: None, "returns_all": returns_all}
    return pair.replace(reference=pair.function, args=pair.specs, random=random, **blank)


def _call_forms(
    pair: Pair, batches: list[Batch], examples: list[Batch], origin: Origin
) -> list[CallForm]:
    """A port may or may not take `rng`, and may or may not return the undeclared outputs."""
    declared, every = (_without_port(pair, random=True, returns_all=wide) for wide in (False, True))
    widths = [False, True][: 1 + (len(every.outputs) > len(declared.outputs))]
    reference = RecordedSide(every)
    is_random = pair.random or reference.draws_numbers([*batches, *examples])
    draws: list[bool | None] = [True, False] if pair.random is None and is_random else [pair.random]
    forms = []
    for shared in draws:
        is_free = bool(shared is False and is_random and not pair.function.program.seeds_itself)
        for returns_all in widths:
            blank = _without_port(pair, random=bool(shared or is_free), returns_all=returns_all)
            form = CallForm(len(blank.outputs), shared)
            try:
                forms.append(_filled(form, RecordedSide(blank, is_free), batches, examples, origin))
            except Unrepeatable:
                forms.append(replace(form, unrepeatable=True))
            except CannotCross:
                if not returns_all:  # else it concerns only a port that returns that output
                    raise
    return forms


def _filled(
    form: CallForm, side: RecordedSide, batches: list[Batch], examples: list[Batch], origin: Origin
) -> CallForm:
    """The form with its cases, and with all that a replay cannot find out without Octave."""
    pair, cases = side.pair, origin.cases
    if doubts := evidence.unset_globals(pair) or evidence.memory(pair, batches):
        return replace(form, doubts=doubts)
    # What a map makes of a random result may well repeat, such as the cost reached.
    if side.free_draws and not side.has_maps and side.varies([*batches, *examples]):
        raise Unrepeatable
    if batches and has_one_case(pair):
        batches, cases = [batches[0].take([0])], 1
    found = list(tried_cases(side, batches))
    errors = [one.results.errors.get(one.index) for one in found]
    if not pair.returns_all and errors and all(errors):
        pair.function.load(helpers=True)
        raise OctaveError(f"{pair.function.path.name} fails on every input: {errors[0]}")
    given = []
    for number, example in enumerate(examples):
        results = side.run(example)
        given.append(Group(example, results, [side.measure(example, results)], number))
    groups, telling = select(side, found, cases)
    is_enough = sum(one.is_telling for one in found) >= enough_cases(cases)
    further = FurtherCases(pair, worth_varying(batches), cases, origin.seed)
    beyond = list(tried_cases(side, list(further.batches()) if cases > 1 else []))
    groups = [*given, *groups, *select_further(side, beyond)]
    doubts = _doubts(pair, [*found, *beyond], given) if cases > 1 else []
    # Where too few are telling, a live check would be inconclusive too.
    return replace(
        form, groups=groups, wanted=max(telling if is_enough else cases, 1), doubts=doubts
    )


def _doubts(pair: Pair, found: Sequence[TriedCase], given: Sequence[Group]) -> list[Doubt]:
    variation = evidence.Variation()
    watch = CoverageWatch(pair.function, shares_draws=pair.shares_draws)
    runs = {id(one.batch): (one.batch, one.results) for one in found}
    for batch, results in [*runs.values(), *((one.batch, one.results) for one in given)]:
        variation.add(results)
        watch.add(batch, results)
    watch.catch_up(math.inf, batches=math.inf if pair.guess.args else 0)
    return [*variation.doubts(pair), *evidence.unreached(pair, watch.coverage())]
