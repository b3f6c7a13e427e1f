"""One Octave process: its folder, its start, the pipes to it, and its end."""

import io
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pyport.parity.errors import OctaveError, OctaveLost, OctaveTimeout
from pyport.parity.octave import driver_files
from pyport.parity.octave.pipes import make_pipe, wait_until_ready
from pyport.parity.octave.sandboxes import sandbox_of
from pyport.parity.octave.scratch import Scratch

_INSTALL = (
    "Install it with `sudo apt install octave` (Debian, Ubuntu, WSL), "
    "`brew install octave` (macOS) or `conda install -c conda-forge octave`, "
    "or set OCTAVE_EXECUTABLE to its path."
)
_USE_WSL = (
    "This needs Octave, which octave-parity cannot drive on native Windows. Use WSL: run "
    "`wsl --install`, then `sudo apt install octave` inside it. Replay works without it."
)
# The last is Flatpak's launcher, looked for only so that it can be refused by name.
_PROGRAMS = ("octave-cli", "octave", "org.octave.Octave")
# Settings by which the user's own set-up would change results. OCTAVE_HOME only locates Octave.
_DROPPED = ("OCT2PY_", "OCTAVE", "DISPLAY", "WAYLAND_DISPLAY")
_KEPT = ("OCTAVE_HOME", "OCTAVE_EXEC_HOME")


def find_octave() -> list[str]:
    """Return the command that starts Octave."""
    if not hasattr(os, "mkfifo"):
        raise OctaveError(_USE_WSL)
    given = os.environ.get("OCTAVE_EXECUTABLE")
    refusals = []
    for command in _candidates(given):
        if not (sandbox := sandbox_of(command)):
            return command
        refusals.append(
            f"{shlex.join(command)} starts a {sandbox}, whose sandbox hides the temporary folder "
            "that Octave must share with Python. Another Octave is needed."
        )
    problem = refusals[0] if refusals else "GNU Octave was not found."
    raise OctaveError(f"{problem} {_INSTALL}" + (f" It is now {given!r}." if given else ""))


def _candidates(given: str | None) -> Iterator[list[str]]:
    """The command that was given, or else every Octave on the PATH."""
    options: list[str] = []
    if given:
        program, *options = [given] if Path(given).is_file() else _words(given)
        found = [shutil.which(program)]
    else:
        folders = os.get_exec_path()
        found = [shutil.which(name, path=folder) for name in _PROGRAMS for folder in folders]
    return ([str(Path(file).absolute()), *options] for file in found if file)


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
            self._requests = make_pipe(self.folder / "in")
            self._replies = make_pipe(self.folder / "out")
        except BaseException:
            self._host.communicate()
            raise
        self.scratch = Scratch(self.folder / "scratch")
        self._deadline = self._seconds = 0.0
        self._owner = os.getpid()

    def has_ended(self) -> bool:
        """A forked child cannot wait for the host, and `poll` would take that for its end."""
        return os.getpid() == self._owner and self._host.poll() is not None

    def allow(self, seconds: float) -> None:
        self._seconds, self._deadline = seconds, time.monotonic() + seconds

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._wait(reading=[self._replies], writing=[])
        return os.readv(self._replies, [buffer])

    def send(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            try:
                rest = rest[os.write(self._requests, rest) :]
            except BlockingIOError:
                self._wait(reading=[], writing=[self._requests])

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

    def _wait(self, reading: list[int], writing: list[int]) -> None:
        """Return when the pipe is ready, unless the deadline or the host's end comes first."""
        assert self._host.stdout
        host = self._host.stdout.fileno()
        said = b""
        while (ready := wait_until_ready([*reading, host], writing, self._deadline)) == [host]:
            if not (more := os.read(host, 4096)):
                raise OctaveLost("the Octave process ended", _last_line(said))
            said += more
        if not ready:
            raise OctaveTimeout(f"Octave gave no answer within {self._seconds:g} s")


def _last_line(said: bytes) -> str:
    return said.decode(errors="replace").strip().rpartition("\n")[2]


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
