"""The source that a port runs, and the port as it would be after an edit."""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from pyport.parity.explain.rewriting.file import Draft, Piece, SourceFile
from pyport.parity.explain.rewriting.sites import Sites
from pyport.parity.explain.running.compiling import STEP, Key, Meter, compiled, functions_in
from pyport.parity.explain.running.constants import Constants
from pyport.parity.explain.running.copying import Copier, nested_code
from pyport.parity.tracing.python_code import is_users, own_code

Port = Callable[..., Any]
Line = tuple[CodeType, int]


class Module:
    """The part of one file that a port can reach."""

    def __init__(self, file: SourceFile, functions: list[FunctionType]) -> None:
        self.file = file
        self.globals = functions[0].__globals__
        self.live: dict[Piece, dict[int, Key]] = defaultdict(dict)
        for function in functions:
            code = function.__code__
            piece = next(p for p in reversed(file.pieces) if p.line <= code.co_firstlineno)
            self.live[piece][id(code)] = _key_of(code, piece)
        used = {n for f in functions for code in nested_code(f.__code__) for n in code.co_names}
        self.constants = Constants(file, self.globals, used)
        self._sites = functools.lru_cache(maxsize=64)(self._find_sites)

    def sites(self, draft: Draft, focus: Set[Line] | None = None) -> Iterator[tuple[Piece, Sites]]:
        for piece in (*self.live, *self.constants.editable):
            yield piece, self._sites(piece, draft.text_of(piece), focus)

    def _find_sites(self, piece: Piece, text: str, focus: Set[Line] | None) -> Sites:
        if piece not in self.live:
            return Sites(text, self.file.names)
        keys, functions = self.live[piece].values(), functions_in(text)
        lines = {code.co_firstlineno for key, code in functions.items() if key in keys}
        own = None if focus is None else {n for code, n in focus if code in functions.values()}
        return Sites(text, self.file.names, lines, own)


@dataclass(frozen=True)
class EditedPort:
    """A runnable copy of the port."""

    port: Port
    meter: Meter


class PortSource:
    """A port and its helpers. `modules` is empty when their source cannot be found."""

    def __init__(self, port: Port) -> None:
        self.port = port
        self.own_code = own_code(port)
        copier = Copier(self._is_users)
        copier.copy(port)
        self.code = [function.__code__ for function in copier.functions]
        by_module: dict[tuple[str, int], list[FunctionType]] = defaultdict(list)
        for function in copier.functions:
            by_module[function.__code__.co_filename, id(function.__globals__)].append(function)
        self.modules: list[Module] = []
        for (name, _), functions in by_module.items():
            try:
                self.modules.append(Module(SourceFile(Path(name).absolute()), functions))
            except (OSError, SyntaxError, ValueError, LookupError, RecursionError):
                continue

    def build(self, module: Module, draft: Draft, max_steps: int) -> EditedPort:
        """Return the port as `draft` makes it. Raises whatever compiling the draft raises."""
        recoded = {
            live: functions_in(draft.text_of(piece))[key]
            for piece, keys in module.live.items()
            for live, key in keys.items()
        }
        copier, meter = Copier(self._is_users, recoded), Meter(max_steps)
        port = copier.copy(self.port)
        stale = module.constants.stale(draft)
        copier.fetch(module.globals, module.constants.names_in(stale))
        namespace = copier.namespace(module.globals)
        namespace[STEP] = meter.step
        imports, functions = draft.file.additions(draft.needs)
        for text in (*imports, *functions):
            added = {STEP: meter.step}
            exec(compiled(text), added)
            # In the file these come first, where a later use of the same name would undo them.
            for name in added.keys() & namespace.keys() - {STEP, "__builtins__"}:
                if namespace[name] is not added[name]:
                    raise NameError(f"{name} means something else in this file")
            exec(compiled(text), namespace)
        for piece in stale:
            exec(compiled(draft.text_of(piece)), namespace)

        @functools.wraps(port)
        def metered(*args: Any, **kwargs: Any) -> Any:
            meter.restart()
            return port(*args, **kwargs)

        return EditedPort(metered, meter)

    def _is_users(self, name: str) -> bool:
        own = self.own_code.co_filename if self.own_code else ""
        return (name == own or name.endswith(".py")) and is_users(own, name)


def _key_of(live: CodeType, piece: Piece) -> Key:
    """Find a loaded function in its file. Raises LookupError if the file has moved on."""
    alike = {
        key: code
        for key, code in functions_in(piece.text).items()
        if key[0] == live.co_qualname
        and code.co_firstlineno + piece.line - 1 == live.co_firstlineno
    }
    if len(alike) > 1:  # lambdas on one line
        alike = {key: code for key, code in alike.items() if _columns(code) == _columns(live)}
    return [*alike][0]  # noqa: RUF015


def _columns(code: CodeType) -> set[tuple[int | None, int | None]]:
    return {position[2:] for position in code.co_positions()}
