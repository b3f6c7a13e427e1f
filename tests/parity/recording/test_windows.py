"""What is recorded here replays on Windows, imitated by a Python that lacks what Windows lacks."""

import os
import subprocess
import sys
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from pyport.parity import Pair, record
from pyport.parity.recording import fingerprint

# As sitecustomize.py, this reaches worker processes too.
WINDOWS = """
import os, select, signal, sys, warnings

sys.modules |= dict.fromkeys(["fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"])
for module, names in {
    os: "O_NONBLOCK fork getpgid killpg mkfifo readv register_at_fork sched_getaffinity setsid",
    select: "POLLIN POLLOUT epoll kqueue poll",
    signal: "ITIMER_REAL SIGALRM SIGHUP SIGKILL SIGPIPE alarm pthread_kill setitimer",
}.items():
    for name in names.split():
        vars(module).pop(name, None)

# There the default encoding is not UTF-8, so no file may be read or written with it.
def show(message, category, filename, *rest, show=warnings.showwarning):
    if category is not EncodingWarning:
        show(message, category, filename, *rest)
    elif filename.startswith(PACKAGE):
        os._exit(99)

warnings.showwarning = show
"""
CHECK = ["check", "half.m", "--arg", "x=float"]
PATCH = "+    return x / 2"


@pytest.fixture
def windows(tmp_path, write):
    """Run Python with these words, in a folder that holds a reference and ports of it."""
    package = str(Path(fingerprint.__file__).parents[2])
    write("site/sitecustomize.py", f"PACKAGE = {package!r}\n{WINDOWS}")
    write("half.m", "function r = half(x)\n  r = x / 2;  % ÷ 2\nend\n")
    write("port.py", "def half(x):\n    return x / 2\n")
    write("bad.py", "def half(x):\n    return x // 2  # ÷ 2 → r\n")
    environment = os.environ | {
        "PYTHONPATH": str(tmp_path / "site"),
        "PYTHONIOENCODING": "cp1252",
        "PYTHONWARNDEFAULTENCODING": "1",
    }

    def run(*words):
        command = [sys.executable, *words]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
        return done.returncode, (done.stdout + done.stderr).decode("cp1252")

    return run


@pytest.fixture
def recorded(windows, tmp_path):
    """Record, then give the files the line ends that Git gives them on Windows."""
    record(Pair(tmp_path / "half.m", abs, {"x": "float"}), tmp_path / "rec", cases=50)
    for file in [*tmp_path.glob("*.m"), *tmp_path.glob("*.py")]:
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))


def test_the_library_replays_and_stops_a_port_that_hangs(windows, recorded):
    script = """if True:
        from pyport.parity import OctaveFunction, Pair, replay
        from port import half

        def spin(x):
            while True:
                x += 1

        for port in half, spin:
            report = replay(Pair(OctaveFunction("half.m", 0.5), port, {"x": "float"}), "rec")
            print(report.verdict, report.failure and report.failure.difference.actual)
    """
    assert windows("-c", script) == (0, "agree None\ndiffer did not return within 0.5 s\n")


def test_the_command_explains_a_failing_replay(windows, recorded, tmp_path):
    status, said = windows("-m", "pyport", *CHECK, "bad.py", "--replay=rec", "--html=page.html")
    assert status == 1 and PATCH in said
    assert "÷ 2 → r" in (tmp_path / "page.html").read_text("utf-8")


def test_pytest_explains_a_failing_replay(windows, recorded, write):
    test = """
        import bad, port, pytest
        from pyport.parity import Pair, assert_parity

        @pytest.mark.parametrize("module", [port, bad])
        def test_half(module):
            assert_parity(Pair("half.m", module.half, {"x": "float"}))
    """
    write("test_half.py", test)
    status, said = windows("-m", "pytest", "--parity-replay=rec", "--parity-html=page.html")
    assert status == 1 and "1 failed, 1 passed" in said and PATCH in said


def test_the_course_replays(windows, pyport):
    for name in (names := ["ex1/warmUpExercise", "ex6/processEmail"]):
        assert pyport("course", name, "--record=rec", "--cases=5").exit_code == 0
    status, said = windows("-m", "pyport", "course", *names, "--replay=rec")
    assert status == 0 and "2 agree" in said, said


@pytest.mark.parametrize(
    "words",
    [[*CHECK, "port.py"], ["course"], ["new", "half.m", "--out=new"], ["learn", "std-ddof"]],
    ids=lambda words: words[0],
)
def test_what_needs_octave_says_to_use_wsl(windows, words):
    status, said = windows("-m", "pyport", *words)
    assert status == 2 and "Use WSL" in said and "Traceback" not in said


def test_paths_that_a_spec_reads_have_the_same_digest(monkeypatch):
    def digest(flavour):
        monkeypatch.setattr(fingerprint, "PurePath", flavour)
        folder, separator = flavour("data"), "/"
        pair = Pair("half.m", abs, {"x": "float"}, assume=lambda x: folder and separator)
        return fingerprint.spec_digest(pair, examples_only=False)

    assert digest(PureWindowsPath) == digest(PurePosixPath)


def test_recordings_may_lie_on_another_drive(recorded, replayed, tmp_path, monkeypatch):
    def relpath(path, start):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    monkeypatch.setattr(os.path, "relpath", relpath)
    assert replayed(Pair(tmp_path / "half.m", lambda x: x / 2, {"x": "float"})).verdict == "agree"
