"""The part of a report that says why the sides differ, and what a check would miss."""

from collections.abc import Iterator

from pyport.options import Row
from pyport.parity.explain import Explanation, Strength
from pyport.parity.render.layout import paragraph

_MOST_LINES = 20


def explanation_lines(explanation: Explanation, replayed: bool = False) -> Iterator[str]:
    if omission := explanation.omission:
        yield paragraph(f"The port acts as if these lines of {omission.file.name} were not there:")
        numbered = enumerate(omission.lines, omission.line)
        yield from _first_lines([f"  {number:4}  {line}".rstrip() for number, line in numbered])
    for pitfall in explanation.pitfalls:
        yield paragraph(pitfall.cause)
        yield f"  More: pyport learn {pitfall.id}"
    if explanation.fix is not None:
        cases = f"{explanation.cases:,} {'recorded' if replayed else 'new'} cases"
        yield f"  With this change to {explanation.fix.path.name}, all {cases} agree:"
        lines = explanation.fix.diff.splitlines()[2:]
        yield from _first_lines([f"  {x}".rstrip() for x in lines if x.startswith(("+", "-"))])
        if explanation.fix.refusal:
            yield paragraph(explanation.fix.refusal)
        return
    if explanation.tried and not explanation.matlab:
        yield f"  None of {explanation.tried:,} small edits of the port mends it."
    if explanation.relations:
        yield f"  In {explanation.failures:,} failing case{'s' * (explanation.failures != 1)}:"
    for relation in explanation.relations:
        yield paragraph(relation.statement, indent=4)
        if relation.pitfall:
            yield f"    More: pyport learn {relation.pitfall}"


def _first_lines(lines: list[str]) -> Iterator[str]:
    yield from lines[:_MOST_LINES]
    if len(lines) > _MOST_LINES:
        yield f"  and {len(lines) - _MOST_LINES} more lines"


def explanation_data(explanation: Explanation) -> Row:
    found, omission = explanation.divergence, explanation.omission
    return {
        "divergence": found
        and {
            "variable": found.octave.name,
            "octave_line": found.octave.line,
            "python_line": found.python.line,
            "iteration": list(found.iteration),
        },
        "omission": omission
        and {"file": str(omission.file), "line": omission.line, "lines": list(omission.lines)},
        "patch": explanation.patch,
        "patch_file": explanation.fix and str(explanation.fix.path),
        "other_users": list(explanation.fix.other_users) if explanation.fix else [],
        "lessons": [pitfall.id for pitfall in explanation.pitfalls],
        "relations": [relation.statement for relation in explanation.relations],
    }


def strength_text(strength: Strength) -> str:
    lines = [f"Strength: {len(strength.caught)} of {strength.planted} planted mistakes are caught."]
    for name, error in strength.errors.items():
        found = f"a relative error of {error:.0e} is" if error else "no small relative error is"
        lines.append(f"  In {name}, {found} detected.")
    if strength.survivors:
        lines += ["", "These would be missed. Widen the specs, unless they change nothing here."]
    for mutant in strength.survivors:
        lines += ["", f"  {mutant.path.name}:{mutant.line}  pyport learn {mutant.pitfall.id}"]
        for sign, text in (("-", mutant.before), ("+", mutant.after)):
            lines += [f"  {sign} {line}" for line in text.splitlines()]
    return "\n".join(lines)


def strength_data(strength: Strength) -> Row:
    return {
        "planted": strength.planted,
        "smallest_error": strength.smallest_error,
        "survivors": [
            {"lesson": m.pitfall.id, "line": m.line, "before": m.before, "after": m.after}
            for m in strength.survivors
        ],
    }
