"""What the reference's code shows of one argument, followed into the helpers that get it."""

import json
from collections.abc import Iterable, Iterator
from functools import cached_property

from pyport.mfile import nodes as n
from pyport.mfile.names import dotted_name, own_nodes
from pyport.mfile.traversal import walk
from pyport.parity.octave.program import Program

_COMPARING = frozenset(["strcmp", "strcmpi", "strncmp", "strncmpi", "isequal", "startsWith"])
_KEEPING = frozenset(["lower", "upper", "tolower", "toupper", "strtrim", "char"])
_COUNTING = frozenset(["nargin", "exist", "isargin"])


class Usage:
    def __init__(self, program: Program, name: str) -> None:
        self.name, self._program = name, program
        self._own = list(own_nodes(program.main)) if program.main else []

    @cached_property
    def _uses(self) -> list[tuple[n.Node, str]]:
        """Each node of each function that has the argument, with its name there."""
        functions = {f.name: f for s in self._program.sources.values() for f in s.functions}
        main = self._program.main
        scopes, found = [(main, self.name)] if main else [], []
        for function, name in scopes:
            for node in own_nodes(function):
                found.append((node, name))
                if isinstance(node, n.Index):
                    callee = functions.get(dotted_name(node.base).rpartition(".")[2])
                    for given, own in zip(node.args, callee.inputs if callee else (), strict=False):
                        if callee and given == n.Name(name) and (callee, own.name) not in scopes:
                            scopes.append((callee, own.name))
        return found

    @cached_property
    def _defaults(self) -> list[n.Expression]:
        """What it is set to when it is left out."""
        declared = (x for x in self._own if isinstance(x, n.Argument | n.Parameter))
        found = [x.default for x in declared if x.name == self.name and x.default]
        for node in self._own:
            if isinstance(node, n.Switch) and _counts(node.subject):
                found += _set_in(node.clauses, self.name)
            elif isinstance(node, n.Clause) and node.test and _counts(node.test):
                found += _set_in([node], self.name)
        return found

    @property
    def is_optional(self) -> bool:
        return bool(self._defaults) or self._may_be_empty

    @cached_property
    def _may_be_empty(self) -> bool:
        return any(
            n.Index(n.Name("isempty"), (n.Name(name),)) in walk(node.test) and _set_in([node], name)
            for node, name in self._uses
            if isinstance(node, n.Clause) and node.test
        )

    @property
    def default_text(self) -> str | None:
        return next((x.value for x in self._defaults[:1] if isinstance(x, n.String)), None)

    @property
    def default_spec(self) -> str | None:
        """The spec of a value that is as good as leaving the argument out."""
        match self._defaults[:1]:
            case [n.String(text)]:
                return f"const({quoted(text)})"
            case [n.Number(_, float(number) | int(number))]:
                return f"const({number!r})"
            case [n.Name("true" | "false" as word)]:
                return f"const({word})"
            case [n.Matrix(())]:
                return "const([])"
        return "const([])" if self._may_be_empty else None

    @cached_property
    def fields(self) -> set[str]:
        return {
            node.name
            for node, name in self._uses
            if isinstance(node, n.Field) and node.base == n.Name(name)
        }

    @cached_property
    def words(self) -> list[str]:
        """The texts with which it is compared."""
        return list(dict.fromkeys(w for node, name in self._uses for w in compared(node, name)))

    @cached_property
    def is_stack(self) -> bool:
        """Is it indexed by three subscripts, or asked for its third length?"""
        for node, name in self._uses:
            match node:
                case n.Index(n.Name(own), (_, _, _)) if own == name:
                    return True
                case n.Index(n.Name("size"), (n.Name(own), n.Number(_, 3))) if own == name:
                    return True
        return False


def quoted(text: str) -> str:
    """For a spec. Double quotes keep a flag for the shell readable."""
    return json.dumps(text, ensure_ascii=False)


def compared(node: n.Node, name: str) -> list[str]:
    """The texts with which this node compares a variable."""
    sides: Iterable[n.Expression | None] = ()
    match node:
        case n.Switch(subject, clauses) if _is_text_of(subject, name):
            sides = [subject, *(clause.test for clause in clauses)]
        case n.Index(n.Name(called), args) if called in _COMPARING:
            sides = args[:2]
        case n.Binary("==" | "~=", left, right):
            sides = left, right
    if not any(_is_text_of(side, name) for side in sides):
        return []
    return [word for side in sides for word in texts(side)]


def texts(node: n.Node | None) -> Iterator[str]:
    """A literal text, or those in a literal cell."""
    items = [item for row in node.rows for item in row] if isinstance(node, n.Cell) else [node]
    return (item.value for item in items if isinstance(item, n.String))


def _is_text_of(node: n.Node | None, name: str) -> bool:
    match node:
        case n.Parens(inner):
            return _is_text_of(inner, name)
        case n.Index(n.Name(called), (inner,)) if called in _KEEPING:
            return _is_text_of(inner, name)
    return node in (n.Name(name), n.Index(n.Name(name), (n.Number("1", 1.0),)))


def _counts(test: n.Expression) -> bool:
    return any(isinstance(node, n.Name) and node.name in _COUNTING for node in walk(test))


def _set_in(clauses: Iterable[n.Clause], name: str) -> list[n.Expression]:
    steps = (s.value for clause in clauses for s in clause.body if isinstance(s, n.Evaluate))
    return [s.value for s in steps if isinstance(s, n.Assign) and s.targets == (n.Name(name),)]
