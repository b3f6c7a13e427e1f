"""Where each part of a recording goes in the file's tree. docs/recordings.md describes it."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from pyport.parity.generate.batch import Batch
from pyport.parity.pair import Pair
from pyport.parity.recording import container
from pyport.parity.recording.contents import Edge, Evidence, Group, Origin, Tree, Variant
from pyport.parity.recording.packing import Packer, Unpacker
from pyport.parity.spec.arguments import OneOf, parts
from pyport.parity.values import Array, Handle, Results

_DROPPED_BITS = np.uint64(48)
_LARGEST_FINITE = 0x7FEF


def to_bytes(pair: Pair, origin: Origin, variants: Sequence[Variant]) -> bytes:
    packer = Packer(constants(pair))
    trees = [
        {**vars(variant), "groups": packer.pack([_flat(g, variant) for g in variant.groups])}
        for variant in variants
    ]
    return container.to_bytes({"origin": asdict(origin), "variants": trees}, packer.data)


def origin_of(tree: Tree) -> Origin:
    origin = Origin(**tree["origin"])
    texts = [origin.octave_version, origin.spec, *origin.handles]
    texts += [text for name, digest in origin.files for text in (name, digest)]
    if notation := origin.notation:
        texts += [*notation["args"].values(), *notation["returns"].values()]
        notation["dims"] = {name: (low, high) for name, (low, high) in notation["dims"].items()}
    if {*map(type, texts)} != {str} or {type(origin.seed), type(origin.cases)} != {int}:
        raise ValueError("the origin is malformed")
    return origin


def variants_of(
    tree: Tree, data: bytes, pair: Pair, handle: Callable[[str], Handle]
) -> Iterator[Variant]:
    unpacker = Unpacker(data, constants(pair), handle)
    for fields in tree["variants"]:
        groups = [_group(pair, **flat) for flat in unpacker.unpack(fields["groups"])]
        variant = Variant(**{**fields, "groups": groups, "wanted": max(int(fields["wanted"]), 1)})
        if any(len(group.results.outputs) != variant.nargout for group in groups):
            raise ValueError("outputs are missing")
        yield variant


def constants(pair: Pair) -> list[Any]:
    specs = (part for spec in pair.specs.values() for part in parts(spec))
    return [value for spec in specs if isinstance(spec, OneOf) for value in spec.values]


def identity(pair: Pair, batch: Batch, index: int, *, with_seed: bool = True) -> tuple[str, bytes]:
    """Equal for two cases only if they are the same case."""
    packer, case = Packer(constants(pair)), batch.take([index])
    tree = packer.pack([*case.columns.values(), int(case.seeds[0]) * with_seed])
    return json.dumps(tree), bytes(packer.data)


def _flat(group: Group, variant: Variant) -> dict[str, Any]:
    batch, generated = group.batch, group.example is None
    return {
        "example": group.example,
        "sizes": dict(batch.sizes or {}),
        "inputs": list(batch.columns.values()) if generated else [],
        "seeds": batch.seeds.astype(np.uint32) if variant.shared_draws else None,
        "results": _flat_results(group.results),
        "edges": [int(evidence.edge) for evidence in group.evidence],
        "allowances": [
            {name: _shortened(allowed) for name, allowed in evidence.allowances.items()}
            for evidence in group.evidence
        ],
        "reruns": [
            {name: _flat_results(results) for name, results in evidence.reruns.items()}
            for evidence in group.evidence
        ],
    }


def _group(pair: Pair, example: int | None, **flat: Any) -> Group:
    results = _results(*flat["results"])
    if example is not None:
        batch = pair.batch_of(pair.examples[example])
    else:
        seeds = np.zeros(len(flat["edges"])) if flat["seeds"] is None else flat["seeds"]
        columns = dict(zip(pair.specs, flat["inputs"], strict=True))
        batch = Batch(pair.specs, columns, seeds.astype(np.int64), flat["sizes"])
    evidence = [
        Evidence(
            Edge(edge),
            {name: _widened(short) for name, short in allowances.items()},
            {name: _results(*rerun) for name, rerun in reruns.items()},
        )
        for edge, allowances, reruns in zip(
            flat["edges"], flat["allowances"], flat["reruns"], strict=True
        )
    ]
    lengths = {len(batch), len(evidence), *map(len, batch.columns.values())}
    if lengths != {results.count} or not evidence:
        raise ValueError("the columns are not of one length")
    return Group(batch, results, evidence, example)


def _flat_results(results: Results) -> list[Any]:
    return [results.count, results.outputs, dict(sorted(results.errors.items()))]


def _results(count: int, outputs: list[Any], errors: dict[int, BaseException]) -> Results:
    if any(len(column) != count for column in outputs) or any(
        not (0 <= index < count and isinstance(error, Exception)) for index, error in errors.items()
    ):
        raise ValueError("the results do not fit their cases")
    return Results(count, outputs, errors)


def _shortened(allowed: Array) -> Array:
    """The first 16 bits of each double, rounded up: at most 1/16 wider, and far smaller to keep."""
    bits = np.ascontiguousarray(allowed, dtype=np.float64).view(np.uint64)
    rounded = (bits + np.uint64(2**48 - 1)) >> _DROPPED_BITS
    return np.minimum(rounded, _LARGEST_FINITE).astype(np.uint16)


def _widened(short: Array) -> Array:
    return (short.astype(np.uint64) << _DROPPED_BITS).view(np.float64)


def handles_in(value: Any) -> Iterator[Handle]:
    if isinstance(value, Handle):
        yield value
    elif isinstance(value, np.ndarray) and value.dtype.hasobject:
        yield from handles_in(value.tolist())
    elif isinstance(value, Mapping | list | tuple):
        for inner in value.values() if isinstance(value, Mapping) else value:
            yield from handles_in(inner)
