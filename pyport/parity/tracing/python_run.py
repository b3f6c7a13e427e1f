"""Run the port under a trace function, to record its variables or to overwrite one of them."""

import functools
import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from pyport.parity.tracing.history import Frame, History, Write
from pyport.parity.tracing.python_code import is_users, own_code
from pyport.parity.tracing.python_source import PythonFunction, describe

# Lines of Python in one run: an overwritten variable can make a loop endless.
MAX_LINES = 50_000

Repair = Callable[[Write], Any]  # the value to put in place of a write, or None
OutputNames = Callable[[str, bool], tuple[str, ...]]  # of a function; is it the outermost?


class _OutOfLines(BaseException):
    """Not an Exception, so that the port cannot swallow it."""


class PythonTrace:
    """Traces the user's own functions, and leaves libraries alone."""

    def __init__(self, port: Callable[..., Any], output_names: OutputNames) -> None:
        self._port, self._output_names = port, output_names
        code = own_code(port)
        self._own_file = code.co_filename if code else ""
        self._functions: dict[tuple[str, CodeType], PythonFunction | None] = {}
        self._lines_left = MAX_LINES
        self._stack: list[tuple[Frame, PythonFunction]] = []
        self._only: str | None = None
        self._repair: Repair | None = None
        self.history = History()

    def port(self, only: str | None = None, repair: Repair | None = None) -> Callable[..., Any]:
        """The port, such that a call fills a new `history`, with one variable `only` or all."""

        @functools.wraps(self._port)
        def traced(*args: Any, **options: Any) -> Any:
            self.history, self._stack = History(), []
            self._only, self._repair, self._lines_left = only, repair, MAX_LINES
            before = sys.gettrace()
            sys.settrace(self._on_call)
            try:
                return self._port(*args, **options)
            except _OutOfLines:
                raise TimeoutError from None
            finally:
                sys.settrace(before)

        return traced

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        function = self._describe(frame.f_code)
        if function is None or self.history.is_full:
            return None
        name = function.header.function
        if name not in self.history.statements:
            self.history.statements[name] = list(dict.fromkeys(function.at_line.values()))
        caller = self._stack[-1][0] if self._stack else None
        own = Frame(self.history, caller, Path(frame.f_code.co_filename), function.header)
        self._stack.append((own, function))
        self._finish(frame)
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        self._lines_left -= 1
        if self._lines_left < 0:
            raise _OutOfLines
        if self.history.is_full:
            return self._on_event
        own, function = self._stack[-1]
        if event == "line":
            statement = function.at_line.get(frame.f_lineno)
            if statement is not None and statement is not own.statement:
                self._finish(frame)
                own.begin(statement)
        elif event == "return":
            self._finish(frame)
            self._stack.pop()
            self._note_results(own, function, argument)
        return self._on_event

    def _finish(self, frame: FrameType) -> None:
        own, function = self._stack[-1]
        variables = frame.f_locals
        names = [n for n in variables if n not in function.counters and self._only in (None, n)]
        for write in own.finish({name: variables[name] for name in names}):
            if self._repair and (value := self._repair(write)) is not None:
                variables[write.name] = value
                own.accept(write.name, value)

    def _note_results(self, own: Frame, function: PythonFunction, result: Any) -> None:
        parts = function.results.get(own.statement.line)
        names = self._output_names(own.function, own.caller is None)
        if parts and result is not None:
            values = result if isinstance(result, tuple) and len(names) > 1 else (result,)
            parts = parts if len(parts) == len(values) else [own.statement] * len(values)
            for name, value, part in zip(names, values, parts, strict=False):
                own.returned(name, value, part)

    def _describe(self, code: CodeType) -> PythonFunction | None:
        file = code.co_filename
        if (file, code) not in self._functions:
            is_plain = not code.co_flags & (inspect.CO_GENERATOR | inspect.CO_COROUTINE)
            is_traced = is_plain and is_users(self._own_file, file)
            self._functions[file, code] = describe(code) if is_traced else None
        return self._functions[file, code]
