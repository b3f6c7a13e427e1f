"""Do risky work in a forked copy of this process, where a crash or a stall costs only that work."""

import faulthandler
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any, NoReturn, TypeVar

from pyport.parity.octave.session import Session, lend_to_child

Result = TypeVar("Result")


class Lost(Exception):
    """The child crashed, or had to be killed."""


def isolated(work: Iterator[Result], seconds: float) -> Iterator[Result]:
    """What `work` yields within `seconds`, of those results that can be pickled."""
    if sys.platform == "win32" or not hasattr(os, "fork"):
        yield from work
        return
    deadline = time.monotonic() + seconds
    parent_end, child_end = Pipe()
    with lend_to_child() as session, parent_end:
        # Python warns of other threads. If one holds a lock that the child needs, it only stalls.
        with child_end, warnings.catch_warnings(action="ignore"):
            if (child := os.fork()) == 0:
                parent_end.close()
                _serve(work, seconds, session, child_end)
        keeps_octave = False
        try:
            while parent_end.poll(max(deadline - time.monotonic(), 0)):
                is_last, result = parent_end.recv()
                if is_last:
                    keeps_octave = result
                    return
                yield result
            raise Lost("ran out of time")
        except (EOFError, ConnectionError):
            raise Lost("crashed") from None
        finally:
            os.kill(child, signal.SIGKILL)  # not yet waited for, so the id is still our child's
            os.waitpid(child, 0)
            if not keeps_octave:
                session.stop()


def _serve(work: Iterator[Any], seconds: float, session: Session, parent: Connection) -> NoReturn:
    try:
        _end_quietly(seconds, parent)
        process = session.process
        for result in work:
            with suppress(Exception):
                parent.send((False, result))
        parent.send((True, session.process is process))
    finally:
        os._exit(0)  # none of the parent's exit handlers or buffers are ours


def _end_quietly(seconds: float, parent: Connection) -> None:
    """Leave no core file, and never outlive the parent for long, even inside a call into C."""
    import resource

    faulthandler.disable()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OverflowError):  # a lower limit is in force, or there is to be none
        most = int(seconds * (os.cpu_count() or 1)) + 1
        resource.setrlimit(resource.RLIMIT_CPU, (most, most))

    def follow() -> None:
        parent.poll(None)  # it sends nothing, so this is its end
        os._exit(0)

    threading.Thread(target=follow, daemon=True).start()
