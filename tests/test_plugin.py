"""The pytest plugin, in someone else's project."""

import re
import shlex
import socket
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = """
import numpy as np
from pyport.parity import Pair, assert_parity

def spread(x):
    return np.std(x)

def test_right():
    assert_parity(Pair("twice.m", lambda x: 2 * x, {"x": "float[n]"}))

def test_wrong():
    assert_parity(Pair("spread.m", spread, {"x": "float[n]"}, dims={"n": (2, 8)}))
"""


@pytest.fixture
def project(pytester):
    pytester.makefile(
        ".m",
        twice="function y = twice(x)\ny = 2 * x;\nend",
        spread="function s = spread(x)\ns = std(x);\nend",
    )
    pytester.makepyfile(test_ports=TESTS)
    return pytester


def assert_table(result):
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.re_match_lines(
        [
            ".*Octave parity.*",
            "spread +differ .*",
            "twice +agree +(300|60) .*",
            r".*\(Octave \d+\.\d+.*",
        ]
    )


def test_a_failure_is_explained_without_the_harness_and_its_command_repeats_it(project):
    result = project.runpytest_subprocess("--parity-cases", "300")
    assert_table(result)
    output = result.stdout.str()
    assert "ddof=1" in output and "pyport learn std-ddof" in output
    assert "pyport/parity" not in output

    command = shlex.split(re.search(r"Repeat: pytest (.*)", output)[1])
    again = project.runpytest_subprocess(*command, "--parity-no-explain")
    again.assert_outcomes(failed=1)
    assert re.search(r"Octave  x = .*", output)[0] in again.stdout.str()
    assert "ddof" not in again.stdout.str()


def test_the_table_the_page_and_recordings_are_whole_under_xdist(project, monkeypatch):
    options = "--parity-cases=60", "--parity-no-explain"
    recorded = project.runpytest_subprocess(
        "-n2", *options, "--parity-html=run.html", "--parity-record=kept"
    )
    assert_table(recorded)
    page = (project.path / "run.html").read_text()
    assert "s = std(x);" in page and "y = 2 * x;" in page

    monkeypatch.setenv("OCTAVE_EXECUTABLE", "no-such-octave")
    replayed = project.runpytest_subprocess("--parity-replay=kept")
    replayed.assert_outcomes(passed=1, failed=1)
    replayed.stdout.re_match_lines(["spread +differ .*", "twice +agree .*"])


def test_a_run_can_go_through_a_gateway(project):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    command = [sys.executable, "-u", "-m", "execnet.script.socketserver", address]
    with subprocess.Popen(command, cwd=project.path, stdout=subprocess.PIPE, text=True) as host:
        try:
            assert any("Entering Accept loop" in line for line in host.stdout)
            gateway = f"socket={address}//chdir={project.path}"
            options = "--parity-cases=300", "--parity-no-explain"
            assert_table(project.runpytest_subprocess("-d", "--tx", gateway, *options, timeout=120))
        finally:
            host.kill()


def test_without_octave_nothing_passes_or_is_skipped(project, monkeypatch):
    monkeypatch.delenv("OCTAVE_EXECUTABLE", raising=False)
    monkeypatch.setenv("PATH", str(project.path))
    result = project.runpytest_subprocess()
    result.assert_outcomes(failed=2)
    result.stdout.fnmatch_lines(["*apt install octave*"])


def test_a_project_that_does_not_use_it_loads_none_of_it(pytester):
    pytester.makepyfile("""
        import sys

        def test_modules():
            assert not {"pyport.parity", "numpy", "oct2py"} & sys.modules.keys()
    """)
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=1)
    assert "Octave parity" not in result.stdout.str()


def test_octave_ref_may_lie_outside_the_checkout(tmp_path):
    (tmp_path / "ex1").mkdir()
    (tmp_path / "ex1/warmUpExercise.m").write_text("function A = warmUpExercise()\nA = 1;\nend\n")
    options = ["-k", "test_port_agrees and warmUp", "--parity-no-explain", "-p", "no:cacheprovider"]
    command = [sys.executable, "-m", "pytest", "--octave-ref", tmp_path, *options]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert re.search(r"ex1/warmUpExercise +differ", done.stdout)
    assert re.search(r"= 1 failed, \d+ deselected in", done.stdout)
