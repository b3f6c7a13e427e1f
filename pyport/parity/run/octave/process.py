"""One Octave process: its folder, its start, the pipes to it, and its end."""

import contextlib
import fcntl
import io
import os
import select
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from pyport.parity.errors import OctaveError, OctaveLost, OctaveTimeout
from pyport.parity.run.octave import driver_files
from pyport.parity.run.octave.scratch import Scratch

_INSTALL = (
    "GNU Octave was not found. Install it with `sudo apt install octave` (Debian, Ubuntu, WSL), "
    "`brew install octave` (macOS) or `conda install -c conda-forge octave`, "
    "or set OCTAVE_EXECUTABLE to its path."
)
# Settings by which the user's own set-up would change results. OCTAVE_HOME only locates Octave.
_DROPPED = ("OCT2PY_", "OCTAVE", "DISPLAY", "WAYLAND_DISPLAY")
_KEPT = ("OCTAVE_HOME", "OCTAVE_EXEC_HOME")


def find_octave() -> list[str]:
    """Return the command that starts Octave."""
    given = os.environ.get("OCTAVE_EXECUTABLE")
    if not given:
        commands = [["octave-cli"], ["octave"]]
    else:
        commands = [[given] if Path(given).is_file() else _words(given)]
    for program, *options in commands:
        if found := shutil.which(program):
            return [str(Path(found).absolute()), *options]
    raise OctaveError(f"{_INSTALL} It is now {given!r}." if given else _INSTALL)


def _words(command: str) -> list[str]:
    try:
        return shlex.split(command) or [command]
    except ValueError:  # an unmatched quote
        return [command]


class OctaveProcess(io.RawIOBase):
    """A byte stream to the loop resident in Octave, on which nothing blocks past the deadline."""

    def __init__(self) -> None:
        command = find_octave()
        self.folder = Path(tempfile.mkdtemp(prefix="pyport-")).resolve()
        # The host removes the folder, so it starts first: no moment is left in which a killed
        # parent leaks one. It needs the files written below only after oct2py has loaded.
        self._host = subprocess.Popen(
            [sys.executable, "-uP", Path(__file__).with_name("host.py"), self.folder],
            cwd=self.folder,
            env=_environment(command, self.folder),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        try:
            driver_files.install(self.folder)
            self._requests, self._replies = (_pipe(self.folder / name) for name in ("in", "out"))
        except BaseException:
            self._host.communicate()
            raise
        self.scratch = Scratch(self.folder / "scratch")
        self._deadline = self._seconds = 0.0

    def has_ended(self) -> bool:
        return self._host.poll() is not None

    def allow(self, seconds: float) -> None:
        self._seconds, self._deadline = seconds, time.monotonic() + seconds

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._wait(self._replies, select.POLLIN)
        return os.readv(self._replies, [buffer])

    def send(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            try:
                rest = rest[os.write(self._requests, rest) :]
            except BlockingIOError:
                self._wait(self._requests, select.POLLOUT)

    def stop(self) -> None:
        """Have the host kill Octave by its process id, and wait until both are gone."""
        self.abandon()
        self._host.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def abandon(self) -> None:
        """Close our ends of the pipes. A forked child does only this: Octave is its parent's."""
        for stream in (self._host.stdin, self._host.stdout):
            assert stream
            stream.close()
        os.close(self._requests)
        os.close(self._replies)

    def _wait(self, pipe: int, event: int) -> None:
        assert self._host.stdout
        host = self._host.stdout.fileno()
        said = b""
        poller = select.poll()
        poller.register(pipe, event)
        poller.register(host, select.POLLIN)
        while True:
            left = min(max(self._deadline - time.monotonic(), 0), 1e6)
            ready = dict(poller.poll(1000 * left))
            if pipe in ready:
                return
            if not ready:
                raise OctaveTimeout(f"Octave gave no answer within {self._seconds:g} s")
            if not (more := os.read(host, 4096)):
                raise OctaveLost("the Octave process ended", _last_line(said))
            said += more


def _last_line(said: bytes) -> str:
    return said.decode(errors="replace").strip().rpartition("\n")[2]


def _pipe(path: Path) -> int:
    """Held open both ways, a named pipe outlasts Octave closing and reopening its end."""
    os.mkfifo(path, 0o600)
    pipe = os.open(path, os.O_RDWR | os.O_NONBLOCK)
    if sys.platform == "linux":
        with contextlib.suppress(PermissionError):  # past the user's quota: slower, still right
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 20)
    return pipe


def _environment(command: list[str], folder: Path) -> dict[str, str]:
    environment = {
        name: value
        for name, value in os.environ.items()
        if name in _KEPT or not name.startswith(_DROPPED)
    }
    prefix = Path(command[0]).resolve().parent.parent
    if (prefix / "conda-meta").is_dir():  # conda's Octave finds its library only when told
        environment["OCTAVE_HOME"] = str(prefix)
    # Huge pages save a quarter of the time that a large array takes to cross.
    environment.setdefault("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1")
    return environment | {
        "OCTAVE_EXECUTABLE": shlex.join([*command, "--norc", "--no-history"]),
        "OCT2PY_LOAD_OCTAVERC": "false",
        "OCT2PY_TEMP_DIR": str(folder),
        "TMPDIR": str(folder),
    }
