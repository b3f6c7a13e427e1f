"""The bytes of a recording: what they depend on, what they hold, and what damage does."""

import lzma
import struct
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from pyport.parity import Pair, RecordingError, record, replay
from pyport.parity.recording import container, selection
from pyport.parity.recording.packing import Packer, Unpacker
from pyport.parity.values import EmptyRow, Refused, object_array

VERSION_1 = Path(__file__).parent / "version1"
HEAD = b"octave-parity recording\0\1\0"


def summarise(x, label):
    if not label:
        raise ValueError("no label")
    return {"label": label + "!", "mean": x.mean()}, x.argmax()


@pytest.fixture
def old_pair():
    args = {"x": "float[n] in -4..4", "label": 'str[0..3] of "ab"'}
    return Pair(VERSION_1 / "summarise.m", summarise, args, {"at": "index"}, {"n": (1, 4)})


def test_a_version_1_recording_still_replays(old_pair, no_octave):
    def last_of_equals(x, label):
        return summarise(x, label)[0], len(x) - 1 - x[::-1].argmax()

    with no_octave():
        report = replay(old_pair, VERSION_1)
        assert (report.verdict, report.octave_version) == ("agree", "7.3.0")
        assert report.informative > 100
        assert (
            replay(old_pair.replace(port=last_of_equals), VERSION_1).failure.difference.name == "at"
        )


def _stream(tree, data=b""):
    return HEAD + lzma.compress(struct.pack("<Q", len(tree)) + tree + data, preset=0)


def _edited(content, old, new):
    body = lzma.decompress(content[len(HEAD) :])
    end = 8 + struct.unpack_from("<Q", body)[0]
    assert old in body[8:end]
    return _stream(body[8:end].replace(old, new, 1), body[end:])


DAMAGE = {
    "empty": (lambda c: b"", "cut short"),
    "cut in the signature": (lambda c: c[:9], "cut short"),
    "cut early": (lambda c: c[:40], "damaged"),
    "cut at the end": (lambda c: c[:-1], "cut short"),
    "a flipped bit": (lambda c: c[:900] + bytes([c[900] ^ 1]) + c[901:], "damaged"),
    "a tail": (lambda c: c + b"more", "damaged"),
    "converted line ends": (lambda c: c.replace(b"\n", b"\r\n"), "damaged"),
    "another kind of file": (lambda c: b"version https://git-lfs", "not a recording"),
    "from the future": (lambda c: c[:24] + b"\4" + c[25:], "format version 4"),
    "too much text": (lambda c: HEAD + lzma.compress(struct.pack("<Q", 2**40)), "limit"),
    "deep nesting": (lambda c: _stream(b"[" * 100_000), "damaged"),
    "another tree": (lambda c: _stream(b"[1]"), "damaged"),
    "an array of objects": (lambda c: _edited(c, b'"<f8"', b'"O"'), "damaged"),
    "a vast array": (lambda c: _edited(c, b'"array",[', b'"array",[99999999999,'), "damaged"),
    "a column too few": (lambda c: _edited(c, b'"edges",["list"', b'"edges",["list",0'), "damaged"),
}


@pytest.mark.parametrize(("damage", "message"), DAMAGE.values(), ids=DAMAGE)
def test_damage_is_one_clear_error(old_pair, tmp_path, damage, message):
    (original,) = VERSION_1.glob("summarise.*.rec")
    (tmp_path / original.name).write_bytes(damage(original.read_bytes()))
    with pytest.raises(RecordingError, match=rf"{message}(?s:.*)--record"):
        replay(old_pair, tmp_path)


@pytest.mark.parametrize("content", [_stream(b"[]", bytes(2**22)), HEAD + bytes(2**22)], ids="xy")
def test_sizes_are_bounded_before_and_after_decompression(tmp_path, monkeypatch, content):
    monkeypatch.setattr(container, "MAX_BYTES", 2**21)
    (tmp_path / "large.rec").write_bytes(content)
    with pytest.raises(container.Unreadable, match="the limit of 2 MiB"):
        container.read(tmp_path / "large.rec")


def test_only_a_recording_is_ever_overwritten(pair_of, tmp_path):
    pair = pair_of("r = 1;", lambda: 1, {})
    path = record(pair, tmp_path)
    whole = path.read_bytes()
    path.write_bytes(whole[:50])
    assert record(pair, tmp_path).read_bytes() == whole
    path.write_text("my notes")
    with pytest.raises(RecordingError, match="left alone"):
        record(pair, tmp_path)
    assert path.read_text() == "my notes"
    assert list(tmp_path.iterdir()) == [path]


def test_the_bytes_depend_on_the_seed_and_not_on_the_port(pair_of, tmp_path):
    args = {"k": st.integers(0, 10**6), "x": "float"}
    body = "r = k + x * rand(); s = toc(tic);"
    pair = pair_of(body, lambda k, x, rng: 0, args, "r, s", returns={"r": "value", "s": "ignore"})
    first = record(pair, tmp_path / "a", 12).read_bytes()
    assert record(pair.replace(port=lambda: 1 / 0), tmp_path / "b/c", 12, 0).read_bytes() == first
    assert record(pair, tmp_path / "a", 12, seed=1).read_bytes() != first


def test_large_cases_are_fewer_so_that_the_file_stays_small(pair_of, tmp_path, monkeypatch):
    monkeypatch.setattr(selection, "_MOST_NUMBERS_KEPT", 10_000)
    pair = pair_of("r = sum(X(:));", np.sum, {"X": "float[40,50]"})
    assert record(pair, tmp_path, 60).stat().st_size < 100_000
    assert replay(pair, tmp_path).verdict == "agree"
    assert replay(pair.replace(port=lambda X: np.sum(X.round(6))), tmp_path).verdict == "differ"


def _round_trip(value):
    packer = Packer()
    tree = packer.pack(value)
    return Unpacker(bytes(packer.data), (), None).unpack(tree)


LEAVES = (
    st.booleans()
    | st.integers()
    | st.floats()
    | st.complex_numbers()
    | st.text()
    | arrays.arrays(
        st.sampled_from(["f8", "f4", "c16", "i1", "u8", "?", "S1"]),
        arrays.array_shapes(min_dims=0, min_side=0, max_side=3),
    )
)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    st.recursive(
        LEAVES,
        lambda inner: (
            st.lists(inner, max_size=3).flatmap(
                lambda items: st.sampled_from([items, tuple(items), object_array(items)])
            )
            | st.dictionaries(st.text(max_size=2), inner, max_size=2)
        ),
        max_leaves=5,
    )
)
def test_values_come_back_exactly(value):
    with np.printoptions(floatmode="unique"):
        assert repr(_round_trip(value)) == repr(value)


@pytest.mark.parametrize(
    "value",
    [
        np.float32(0.1),
        np.float64(2),
        np.array([[(1.0, "a")], [(2.0, "b")]], dtype=[("x", object), ("y", object)]),
        scipy.sparse.csr_matrix([[0, 1j]]),
        scipy.sparse.csc_array([[True], [False]]),
        EmptyRow(),
        "\udce9",
        Refused("an object"),
    ],
    ids=ascii,
)
def test_rarer_values_keep_their_type(value):
    again = _round_trip(value)
    assert (type(again), repr(again), str(again)) == (type(value), repr(value), str(value))
