"""Lay out the .m files that run beside a reference: the driver and the stand-ins."""

import functools
import re
from pathlib import Path

from pyport.parity.octave import plotting
from pyport.parity.octave.validators import VALIDATORS

DRIVER = Path(__file__).with_name("driver")

_ATTENDED = """
    exit ginput input kbhit keyboard menu quit scanf uigetfile waitforbuttonpress yes_or_no
"""
# What each does with its paths, as pyport_files.m takes it.
_WRITING = {
    "c": "__mkdir__ __magick_write__ audiowrite mkfifo mkstemp",
    "w": "rmdir unlink",
    "cw": "rename",
    "cc": "bzip2 gzip link movefile",
    "rc": "copyfile symlink",
    "r": "audioinfo audioread",
    "": "fopen",
    "program": "exec popen popen2 system",
}
_READING = """
    __magick_ping__ __magick_read__ __wglob__ cd chdir dlmread glob lstat readdir stat
"""
_WITH_PATHS = "varargout = pyport_files('$name', '{}', nargout, varargin);"
# These work on their caller's variables, so they are run there.
_IN_CALLER = (
    "varargout = cell(1, nargout); "
    "[varargout{{:}}] = evalin('caller', [pyport_files('$name', '{}', [], varargin) ';']);"
)

# folder -> body of the stand-in -> the functions that it replaces
_STAND_INS = {
    "unattended": {
        "varargout = pyport_environment('$name', nargout, varargin);": "putenv setenv unsetenv",
        "error('pyport:attended', '$name cannot run unattended');": _ATTENDED,
        "% A locked function would keep its state from one case to the next.": "mlock",
        "pyport_usage(varargin{:});": "print_usage",
    },
    "writing": {
        **{_WITH_PATHS.format(accesses): names for accesses, names in _WRITING.items()},
        _IN_CALLER.format("c"): "save",
        "% Nothing is printed, so there is nothing to keep.": "diary",
    },
    # Only code that writes needs these, to read back what it wrote. They slow down `exist`.
    "reading": {_WITH_PATHS.format("r"): _READING, _IN_CALLER.format("r"): "exist load"},
    "folders": {
        "varargout = pyport_folders('$name', nargout, varargin);": "addpath rmpath",
        "varargout = pyport_$name(nargout, varargin);": "fileparts fullfile",
    },
    "copied": {"varargout = {pyport_file_name(varargin{:})};": "mfilename"},
    "draws": {"varargout = pyport_draw('$name', varargin{:});": "rand randi randn"},
}


@functools.cache
def driver_words() -> frozenset[str]:
    """Every name that the driver mentions, and that a user's file could therefore shadow."""
    text = " ".join(file.read_text() for file in DRIVER.rglob("*.m"))
    return frozenset(re.findall(r"\w+", re.sub(r"(?m)^\s*%.*", "", text)))


def install(folder: Path) -> None:
    for name in ("driver/private", "copies", "links", "scratch", "written"):
        (folder / name).mkdir(parents=True)
    for file in DRIVER.rglob("*.m"):
        (folder / "driver" / file.relative_to(DRIVER)).write_bytes(file.read_bytes())
    for subfolder, bodies in (*_STAND_INS.items(), *plotting.STAND_INS.items()):
        (folder / subfolder).mkdir(parents=True, exist_ok=True)
        for body, names in bodies.items():
            for name in names.split():
                write_function(folder / subfolder, name, body)
    (folder / "validators").mkdir()
    for name, body in VALIDATORS.items():
        write_function(folder / "validators", name, body)
    guard(folder, frozenset(["addpath", "cd", "fopen", "load", "rmpath", "symlink", "unlink"]))


def guard(folder: Path, shadowed: frozenset[str]) -> None:
    """Give the driver, but not the reference, the built-ins that files such as size.m hide."""
    private = folder / "driver/private"  # these come before the path
    for name in shadowed:
        if not (private / f"{name}.m").exists():
            write_function(private, name, "[varargout{1:nargout}] = builtin('$name', varargin{:});")


def write_function(folder: Path, name: str, body: str) -> None:
    """Write a function that takes and gives any values. In its body, `$name` is its name."""
    body = body.replace("$name", name)
    (folder / f"{name}.m").write_text(f"function varargout = {name}(varargin)\n  {body}\nend\n")
