"""What makes a recording stale, what does not, and how recordings are told apart."""

import functools
import shutil

import numpy as np
import pytest
from hypothesis import strategies as st

from pyport.parity import (
    Handle,
    Known,
    OctaveFunction,
    Output,
    Pair,
    RecordingError,
    const,
    derived,
    record,
    replay,
)
from pyport.parity.recording.fingerprint import spec_digest

FILES = {
    "total.m": "function r = total(x, g)\n  r = scaled(x) + g(0) + load('offset.txt');\nend\n",
    "private/scaled.m": "function r = scaled(x)\n  r = 2 * x;\nend\n",
    "shifted.m": "function r = shifted(x)\n  r = x + 1;\nend\n",
    "offset.txt": "3\n",
    "unrelated.m": "function r = unrelated()\n  r = 1;\nend\n",
}


def total(project, **changes):
    args = {"x": "int in 1..3", "g": Handle("@(v) shifted(v)", lambda v: v + 1)}
    return Pair(project / "total.m", lambda x, g: 2 * x + g(0) + 3, args).replace(**changes)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    project = tmp_path_factory.mktemp("original")
    (project / "private").mkdir()
    for name, text in FILES.items():
        (project / name).write_text(text)
    record(total(project), project / "rec", 10)
    return project


@pytest.fixture
def project(original, tmp_path):
    """Every test works on a copy in another place, and so shows that moving is no change."""
    return shutil.copytree(original, tmp_path / "moved")


@pytest.mark.parametrize("name", ["total.m", "private/scaled.m", "shifted.m", "offset.txt"])
def test_a_changed_file_is_named_with_the_command_to_run(project, name):
    (project / name).write_text(FILES[name] + "% a remark\n")
    with pytest.raises(RecordingError, match=rf"stale: {name} has changed(?s:.*)--record .*rec"):
        replay(total(project), project / "rec")


def test_a_helper_that_goes_or_comes_is_a_change(project):
    (project / "private/scaled.m").rename(project / "load.m")
    with pytest.raises(RecordingError, match=r"load\.m, private/scaled\.m have changed"):
        replay(total(project), project / "rec")


@pytest.mark.parametrize("end", [b"\r\n", b"\r"])
def test_line_ends_and_unrelated_files_are_no_change(project, end):
    for name, text in FILES.items():
        (project / name).write_bytes(text.encode().replace(b"\n", end))
    (project / "unrelated.m").write_text("function r = unrelated()\n  r = 2;\nend\n")
    assert replay(total(project, timeout=5, cases=7), project / "rec").verdict == "agree"


def test_the_recordings_may_move_apart_from_the_code(project, tmp_path):
    assert replay(total(project), (project / "rec").rename(tmp_path / "rec")).verdict == "agree"


def test_a_changed_spec_is_stale_and_no_recording_is_missing(project):
    with pytest.raises(RecordingError, match="stale: the spec has changed"):
        replay(total(project, assume=lambda x: x > 1), project / "rec")
    with pytest.raises(RecordingError, match="missing"):
        replay(total(project), project / "elsewhere")


def test_names_are_stable_and_never_collide(write, tmp_path):
    def pair(folder, factor, spec="int in 1..3"):
        file = write(f"{folder}/src/scale.m", f"function r = scale(x)\n r = {factor} * x;\nend")
        return Pair(file, lambda x: factor * x, {"x": spec})

    pairs = [pair("one", 2), pair("one", 2, "int in 4..6"), pair("two", 3)]
    paths = [record(each, tmp_path / "rec", 10) for each in pairs]
    assert len(set(paths)) == 3
    assert [replay(each, tmp_path / "rec").replayed.path for each in pairs] == paths
    assert record(pair("two", 4), tmp_path / "rec", 10) == paths[2]


def _digest(**fields):
    function = OctaveFunction.from_source(
        "function r = f(x)\nend", packages=fields.pop("packages", ())
    )
    return spec_digest(
        Pair(function, abs, **{"args": {"x": "float[n]"}, **fields}), examples_only=False
    )


def _times(factor):
    return lambda n: np.ones(n) * factor


def test_every_part_of_a_spec_counts():
    changes = [
        {},
        {"args": {"x": "float[n] in 0..1"}},
        {"args": {"x": "float[n] with nan"}},
        {"columns": True},
        {"dims": {"n": (1, 9)}},
        {"returns": {"r": "index"}},
        {"returns": {"r": np.sort}},
        {"returns": {"r": np.abs}},
        {"returns": {"r": Output(rtol=1e-3, reason="rough")}},
        {"known": [Known("later", output="r")]},
        {"examples": [([1.0],)]},
        {"examples": [([2.0],)]},
        {"random": True},
        {"packages": ["signal"]},
        *({"assume": f} for f in (lambda n: n > 1, lambda n: n < 1, lambda n: n > 2)),
        *({"args": {"x": derived(_times(k), like="float[n]")}} for k in (2, 3, [1], [2])),
        *({"args": {"x": functools.partial(pow, 2, k)}} for k in (2, 3)),
        *(
            {"args": {"x": const(value)}}
            for value in (1, 2, np.eye(2), np.eye(3), np.ma.ones(1), np.ma.zeros(1))
        ),
        *({"args": {"x": st.integers(0, high).map(str)}} for high in (5, 6)),
    ]
    digests = [_digest(**change) for change in changes]
    assert len(set(digests)) == len(changes)


SOURCE = """
from hypothesis import strategies as st
calls = []
LEAST = 1

def is_long(n):
    return n > LEAST

def assume(n):
    calls.append(n)
    return is_long(n)

@st.composite
def sizes(draw):
    return draw(st.integers(0, 5))
"""


@pytest.mark.parametrize(
    ("old", "new", "is_change"),
    [
        ("def assume(n):", '\n\n# moved\ndef assume(n: int) -> bool:\n    """Long."""', False),
        ("n > LEAST", "(\n        n>LEAST\n    )", False),
        ("calls = []", "calls = [3]", False),
        ("n > LEAST", "n >= LEAST", True),
        ("LEAST = 1", "LEAST = 2", True),
        ("(0, 5)", "(0, 6)", True),
    ],
)
def test_functions_count_by_their_meaning_and_not_their_layout(write, old, new, is_change):
    def digest(name, text):
        path, names = write(name, text), {"__name__": name}
        exec(compile(path.read_text(), path, "exec"), names)
        return _digest(args={"x": "float[n]", "k": names["sizes"]()}, assume=names["assume"])

    assert (digest("a.py", SOURCE) != digest("b.py", SOURCE.replace(old, new))) == is_change


def test_no_python_version_changes_a_digest():
    assume = lambda n, x: all(v > -n for v in x[1:]) and f"{n:d}" != "0"  # noqa: E731
    assert _digest(assume=assume) == "0acb3d44a074d26f28d63ad1df76125f"
