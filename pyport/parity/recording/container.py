"""The file: a signature, the format's version, and one xz stream of a JSON tree and array data."""

import json
import lzma
import struct
from pathlib import Path

from pyport.parity.files import write_whole
from pyport.parity.recording.contents import RecordingError, Tree

VERSION = 3
MAX_BYTES = 256 * 2**20  # of a file, and of what it holds once decompressed
MAX_TREE_BYTES = 32 * 2**20

# The NUL makes Git treat the file as binary even where no attribute says so.
_SIGNATURE = b"octave-parity recording\0"
_HEAD = struct.Struct(f"<{len(_SIGNATURE)}sH")
_LENGTH = struct.Struct("<Q")
_THOROUGH_BYTES = 4 * 2**20


class Unreadable(Exception):
    """The message says what is wrong with the file, and follows its name."""


def to_bytes(tree: Tree, data: bytes | bytearray) -> bytes:
    text = json.dumps(tree, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 8)
    if len(text) > MAX_TREE_BYTES or _LENGTH.size + len(text) + len(data) > MAX_BYTES:
        raise RecordingError(
            f"the cases are too large to record (the limit is {MAX_BYTES >> 20} MiB, or "
            f"{MAX_TREE_BYTES >> 20} MiB of text and nested values); declare smaller dimensions"
        )
    preset = 6 if len(data) < _THOROUGH_BYTES else 1
    doubles = {"id": lzma.FILTER_LZMA2, "preset": preset, "lc": 1, "lp": 3, "pb": 3}
    body = lzma.compress(_LENGTH.pack(len(text)) + text + data, filters=[doubles])
    return _HEAD.pack(_SIGNATURE, VERSION) + body


def read(path: Path) -> tuple[int, Tree, bytes]:
    """Return the format's version, the tree and the array data."""
    try:
        if not is_recording(path):
            raise Unreadable("is damaged, or is not a recording; move it away")
        if path.stat().st_size > MAX_BYTES:
            raise Unreadable(f"is larger than the limit of {MAX_BYTES >> 20} MiB")
        content = path.read_bytes()
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from None
    if len(content) < _HEAD.size:
        raise Unreadable("is damaged: it is cut short")
    if not 1 <= (version := _HEAD.unpack_from(content)[1]) <= VERSION:
        raise Unreadable(
            f"has format version {version}, and this octave-parity reads up to {VERSION}; "
            "a newer release may read it"
        )
    try:
        return version, *_decompress(content[_HEAD.size :])
    except (lzma.LZMAError, struct.error, EOFError, ValueError, RecursionError):
        raise Unreadable("is damaged") from None


def _decompress(body: bytes) -> tuple[Tree, bytes]:
    stream = lzma.LZMADecompressor(lzma.FORMAT_XZ, memlimit=MAX_BYTES)
    (length,) = _LENGTH.unpack(stream.decompress(body, _LENGTH.size))
    if length > MAX_TREE_BYTES:
        raise Unreadable(f"holds more than the limit of {MAX_TREE_BYTES >> 20} MiB of text")
    content = stream.decompress(b"", MAX_BYTES)
    if not stream.eof and not stream.needs_input:
        raise Unreadable(f"holds more than the limit of {MAX_BYTES >> 20} MiB")
    if not stream.eof or stream.unused_data:
        raise Unreadable("is damaged: it " + ("has a tail" if stream.eof else "is cut short"))
    return json.loads(content[:length]), content[length:]


def is_recording(path: Path) -> bool:
    """Is this a recording, or what is left of one that was cut short?"""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _SIGNATURE.startswith(file.read(len(_SIGNATURE)))


def make_room(path: Path) -> None:
    """Find out before the work is done whether its result can be put at `path`."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if (path.exists() or path.is_symlink()) and not is_recording(path):
            raise RecordingError(f"{path} is not a recording, so it is left alone; move it away")
    except OSError as error:
        raise RecordingError(f"cannot record in {path.parent}: {error.strerror}") from None


def write(path: Path, content: bytes) -> None:
    """Replace the file in one step, so that a reader or another writer never sees part of one."""
    make_room(path)
    try:
        write_whole(path, content)
    except OSError as error:
        raise RecordingError(f"cannot write {path}: {error.strerror}") from None
