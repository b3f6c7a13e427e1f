"""--record and --replay, on the command line and in pytest."""

import json
import os
import shlex
import subprocess
import sys

import pytest

CHECK = ["check", "half.m", "port.py", "--arg", "x=float"]


@pytest.fixture(autouse=True)
def files(write):
    write("half.m", "function r = half(x)\n  r = x / 2;\nend\n")
    write("port.py", "def half(x):\n    return x / 2\n")
    write("bad.py", "def half(x):\n    return x // 2\n")


def test_check(pyport, write, no_octave):
    live = pyport("check", "half.m", "bad.py", *CHECK[3:], "--record", "rec", "--cases", 50)
    assert live.exit_code == 1
    assert "replay" not in live.output
    with no_octave():
        row = json.loads(pyport(*CHECK, "--replay", "rec", "--json").stdout)
        assert (row["verdict"], row["replayed"]) == ("agree", True)
        assert f"replayed from Octave {row['octave']}" in row["text"]

        failed = pyport("check", "half.m", "bad.py", *CHECK[3:], "--replay", "rec")
        assert failed.exit_code == 1
        assert "recorded cases agree:\n  -    return x // 2\n  +    return x / 2" in failed.output
        assert failed.output.endswith("--replay rec\n")

        write("half.m", "function r = half(x)\n  r = x * 0.5;\nend\n")
        stale = pyport(*CHECK, "--replay", "rec")
    assert stale.exit_code == 2
    assert (
        pyport(*shlex.split(stale.output.partition("run: pyport")[2]), "--cases", 20).exit_code == 0
    )
    assert pyport(*CHECK, "--replay", "rec").exit_code == 0


def test_inferred_specs_come_from_the_recording(pyport, no_octave):
    missing = pyport(*CHECK[:3], "--replay", "rec")
    assert missing.exit_code == 2
    assert "run: pyport check half.m port.py --record rec" in missing.output
    assert pyport(*CHECK[:3], "--record", "rec", "--cases", 20).exit_code == 0
    with no_octave():
        assert pyport(*CHECK[:3], "--replay", "rec").exit_code == 0
        assert pyport("check", "half.m", "bad.py", "--replay", "rec", "--no-explain").exit_code == 1


def test_course(pyport, no_octave):
    missing = pyport("course", "ex1/warmUpExercise", "--replay", "rec")
    assert missing.exit_code == 2
    assert "pyport course ex1/warmUpExercise --record rec" in missing.output
    assert pyport("course", "ex1/warmUpExercise", "--record", "rec").exit_code == 0
    with no_octave():
        assert (
            "1 agree  (replayed from Octave"
            in pyport("course", "ex1/warmUpExercise", "--replay", "rec").output
        )


def test_pytest_replays_on_a_machine_without_octave(write, tmp_path, monkeypatch):
    write(
        "test_half.py",
        """
        from hypothesis import given, settings, strategies as st
        from pyport.parity import Pair, assert_parity

        pair = Pair("half.m", lambda x: x / 2, {"x": "float"})

        def test_searched():
            assert_parity(pair, cases=20)

        def test_given():
            assert_parity(pair, 3.0)

        @settings(max_examples=2, deadline=None, database=None)
        @given(st.just(1.0))
        def test_drawn(x):
            assert_parity(pair, x)
        """,
    )
    monkeypatch.chdir(tmp_path)
    assert (
        pytest.main(["-q", "test_half.py", "--parity-record", "rec", "--import-mode=importlib"])
        == 0
    )
    assert len(list(tmp_path.glob("rec/*"))) == 2

    bare = {name: value for name, value in os.environ.items() if "OCTAVE" not in name} | {
        "PATH": ""
    }
    words = [sys.executable, "-m", "pytest", "-q", "--parity-replay", "rec"]
    run = subprocess.run(words, env=bare, capture_output=True, text=True, check=False)
    assert "1 failed, 2 passed" in run.stdout
    assert "inputs from @given are drawn anew" in run.stdout
    assert "  (replayed from Octave" in run.stdout.partition("Octave parity")[2]
