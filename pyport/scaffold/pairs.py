"""Write a pair's declaration as source."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from pyport.parity import OctaveFunction
from pyport.parity.infer import Inference
from pyport.scaffold.examples import Examples
from pyport.scaffold.text import bracketed, string, wrapped


def declaration(function: OctaveFunction, guess: Inference, out: Path, indent: int) -> list[str]:
    """The keywords of `Pair` but for its examples, each as a line with that indent."""

    def entries(named: Mapping[str, str]) -> list[str]:
        return [f"{string(k)}: {wrapped(text, len(k), indent + 4)}" for k, text in named.items()]

    options = [
        ("args={", entries(guess.args), "}"),
        ("returns={", entries(guess.returns), "}"),
        ("dims={", [f"{string(name)}: {span}" for name, span in guess.dims.items()], "}"),
        ("paths=[", [from_here(folder, out) for folder in function.paths], "]"),
        ("packages=[", list(map(string, function.packages)), "]"),
    ]
    return [bracketed(first, items, last, indent) for first, items, last in options if items]


def example_sources(
    function: OctaveFunction, guess: Inference, examples: Examples, indent: int
) -> list[str]:
    def sources() -> Iterator[str]:
        for call in filter(len, guess.examples):
            named = zip(function.program.signature.argument_names(len(call)), call, strict=True)
            yield bracketed("[", [examples.source(v, k, indent + 4) for k, v in named], "]", indent)

    return list(dict.fromkeys(sources()))


def from_here(path: Path, out: Path) -> str:
    """The generated test calls its own folder HERE."""
    return f"HERE / {string(Path(os.path.relpath(path, out.resolve())).as_posix())}"
