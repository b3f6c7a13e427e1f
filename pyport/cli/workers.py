"""Spread work over every core, in processes that never outlive this one."""

import math
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any, Self, TypeVar

from pyport.parity.errors import ParityError
from pyport.progress import Count

Item = TypeVar("Item")
Result = TypeVar("Result")

_SECONDS_TO_LEAVE = 5.0


class Workers:
    """Each worker keeps its Octave from one item to the next. One that is lost is replaced."""

    def __init__(self, seconds: float = math.inf) -> None:
        """An item that takes longer than `seconds` is taken to hang."""
        self._seconds = seconds
        self._idle: list[_Worker] = []
        self._busy: dict[_Worker, int] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._idle:
            worker.pipe.close()
        for worker in [*self._busy, *self._idle]:
            worker.end(0 if self._busy else _SECONDS_TO_LEAVE)

    def start(self, count: int) -> None:
        """Have this many get ready, if there are the cores, while an earlier step needs fewer."""
        self._idle += [_Worker() for _ in range(min(count, _cores()) - len(self._idle))]

    def map(
        self,
        function: Callable[[Item], Result],
        items: Sequence[Item],
        lost: Callable[[Item, str], Result],
        progress: Count,
    ) -> list[Result]:
        """`lost` gives the result of an item that ended its worker or hung, and is told which."""
        results: dict[int, Result] = {}
        while len(results) < len(items):
            progress(len(results), len(items))
            first = len(results) + len(self._busy)
            for index in range(first, min(len(results) + _cores(), len(items))):
                worker = self._idle.pop() if self._idle else _Worker()
                self._busy[worker] = index
                worker.give(function, items[index])
            ready = wait([worker.pipe for worker in self._busy], timeout=1)
            for worker, index in list(self._busy.items()):
                if worker.pipe in ready or time.monotonic() - worker.started > self._seconds:
                    try:
                        results[index] = worker.result()
                        self._idle.append(worker)
                    except _Lost as how:
                        results[index] = lost(items[index], str(how))
                    del self._busy[worker]
        return [results[index] for index in range(len(items))]


class _Lost(Exception):
    pass


class _Worker:
    def __init__(self) -> None:
        # Idle BLAS threads spin on the cores that the other workers need.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=[far_end])
        # Ctrl-C is for the parent to handle. A new process inherits that it is to be ignored.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
        far_end.close()
        self.started = 0.0

    def give(self, function: Callable[[Any], Any], item: Any) -> None:
        self.started = time.monotonic()
        with suppress(ConnectionError):  # asking for the result will tell
            self.pipe.send((function, item))

    def result(self) -> Any:
        if not self.pipe.poll():
            self.end(0)
            seconds = time.monotonic() - self.started
            raise _Lost(f"the port could not be interrupted, and was ended after {seconds:.0f} s")
        try:
            result, error = self.pipe.recv()
        except (EOFError, ConnectionError):
            status = self.end(_SECONDS_TO_LEAVE)
            how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            raise _Lost(f"the port ended its Python process ({how})") from None
        if error is not None:
            raise ParityError(error)
        return result

    def end(self, patience: float) -> int:
        self.pipe.close()
        self._process.join(patience)
        if self._process.is_alive():
            self._process.kill()
            self._process.join()
        return self._process.exitcode or 0


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _serve(pipe: Connection) -> None:
    os.dup2(2, 1)  # standard output is for the result alone
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            function, item = pipe.recv()
            try:
                pipe.send((function(item), None))
            except (ParityError, OSError, MemoryError) as error:
                pipe.send((None, str(error) or type(error).__name__))
            except Exception:
                pipe.send((None, traceback.format_exc()))


def _follow_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
