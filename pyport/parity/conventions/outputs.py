"""How many outputs to ask of a reference that returns `varargout`."""

import ast
import inspect
import re
import textwrap

from pyport.mfile import nodes as n
from pyport.parity.pair import Pair


def open_outputs(pair: Pair) -> dict[str, str]:
    """As many as the port always returns, under their names in the help text if it has them."""
    program = pair.function.program
    named, main = program.signature.outputs, program.main
    if not (main and program.signature.varargout) or (count := _count(pair)) <= max(len(named), 1):
        return {}
    last = n.CellIndex(
        n.Name("varargout"), (n.Number(f"{count - len(named)}", count - len(named)),)
    )
    if "nargout" not in program.called and last not in program.sources[program.path].nodes:
        return {}  # the tuple may stand for one cell array
    labels = [f"out{place + 1}" for place in range(count)]
    shown = rf"(?i)\[([\w ,]+)\] *= *{re.escape(main.name)}\b"
    for outputs in re.findall(shown, program.sources[program.path].text):
        if len(set(found := re.findall(r"\w+", outputs))) == count and "varargout" not in found:
            labels = found
    return dict.fromkeys([*named, *labels[len(named) :]], "value")


def _count(pair: Pair) -> int:
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(pair.port)))
    except (OSError, TypeError, SyntaxError):
        return 0
    returned = (node.value for node in ast.walk(tree) if isinstance(node, ast.Return))
    counts = {len(value.elts) for value in returned if isinstance(value, ast.Tuple)}
    return counts.pop() if len(counts) == 1 else 0
