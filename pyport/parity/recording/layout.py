"""Where each part of a recording goes in the file's tree. docs/recordings.md describes it."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from pyport.parity.generate.batch import Batch
from pyport.parity.pair import Pair
from pyport.parity.recording import container, version1
from pyport.parity.recording.contents import CallForm, Group, Origin, Tree
from pyport.parity.recording.packing import Packer, Unpacker
from pyport.parity.report import Doubt, Lack
from pyport.parity.search.measure import STORED_FIELDS, Stored
from pyport.parity.spec.arguments import OneOf, parts
from pyport.parity.spec.guess import Guess, OtherForm
from pyport.parity.spec.notation import parse_spec
from pyport.parity.values import Results


def to_bytes(pair: Pair, origin: Origin, forms: Sequence[CallForm]) -> bytes:
    packer = Packer(constants(pair))
    trees = [
        {**vars(form), "groups": packer.pack([_flat(pair, group, form) for group in form.groups])}
        for form in forms
    ]
    return container.to_bytes({"origin": asdict(origin), "variants": trees}, packer.data)


def origin_of(tree: Tree) -> Origin:
    guess = tree["origin"].get("guess", {"args": (), "dims": (), "forms": ()})
    forms = tuple(OtherForm(**form) for form in guess["forms"])
    observed = tuple(guess.get("observed", ()))
    origin = Origin(
        **{**tree["origin"], "guess": Guess((*guess["args"],), (*guess["dims"],), forms, observed)}
    )
    texts = [origin.octave_version, origin.spec, *origin.handles, *origin.guess.args]
    texts += [text for name, digest in origin.files for text in (name, digest)]
    if notation := origin.notation:
        texts += [*notation["args"].values(), *notation["returns"].values()]
        notation["dims"] = {name: (low, high) for name, (low, high) in notation["dims"].items()}
    if {*map(type, texts)} != {str} or {type(origin.seed), type(origin.cases)} != {int}:
        raise ValueError("the origin is malformed")
    return origin


def call_forms_of(tree: Tree, version: int, unpacker: Unpacker, pair: Pair) -> list[CallForm]:
    forms = []
    for fields in tree["variants"]:
        groups = [_group(pair, version, **flat) for flat in unpacker.unpack(fields["groups"])]
        doubts = [Doubt(Lack(lack), str(subject)) for lack, subject in fields.get("doubts", ())]
        wanted = max(int(fields["wanted"]), 1)
        form = CallForm(**{**fields, "groups": groups, "wanted": wanted, "doubts": doubts})
        if any(len(group.results.outputs) != form.nargout for group in groups):
            raise ValueError("outputs are missing")
        forms.append(form)
    return forms


def constants(pair: Pair) -> list[Any]:
    specs = (part for spec in pair.specs.values() for part in parts(spec))
    return [value for spec in specs if isinstance(spec, OneOf) for value in spec.values]


def identity(pair: Pair, batch: Batch, index: int, *, with_seed: bool = True) -> tuple[str, bytes]:
    """Equal for two cases only if they are the same case."""
    packer, case = Packer(constants(pair)), batch.take([index])
    tree = packer.pack([*case.columns.values(), int(case.seeds[0]) * with_seed])
    return json.dumps(tree), bytes(packer.data)


def _flat(pair: Pair, group: Group, form: CallForm) -> dict[str, Any]:
    batch, generated = group.batch, group.example is None
    is_real = not generated and bool(pair.guess.args)
    return {
        "example": group.example,
        **({"call": list(batch.inputs(0).values())} if is_real else {}),
        "further": group.is_further,
        "form": asdict(batch.form) if batch.form else None,
        "sizes": dict(batch.sizes or {}),
        "inputs": list(batch.columns.values()) if generated else [],
        "seeds": batch.seeds.astype(np.uint32) if form.shared_draws else None,
        "results": _flat_results(group.results),
        "tables": [stored.tables for stored in group.stored],
        "reruns": [
            {name: _flat_results(results) for name, results in stored.reruns.items()}
            for stored in group.stored
        ],
    }


def _group(pair: Pair, version: int, example: int | None, **flat: Any) -> Group:
    results = _results(*flat["results"])
    if "call" in flat:
        given = dict(list(pair.specs.items())[: len(flat["call"])])
        batch = Batch.of_inputs(given, flat["call"], loosely=True)
    elif example is not None:
        batch = pair.batch_of(pair.examples[example])
    else:
        seeds = np.zeros(len(flat["reruns"])) if flat["seeds"] is None else flat["seeds"]
        form = OtherForm(**flat["form"]) if flat.get("form") else None
        specs = {name: parse_spec(text) for name, text in form.args.items()} if form else pair.specs
        specs = dict(list(specs.items())[: len(flat["inputs"])])
        columns = dict(zip(specs, flat["inputs"], strict=True))
        batch = Batch(specs, columns, seeds.astype(np.int64), flat["sizes"], form)
    reruns = [{name: _results(*run) for name, run in runs.items()} for runs in flat["reruns"]]
    if version == 1:
        every = pair.replace(reference=pair.function, returns_all=True).outputs
        outputs = dict(list(every.items())[: len(results.outputs)])
        old = enumerate(zip(flat["edges"], flat["allowances"], reruns, strict=True))
        stored = [version1.migrated(outputs, results.take([i]), *case) for i, case in old]
    else:
        stored = [Stored(*case) for case in zip(flat["tables"], reruns, strict=True)]
    lengths = {len(batch), len(stored), *map(len, batch.columns.values())}
    if lengths != {results.count} or not stored:
        raise ValueError("the columns are not of one length")
    if any(len(table) != len(STORED_FIELDS) for one in stored for table in one.tables.values()):
        raise ValueError("a table of measurements lacks a row")
    return Group(batch, results, stored, example, bool(flat.get("further")))


def _flat_results(results: Results) -> list[Any]:
    return [results.count, results.outputs, dict(sorted(results.errors.items()))]


def _results(count: int, outputs: list[Any], errors: dict[int, BaseException]) -> Results:
    if any(len(column) != count for column in outputs) or any(
        not (0 <= index < count and isinstance(error, Exception)) for index, error in errors.items()
    ):
        raise ValueError("the results do not fit their cases")
    return Results(count, outputs, errors)
