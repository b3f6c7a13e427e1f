"""Find the reasons why cases that agree may yet prove nothing."""

from collections.abc import Sequence

from pyport.mfile import nodes as n
from pyport.mfile.names import assigned_by, own_nodes
from pyport.parity.generate.batch import Batch
from pyport.parity.octave.state import EVALUATING, declared
from pyport.parity.pair import Pair
from pyport.parity.report import Doubt, Lack
from pyport.parity.search.sides import Sides
from pyport.parity.spec.arguments import is_constant
from pyport.parity.values import Column, Results, object_array
from pyport.parity.watch import Coverage, Dependence, same_results, unreached_work

_EARLIER_CALLS, _CASES_AFTER_THEM = 12, 6


def unset_globals(pair: Pair) -> list[Doubt]:
    """Those that no code sets, and on which a result depends. They are [] in every case."""
    program = pair.function.program
    functions = [function for source in program.sources.values() for function in source.functions]
    used = [(f, name) for f in functions for name in sorted(declared(own_nodes(f), "global"))]
    if not used or program.called & EVALUATING:
        return []
    is_set = {name for f, name in used if any(name in _sets(node) for node in own_nodes(f))}
    unset = (
        name
        for function, name in used
        if name not in is_set and Dependence(program, function, [name]).outputs(function)
    )
    return [Doubt(Lack.GLOBAL, name) for name in dict.fromkeys(unset)]


def _sets(node: n.Node) -> list[str]:
    return [] if isinstance(node, n.Parameter) and not node.default else assigned_by(node)


def memory(pair: Pair, batches: Sequence[Batch]) -> list[Doubt]:
    """Does a result change if other calls came before? A cache or a table changes none."""
    program = pair.function.program
    nodes = (node for source in program.sources.values() for node in source.nodes)
    kept = declared(nodes, "global", "persistent") if program.state.any else set()
    if not kept or not batches or program.draws:
        return []
    batch = batches[0].first(_CASES_AFTER_THEM)
    rows = [object_array(list(batch.octave_inputs(i).values()))[None] for i in range(len(batch))]
    earlier = object_array([rows[-1 - i % len(rows)] for i in range(_EARLIER_CALLS)])[None]
    columns: list[Column] = [[program.name] * len(batch), [earlier] * len(batch)]
    sides, later = (
        Sides(pair, pair.port, pair.outputs),
        pair.function.edited({}, (), "pyport_after"),
    )
    first = sides.run_reference(batch, max_lost=1)
    after = later.run(
        [*columns, *batch.octave_columns()], len(batch), len(pair.outputs), max_lost=1
    )
    compared = [place for place, out in enumerate(pair.outputs.values()) if out.kind != "ignore"]
    is_same = all(
        same_results([first.outputs[place][index]], [after.outputs[place][index]])
        for index in set(range(len(batch))) - first.errors.keys() - after.errors.keys()
        for place in compared
    )
    return [] if is_same else [Doubt(Lack.MEMORY, ", ".join(sorted(kept)))]


class Variation:
    """Keeps track of the outputs that have had only one value."""

    def __init__(self) -> None:
        self._first: dict[int, object] = {}
        self._varied: set[int] = set()

    def add(self, results: Results) -> None:
        for place, column in enumerate(results.outputs):
            for index in range(results.count if place not in self._varied else 0):
                if index not in results.errors:
                    first = self._first.setdefault(place, column[index])
                    if not same_results([first], [column[index]]):
                        self._varied.add(place)
                        break

    def doubts(self, pair: Pair) -> list[Doubt]:
        """A flag that declared specs keep still is theirs to keep, if other outputs vary."""
        outputs = enumerate(pair.outputs.items())
        compared = {place: name for place, (name, output) in outputs if output.kind != "ignore"}
        still = [place for place in compared if place in self._first and place not in self._varied]
        program = pair.function.program
        main = program.main
        if not main or not still or (len(still) < len(compared) and not pair.guess.args):
            return []
        varying = [name for name, spec in pair.specs.items() if not is_constant(spec)]
        dependent = Dependence(program, main, pair.parameters(varying)).outputs(main)
        names = [output.name for output in main.outputs]
        return [
            Doubt(Lack.VARIATION, compared[place])
            for place in still
            if names[min(place, len(names) - 1)] in dependent
        ]


def unreached(pair: Pair, coverage: Coverage | None) -> list[Doubt]:
    """Code that computes, and that only the guessed specs may have kept from running."""
    program = pair.function.program
    if not (coverage and pair.guess.args):
        return []
    points = unreached_work(program, coverage, pair.parameters(pair.guess.args))
    places = dict.fromkeys(f"{point.file.name}:{point.line}" for point in points)
    is_late = any(file.overdue for file in (coverage, *coverage.helpers))
    return [Doubt(Lack.TIME if is_late else Lack.REACH, place) for place in places]
