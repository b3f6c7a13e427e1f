"""Write a pair's declaration as source."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from pyport.parity import OctaveFunction
from pyport.parity.infer import Inference
from pyport.scaffold.examples import Examples
from pyport.scaffold.text import bracketed, string, wrapped


def declaration(
    function: OctaveFunction, guess: Inference, examples: Examples, out: Path, indent: int
) -> list[str]:
    """The arguments of `Pair` that follow the two sides, each as a line with that indent."""
    inner = indent + 4

    def entries(named: Mapping[str, str]) -> list[str]:
        return [f"{string(k)}: {wrapped(text, len(k), inner)}" for k, text in named.items()]

    def example(call: Sequence[object]) -> str:
        names = function.program.signature.argument_names(len(call))
        values = (examples.source(v, k, inner + 4) for k, v in zip(names, call, strict=True))
        return bracketed("[", list(values), "]", inner)

    options = [
        ("args={", entries(guess.args), "}"),
        ("returns={", entries(guess.returns), "}"),
        ("dims={", [f"{string(name)}: {span}" for name, span in guess.dims.items()], "}"),
        ("paths=[", [from_here(folder, out) for folder in function.paths], "]"),
        ("packages=[", list(map(string, function.packages)), "]"),
        ("examples=[", list(dict.fromkeys(map(example, filter(len, guess.examples)))), "]"),
    ]
    return [bracketed(first, items, last, indent) for first, items, last in options if items]


def from_here(path: Path, out: Path) -> str:
    """The generated test calls its own folder HERE."""
    return f"HERE / {string(Path(os.path.relpath(path, out.resolve())).as_posix())}"
