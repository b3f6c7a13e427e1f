"""The places in a piece of source where an edit may be tried."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator

from pyport.parity.explain.rewriting.names import Names, variables
from pyport.parity.explain.rewriting.text import Function, Parsed, is_docstring
from pyport.parity.tracing.python_code import first_line, root_name

# A statement that uses one of these may act outside the process, so it is never edited.
_EFFECTS = frozenset(
    """
    write writelines write_text write_bytes save savez savez_compressed savetxt savemat savefig
    tofile to_csv dump unlink rmdir rmtree rename system shutil subprocess
    """.split()  # noqa: SIM905
)


def acts_outside(tree: ast.AST) -> bool:
    words = {getattr(n, "id", None) or getattr(n, "attr", None) for n in ast.walk(tree)}
    return bool(words & _EFFECTS) or {"os", "remove"} <= words


class Sites:
    """The nodes inside the functions that start on `lines`, or everywhere if that is None.

    With a `focus`, only the statements that start on those lines count.
    """

    def __init__(
        self,
        text: str,
        names: Names,
        lines: Collection[int] | None = None,
        focus: Collection[int] | None = None,
    ) -> None:
        self.source = Parsed(text)
        self.names = names
        self.nodes: list[ast.AST] = []
        self.functions: list[Function] = []
        self._scopes: dict[ast.AST, Function | None] = {}
        self._lines, self._focus = lines, focus
        self._visit(self.source.tree, None, lines is None, 0)
        self.by_kind: dict[object, list[ast.AST]] = defaultdict(list)
        for node in self.nodes:
            self.by_kind[type(node)].append(node)
            if call := names.call(node):
                self.by_kind[call.name].append(node)
        self.values = list(filter(self._is_value, self.nodes))

    @property
    def assigned(self) -> list[str]:
        """A variable's name for each time that it is assigned, in whole or in part."""
        targets = (n for n in self.nodes if isinstance(getattr(n, "ctx", None), ast.Store))
        return list(filter(None, map(root_name, targets)))

    def variables_at(self, node: ast.AST) -> list[str]:
        scope = self._scopes[node]
        return variables(scope) if scope else []

    def indices(self) -> Iterator[ast.AST]:
        for node in self.by_kind[ast.Subscript]:
            assert isinstance(node, ast.Subscript)
            if getattr(node.value, "attr", None) not in ("shape", "r_", "c_"):
                yield from self._items(node.slice)

    def results(self) -> Iterator[ast.AST]:
        for node in self.by_kind[ast.Return]:
            assert isinstance(node, ast.Return)
            yield from self._items(node.value) if node.value else ()
        for function in self.functions:
            if isinstance(function, ast.Lambda):
                yield from self._items(function.body)

    def _items(self, node: ast.expr) -> list[ast.expr]:
        """Return the parts of a tuple, or else the node, but none that is closed to edits."""
        items = node.elts if isinstance(node, ast.Tuple) else [node]
        return [item for item in items if item in self._scopes]

    def _visit(self, node: ast.AST, scope: Function | None, wanted: bool, line: int) -> None:
        line = node.lineno if isinstance(node, ast.stmt) else line
        is_in_focus = self._focus is None or line in self._focus
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, Function):
            scope, wanted = node, wanted or first_line(node) in (self._lines or ())
            children = [node.body] if isinstance(node, ast.Lambda) else [*node.body]
            self.functions += [node] if wanted else []
        elif isinstance(node, ast.AnnAssign):
            children.remove(node.annotation)
        elif _is_beside_the_point(node):
            return
        elif wanted and is_in_focus and isinstance(node, ast.expr | ast.stmt):
            self.nodes.append(node)
            self._scopes[node] = scope
        for child in children:
            self._visit(child, scope, wanted, line)

    def _is_value(self, node: ast.AST) -> bool:
        """Say whether a node computes data, as opposed to naming a function or a target."""
        parent = self.source.parents[node]
        return (
            isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.BinOp | ast.Attribute)
            and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            and getattr(parent, "func", None) is not node
            and getattr(parent, "attr", None) not in ("dtype", "ndim")
            and self.names.resolve(node) is None
        )


def _is_beside_the_point(node: ast.AST) -> bool:
    match node:
        case ast.Raise() | ast.Assert() | ast.withitem():
            return True
        case ast.Call(func=ast.Name(id="print" | "open" | "isinstance")):
            return True
        case ast.Expr() | ast.Assign() | ast.Return():
            return is_docstring(node) or acts_outside(node)
    return False
