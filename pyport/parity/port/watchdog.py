"""Interrupt a port that does not return, without taking it out of the caller's thread."""

import ctypes
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

_DEBUGGERS = ("bdb", "pdb", "_pydevd", "pydevd", "debugpy")


class PortTimeout(BaseException):
    """The port ran past its deadline. Not an Exception, so that the port cannot swallow it."""


@contextmanager
def watching(progress: Callable[[], int], seconds: float) -> Iterator[None]:
    """Raise PortTimeout in this thread when `progress()` stands still for `seconds`."""
    # A signal that came sooner than its handler returns would overflow the stack.
    thread, tick = threading.get_ident(), min(max(seconds / 4, 0.01), 1.0)
    last, since = progress(), time.monotonic()

    def stuck(frame: FrameType | None) -> bool:
        nonlocal last, since
        if progress() != last or _in_debugger(frame):
            last, since = progress(), time.monotonic()
        return time.monotonic() - since >= seconds

    # A signal also ends a sleep or a wait, but only the main thread can receive one, and Windows
    # has no timer to send it.
    on_main = threading.current_thread() is threading.main_thread()
    can_signal = on_main and hasattr(signal, "setitimer")
    with _by_signal(stuck, tick) if can_signal else _by_thread(stuck, tick, thread):
        yield


@contextmanager
def _by_signal(stuck: Callable[[FrameType | None], bool], tick: float) -> Iterator[None]:
    def on_tick(number: int, frame: FrameType | None) -> None:
        if stuck(frame):
            raise PortTimeout

    start = time.monotonic()
    handler = signal.signal(signal.SIGALRM, on_tick)
    delay, interval = signal.setitimer(signal.ITIMER_REAL, tick, tick)
    try:
        yield
    finally:  # hand back any timer of the caller's, such as pytest-timeout's
        left = max(delay - (time.monotonic() - start), 1e-3) if delay else 0
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, signal.SIG_DFL if handler is None else handler)
        signal.setitimer(signal.ITIMER_REAL, left, interval)


@contextmanager
def _by_thread(
    stuck: Callable[[FrameType | None], bool], tick: float, ident: int
) -> Iterator[None]:
    done = threading.Event()

    def watch() -> None:
        while not done.wait(tick):
            if stuck(sys._current_frames().get(ident)):
                raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in(ctypes.c_ulong(ident), ctypes.py_object(PortTimeout))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _in_debugger(frame: FrameType | None) -> bool:
    """Is someone paused at a breakpoint? Only frames inside the port's call count."""
    for outer, _ in traceback.walk_stack(frame) if frame else ():
        module = str(outer.f_globals.get("__name__"))
        if module == "pyport.parity.port.run":
            break
        if module.startswith(_DEBUGGERS):
            return True
    return False
