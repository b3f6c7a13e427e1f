"""Write the module that the user fills in."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from pyport.parity.infer import Inference
from pyport.parity.octave.program import Program
from pyport.parity.port.loading import snake_case
from pyport.parity.spec.arguments import Cells, Numbers, OneOf, Repeated, Spec, Struct, Text
from pyport.parity.spec.notation import parse_spec
from pyport.scaffold.hints import hints
from pyport.scaffold.text import WIDTH, identifier, render

IMPORTED = ("np", "Any", "NDArray", "rng")
_SCALARS = {"float64": "float", "int64": "int", "bool": "bool", "complex128": "complex"}


def skeleton(program: Program, name: str, guesses: Sequence[Inference]) -> str:
    fullest = max(guesses, key=lambda guess: len(guess.args))
    taken, parameters = list(IMPORTED), []
    for argument in fullest.args:
        texts = [guess.args.get(argument) for guess in guesses]
        types = _union(_spec_type(parse_spec(text)) if text else "None" for text in texts)
        taken.append(identifier(argument, taken))
        parameters.append(f"{taken[-1]}: {types}" + " = None" * (None in texts))
    if program.draws:
        parameters += ["*", "rng: np.random.Generator"]
    outputs = program.signature.outputs or ("varargout",)
    types_returned = [
        _union(_output_type(guess, place, output) for guess in guesses)
        for place, output in enumerate(outputs)
    ]
    header = _header(name, parameters, types_returned)
    source, specs = program.sources[program.path], " ".join(fullest.args.values())
    return render(
        "port.py.jinja",
        file=program.path.name,
        header=header,
        help=(source.main and source.main.help) or f"Do what {program.path.name} does.",
        helpers=_helpers(program),
        hints=hints(source, specs),
        outputs=[f"{o} (from 0)" if fullest.returns.get(o) == "index" else o for o in outputs],
        name=name,
    )


def _helpers(program: Program) -> list[str]:
    """What it calls of its own file and of its library, each with the name for its port."""
    source = program.sources[program.path]
    called = dict.fromkeys(part for call in source.calls for part in call.name.split("."))
    files = {f.stem: f.name for f, other in program.sources.items() if other.signature}
    files |= {f.name: f"line {f.line} of {program.path.name}" for f in source.functions}
    own = (program.path.stem, program.signature.name)
    return [f"{snake_case(x)} ({files[x]})" for x in called if x in files and x not in own]


def _header(name: str, parameters: list[str], outputs: list[str]) -> str:
    """The `def`, broken where Ruff's formatter would break it."""
    returned = outputs[0] if len(outputs) == 1 else f"tuple[{', '.join(outputs)}]"
    if len(outputs) > 1 and len(returned) + len(") -> :") > WIDTH:
        returned = "tuple[\n" + "".join(f"    {output},\n" for output in outputs) + "]"
    header = f"def {name}({', '.join(parameters)}) -> {returned}:"
    # Ruff objects to these names, but they are the original's.
    excuses = ["  # noqa: E741" * (p.partition(":")[0] in ("l", "I", "O")) for p in parameters]
    if not parameters or (len(header) <= WIDTH and not any(excuses)):
        return header
    lines = "".join(f"    {p},{excuse}\n" for p, excuse in zip(parameters, excuses, strict=True))
    return f"def {name}(\n{lines}) -> {returned}:"


def _union(types: Iterable[str]) -> str:
    distinct = sorted(dict.fromkeys(types), key=lambda text: text == "None")
    return "Any" if "Any" in distinct else " | ".join(distinct)


def _numbers_type(dtype: np.dtype[Any], is_scalar: bool) -> str:
    name = "np.bool_" if dtype.kind == "b" else f"np.{dtype.name}"
    return _SCALARS.get(dtype.name, name) if is_scalar else f"NDArray[{name}]"


def _spec_type(spec: Spec) -> str:
    match spec:
        case Numbers() if "sparse" not in spec.traits:
            return _numbers_type(spec.dtype, not spec.shape)
        case Text(rows=rows):
            return "str" if rows is None else "list[str]"
        case OneOf(values):
            return _union(type(v).__name__ if np.isscalar(v) else "Any" for v in values)
        case Struct():
            return "dict[str, Any]"
        case Repeated(item):
            return f"list[{_spec_type(item)}]"
        case Cells():
            return "list[Any]"
    return "Any"


def _output_type(guess: Inference, place: int, name: str) -> str:
    value = guess.outputs[place] if place < len(guess.outputs) else None
    if isinstance(value, str | dict):
        return "str" if isinstance(value, str) else "dict[str, Any]"
    if not isinstance(value, np.ndarray) or value.dtype.kind not in "biufc":
        return "Any"
    is_index = guess.returns.get(name) == "index"
    return _numbers_type(np.dtype(np.int64) if is_index else value.dtype, value.size == 1)
