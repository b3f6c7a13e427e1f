"""Spells the original's formulas and branches in Python, as a guess that a check must confirm."""

import ast
import textwrap
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from pyport.mfile import nodes as n
from pyport.mfile.names import assigned_by, own_nodes, root_name, variables
from pyport.parity.explain.original.terms import Term, formula_of
from pyport.parity.explain.rewriting.names import CATALOGUE_NAMES

UNKNOWN = "__unknown__"  # what has no spelling; it also precedes a name that the port lacks

_OPERATORS = {".*": "*", "./": "/", "^": "**", ".^": "**", "~=": "!=", "&&": "and", "||": "or"}
_OPERATORS |= {same: same for same in ("+", "-", "*", "/", "<", "<=", ">", ">=", "==", "&", "|")}
_SAME_IN_NUMPY = """
    all any ceil cos cosh cumsum diff exp eye floor hypot inf isfinite isinf isnan log log10
    log1p log2 max mean median min mod nan pi prod real sign sin sinh sort sqrt sum tan tanh
    cross dot trace
"""
_FUNCTIONS = {name: f"np.{name}" for name in _SAME_IN_NUMPY.split()}
_FUNCTIONS |= {f"a{name}": f"np.arc{name}" for name in ("sin", "cos", "tan", "tan2")}
_FUNCTIONS |= {"Inf": "np.inf", "NaN": "np.nan", "true": "True", "false": "False", "rem": "np.fmod"}
_FUNCTIONS |= {"numel": "len", "length": "len", "fix": "np.trunc", "abs": "abs"}
_FUNCTIONS |= {name: f"np.linalg.{name}" for name in ("det", "inv", "norm")}
_MOST_FORMULAS = 100
_OF_TWO = {"max": "np.maximum", "min": "np.minimum"}


@dataclass(frozen=True)
class Spelling:
    """For one function of the original. `names` gives the port's name for each that it has."""

    function: n.Function
    names: Mapping[str, str]
    on_arrays: bool = False  # conditions are to be masks

    def formulas(self, shared: Set[str]) -> Iterator[tuple[n.Node, Term]]:
        """Each assignment and condition, with its statement or clause."""
        kinds = n.Evaluate | n.Clause | n.While
        for node in islice((x for x in self.nodes if isinstance(x, kinds)), _MOST_FORMULAS):
            test = getattr(node, "test", None)
            if isinstance(node, n.Clause) and not test:
                continue
            if tree := parsed(self.expression(test) if test else self.statement(node)):
                root = tree.value if isinstance(tree, ast.Expr) else tree
                yield node, formula_of(root, CATALOGUE_NAMES, shared, is_test=bool(test))

    def expression(self, node: n.Node) -> str:
        """Every operation is put in brackets, since the languages bind differently."""
        spell = self.expression
        match node:
            case n.Number(value=value):
                return repr(value).removesuffix(".0")
            case n.String(value):
                return repr(value)
            case n.Name(name):
                known = None if name in self._variables else _FUNCTIONS.get(name)
                return self.names.get(name) or known or UNKNOWN + name
            case n.Parens(value):
                return spell(value)
            case n.Unary("-" | "+" | "~" as prefix, operand):
                return f"({'not ' if prefix == '~' else prefix}{spell(operand)})"
            case n.Postfix("'" | ".'", operand):
                return f"({spell(operand)}).T"
            case n.Binary(op, left, right) if op in _OPERATORS:
                first, sign = spell(left), _OPERATORS[op]
                sign = op[0] if self.on_arrays and op in ("&&", "||") else sign
                is_chain = sign in ("and", "or") and isinstance(left, n.Binary) and left.op == op
                return f"({first[1:-1] if is_chain else first} {sign} {spell(right)})"
            case n.Index(base, (n.Name(name),)) if name in self._lost_counters:
                return spell(base) if root_name(base) in self._variables else UNKNOWN
            case n.Index(n.Name(name) as base, args) if name in self._variables and args:
                return f"{spell(base)}[{', '.join(map(self._subscript, args))}]"
            case n.Index(n.Name("zeros" | "ones" as name), (n.Index(n.Name("size"), (like,)),)):
                return f"np.{name}(np.shape({spell(like)}))"
            case n.Index(n.Name("zeros" | "ones" as name), (height, *more)):
                sizes = [size for size in map(spell, (height, *(more or [height]))) if size != "1"]
                return f"np.{name}(({', '.join(sizes)}))"
            case n.Index(n.Name(name) as base, args):
                of_two = name in _OF_TWO and name not in self.names and len(args) > 1
                return f"{_OF_TWO[name] if of_two else spell(base)}({', '.join(map(spell, args))})"
            case n.Lambda(_, body):
                return f"(lambda: {spell(body)})"
            case n.Matrix(rows) if rows:
                lists = [f"[{', '.join(map(spell, row))}]" for row in rows]
                is_vector = len(rows) == 1 or all(len(row) == 1 for row in rows)
                items = [spell(item) for row in rows for item in row] if is_vector else lists
                return f"np.array([{', '.join(items)}])"
        return UNKNOWN

    def statement(self, node: n.Node) -> str:
        """A clause is spelled as an `if` by itself."""
        match node:
            case n.Evaluate(n.Assign((target,), value, op)) if op in ("=", "+=", "-=", "*=", "/="):
                return f"{self.expression(target)} {op} {self.expression(value)}"
            case n.Jump("return"):
                outputs = (self.names.get(output.name, UNKNOWN) for output in self.function.outputs)
                return f"return {', '.join(outputs)}"
            case n.Jump(keyword):
                return keyword
            case n.Clause(test, body):
                head = "if True" if test is None else f"if {self.expression(test)}"
                return f"{head}:\n{textwrap.indent(self._block(body), '    ')}"
            case n.If(clauses):
                spelled = "\nel".join(map(self.statement, clauses))
                return spelled.replace("\nelif True:", "\nelse:")
        return UNKNOWN

    def selection(self, node: n.Node) -> str:
        """A branch that sets one variable, as a port that has no loop would write it."""
        spell = replace(self, on_arrays=True).expression
        match node:
            case n.Clause(n.Expression() as test, (n.Evaluate(n.Assign((target,), value, "=")),)):
                return f"{spell(target)} = np.where({spell(test)}, {spell(value)}, {spell(target)})"
            case n.Evaluate(n.Assign((n.Index(target, (mask,)),), value, "=")):
                return f"{spell(target)} = np.where({spell(mask)}, {spell(value)}, {spell(target)})"
        return UNKNOWN

    @cached_property
    def nodes(self) -> list[n.Node]:
        return list(own_nodes(self.function))

    @cached_property
    def _variables(self) -> set[str]:
        return variables(self.function)

    @cached_property
    def _lost_counters(self) -> set[str]:
        """Those of loops that the port does not have, so that its `x` stands for `x(k)`."""
        loops = (node for node in self.nodes if isinstance(node, n.For))
        return {name for loop in loops for name in assigned_by(loop)} - self.names.keys()

    def _block(self, body: n.Block) -> str:
        """A port that has no name for the only output returns it where the original sets it."""
        outputs = [n.Name(o.name) for o in self.function.outputs]
        lines: list[str] = []
        for node in body:
            match node:
                case n.Evaluate(n.Assign((n.Name(name) as target,), value, "=")) if (
                    outputs == [target] and name not in self.names
                ):
                    return "\n".join([*lines, f"return {self.expression(value)}"])
            lines.append(self.statement(node))
        return "\n".join(lines) or "pass"

    def _subscript(self, node: n.Node) -> str:
        """A variable is left as it is, since the port's will count from 0."""
        match node:
            case n.Colon():
                return ":"
            case n.Number(value=float(place)) if place.is_integer():
                return str(int(place) - 1)
            case n.End():
                return "-1"
            case n.Range(first, None, last):
                stop = "" if last == n.End() else self.expression(last)
                return f"{self._subscript(first)}:{stop}" if first != n.Colon() else UNKNOWN
        return self.expression(node)


def parsed(text: str) -> ast.stmt | None:
    try:
        return ast.parse(text).body[0]
    except (SyntaxError, RecursionError, MemoryError):  # such as too many brackets
        return None


def switch_as_if(node: n.Node) -> n.Node:
    if not isinstance(node, n.Switch):
        return node
    clauses = (
        replace(c, test=c.test and n.Binary("==", node.subject, c.test)) for c in node.clauses
    )
    return n.If(tuple(clauses), start=node.start)
