"""Gather what both sides' code says of the arguments and of the domain as a whole."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from pyport.mfile import children
from pyport.mfile import nodes as n
from pyport.mfile.names import dotted_name
from pyport.parity.conventions.usage import Usage
from pyport.parity.infer import spelled
from pyport.parity.infer.clues import Clue, code_clues, help_clues
from pyport.parity.infer.forms import STACK, Form, Forms, candidates, slot_name
from pyport.parity.infer.port_clues import parameters, port_clues, port_code
from pyport.parity.infer.probe import NeedsSpec
from pyport.parity.infer.reading import called, functions, is_number
from pyport.parity.octave.program import Program
from pyport.parity.watch import Dependence

# Outside ASCII the sides differ by design: Octave's text is bytes.
_LETTERS = "a-zA-Z0-9 ,."
_TEXT_NAME = r"(?:\w+_)?(?:str|string|text|txt|word|name|sentence)\d?"

_MEASURES = frozenset(["size", "rows", "columns", "length", "numel"])
_ARRAY_CALLS = _MEASURES | {"sum", "eye", "zeros", "ones", "inv", "mean", "norm"}
_ARRAY_OPERATORS = frozenset([".*", "./", ".^", "'", ".'"])
_TABLE_WORDS = r"(?i)\bmatri(?:x|ces)\b|\b(?:each|every|per) (?:column|row)\b|\bcolumns\b"
_GAP_WORDS = (
    r"(?i)\b(?:ignor|skip|omit|contain|hold|drop|replac)\w* (?:\w+ ){0,2}NaN"
    r"|\bNaNs? (?:\w+ )?(?:are|is) (?:ignored|skipped)|\bmissing (?:value|data|read|sampl|entr)"
    r"|\bwith gaps\b"
)
_SQUARE_SYSTEM = r"(?is)(?!.*(?:least|\bfit|determined|regress)).*\b(?:system|square)\b.*"
_ONE_ROW_WORDS = r"(?i)\b(?:vector|signal|single row|one row)\b[^.]*\bor\b|\bor (?:an? )?vector"
_ALONG_FIRST = """
    sum sumsq prod mean median mode std var max min range cumsum cumprod sort diff any all fft cov
    gradient trapz zscore
"""
# What cannot be guessed: why, and a spec to start from.
_UNGUESSABLE = {
    Clue.HANDLE: ("is a function, which only a Pair in Python can declare, as a Handle.", ""),
    Clue.CELL: ("is a cell array.", "cell(str)[n]"),
    Clue.FILE: ("names a file.", 'const("data.txt")'),
}


class Evidence:
    def __init__(self, program: Program, port: Callable[..., Any] | None) -> None:
        self.program = program
        self.functions = functions(program)
        self.main = next(iter(self.functions.values()))
        self.help = self.main.node.help
        self.port_code = port_code(port) if port else ""
        self.parameters = (parameters(port, program.signature.inputs) if port else None) or []

    def clues(self, name: str, place: int) -> set[Clue]:
        clues = code_clues(name, self.main, self.functions)
        clues |= help_clues(name, self.help)
        if place < len(self.parameters) and "." not in name:
            clues |= port_clues(self.parameters[place], self.port_code)
        if place and not clues and self.port_code and "." not in name:
            clues.add(Clue.LATER)
        if self.port_code and not self.port_multiplies:
            clues.add(Clue.NO_PRODUCTS)
        if place == 0 and Clue.VECTOR not in clues and re.search(_TABLE_WORDS, self.help):
            clues.add(Clue.LIKELY_MATRIX)
        if re.search(r"(?i)\brow vectors\b", self.help) and "column" not in self.help.lower():
            clues |= {Clue.ROW} if name.islower() and Clue.ARRAY in clues else set()
        if Clue.SOLVED in clues and re.fullmatch(_SQUARE_SYSTEM, self.help):
            clues.add(Clue.SQUARE)
        if place == 0 and re.search(_GAP_WORDS, self.help):
            clues.add(Clue.NAN)
        return clues

    def tests_of(self, name: str) -> set[str]:
        """The functions that the code asks about an argument, and "== 0" if it tests for none."""
        on_it = Dependence(self.program, self.main.node, [name.partition(".")[0]])
        found = set()
        for function in self.functions.values():
            for node in function.nodes:
                if isinstance(node, n.Index) and on_it.holds(node, function.node):
                    found.add(called(node))
                elif isinstance(node, n.Clause) and isinstance(test := node.test, n.Binary):
                    is_for_none = test.op == "==" and is_number(test.right, 0)
                    found.update(["== 0"] * (is_for_none and on_it.holds(test, function.node)))
        return found

    def is_told_apart(self, name: str) -> bool:
        """Does the code test whether an argument is one particular number other than 0 or 1?"""
        tests = map(self.main.parent, self.main.uses(name))
        return any(
            isinstance(test, n.Binary)
            and test.op in ("==", "~=")
            and is_number(test.right, *range(2, 100))
            for test in tests
        )

    def options(self, name: str, place: int) -> Iterator[tuple[str, list[Form]]]:
        """The forms of an argument, or of each of its fields."""
        if fields := spelled.fields(name, self.main):
            for field in fields:
                yield from self.options(f"{name}.{field}", place)
            return
        clues = self.clues(name, place)
        for clue, (reason, example) in _UNGUESSABLE.items():
            if clue in clues:
                raise NeedsSpec([name], f"{name} {reason}", example)
        if choices := spelled.choices(name, self.main):
            yield name, [Form(fixed=f"oneof({', '.join(choices)})")]
        elif Clue.TEXT in clues or (re.fullmatch(_TEXT_NAME, name) and Clue.SCALAR not in clues):
            yield name, [Form(fixed=self.text_spec())]
        else:
            signed = bool(self.program.called & {"rem", "fix", "sign", "idivide"})
            forms = candidates(name, clues, self.uses_arrays, signed)
            if Usage(self.program, name).is_stack:
                forms = [Form(shape=STACK), *(replace(f, cost=f.cost + 1) for f in forms)]
            integers = spelled.integer_class(name, self.main)
            if integers := integers or spelled.class_beside(name, self.main):
                forms = [replace(f, type=integers, modifiers="") for f in forms if not f.has_top]
            yield name, forms

    def text_spec(self, seen: str = "") -> str:
        """Letters, digits, and the marks that the code's strings or `seen` hold."""
        strings = "".join(
            x.value for x in self.main.nodes if isinstance(x, n.String) and len(x.value) < 4
        )
        marks = "".join(mark for mark in ";:!?/|#@=+_()<>-" if mark in strings + seen)
        return f'str of "{_LETTERS}{marks}"'

    def with_unrolled(self, options: Mapping[str, list[Form]]) -> dict[str, list[Form]]:
        """Give a vector that is reshaped by other arguments the length that they imply."""
        result = dict(options)
        for name, forms in options.items():
            length = "" if forms[0].fixed else spelled.unrolled_length(name, self.main)
            sizes = {word: _size(word, options) for word in re.findall(r"[A-Za-z]\w*", length)}
            if length and all(sizes.values()):
                parts = re.split(r"([A-Za-z]\w*)", length)
                shape = f"[{''.join(sizes.get(part, part) for part in parts)}]"
                rest = [replace(form, cost=form.cost + 2) for form in forms]
                result[name] = [replace(forms[0], shape=shape), *rest]
                result |= {word: options[word][:1] for word in sizes}
        return result

    @cached_property
    def uses_arrays(self) -> bool:
        nodes = (node for function in self.functions.values() for node in function.nodes)
        in_code = any(getattr(node, "op", "") in _ARRAY_OPERATORS for node in nodes)
        in_code |= bool(self.program.called & _ARRAY_CALLS)
        in_code |= bool({"A", "X"} & {*self.main.signature.inputs})
        return in_code or " @ " in self.port_code or bool(re.search(_TABLE_WORDS, self.help))

    @property
    def port_multiplies(self) -> bool:
        return bool(re.search(r" @ |\b(?:dot|matmul|einsum|linalg)\b", self.port_code))

    @property
    def divides_matrices(self) -> bool:
        """Might `/` and `^` be meant for matrices?"""
        is_named_so = any(name[0] in "ABXY" for name in self.main.signature.inputs)
        return is_named_so or bool(re.search(r"linalg|solve|inv\b", self.port_code))

    @property
    def means_complex(self) -> bool:
        """Did the author expect complex results?"""
        words = {"fft", "ifft", "fft2", "roots", "complex", "imag", "conj", "angle"}
        text = f"{self.help}\n{self.port_code}"
        said = re.search(r"(?i)complex|imaginary|emath|cmath|\dj\b", text)
        is_written = any(isinstance(x, n.Number) and x.value.imag for x in self.main.nodes)
        return bool(said or is_written or self.program.called & words)

    def turns_on_one_row(self, forms: Forms) -> str | None:
        """A function that would work along a single row, where nothing says that this is meant."""
        handled = self.program.called & {"isvector", "isrow"} or re.search(
            r"(?:shape\[0\]|len\(\w+\)) (?:==|>|!=) 1", self.port_code
        )
        if handled or re.search(_ONE_ROW_WORDS, self.help):
            return None
        matrices = {name for name, form in forms.items() if form.rank == 2}
        vectors = {name for name, form in forms.items() if form.rank == 1}

        def is_matrix(node: n.Node) -> bool:
            match node:
                case n.Binary("*", _, right) if (called(right) or dotted_name(right)) in vectors:
                    return False
                case n.Index(_, [n.Colon(), n.Range()]) if called(node) in matrices:
                    return True
                case n.Index() if called(node) in matrices | _MEASURES:
                    return False
            return dotted_name(node) in matrices or any(map(is_matrix, children(node)))

        for assignment in self.main.assignments:
            if is_matrix(assignment.value):
                matrices.update(filter(None, assignment.targets))
        turning = (call for call in self.main.calls if call[0] in _ALONG_FIRST.split())
        return next((name for name, args in turning if len(args) == 1 and is_matrix(args[0])), None)


def _size(name: str, options: Mapping[str, list[Form]]) -> str:
    """An expression for the value of an argument that is a size; empty if it is none."""
    form = options[name][0] if name in options else Form()
    if given := re.fullmatch(r"size(\(.*\))", form.fixed):
        return given[1]
    return slot_name(name, "top") if form.type == "count" else ""
