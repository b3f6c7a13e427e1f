import json
import shlex
import subprocess
import sys

import pytest

SPEC = "--arg", "X=float[m,n]", "--dim", "m=2..5", "--cases", "300"
PORT = "import numpy as np\n\n\ndef column_spread(X):\n    return X.std(axis=0{})\n"


@pytest.fixture(autouse=True)
def files(write):
    write("columnSpread.m", "function s = columnSpread(X)\n  s = std(X);\nend\n")
    write("good.py", PORT.format(", ddof=1"))
    write("bad.py", PORT.format(""))


def test_agreement(pyport):
    result = pyport("check", "columnSpread.m", "good.py", *SPEC)
    assert result.exit_code == 0
    assert result.stdout.startswith("columnSpread.m and column_spread agree  (Octave ")
    assert "300 cases" in result.stdout and "\x1b" not in result.output


def test_a_difference_fits_a_screen_and_its_command_repeats_it(pyport):
    result = pyport("check", "columnSpread.m", "bad.py", *SPEC)
    assert result.exit_code == 1
    *lines, repeat = result.stdout.splitlines()
    assert len(lines) < 24 and max(map(len, lines)) <= 80
    for part in ("Octave  X = [", "Python  X = np.array([[", "pyport learn std-ddof", "ddof=1"):
        assert part in result.stdout
    assert pyport(*shlex.split(repeat)[2:]).stdout == result.stdout


def test_json_stays_clean_when_the_port_prints(pyport, write):
    write("noisy.py", "def other(X):\n    print('hello')\n    return X.std(axis=0)\n")
    result = pyport("check", "columnSpread.m", "noisy.py:other", *SPEC, "--json", "--no-explain")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["verdict"], found["patch"]) == (1, "differ", None)
    assert sorted(x for row in found["counterexample"]["X"] for x in row) == list(range(1, 10))


def test_fix_mends_the_file(pyport, tmp_path):
    assert pyport("check", "columnSpread.m", "bad.py", *SPEC, "--fix").exit_code == 0
    assert (tmp_path / "bad.py").read_text() == (tmp_path / "good.py").read_text()


def test_strength_names_what_a_narrow_spec_misses(pyport, write):
    write("whole.m", "function y = whole(x)\n  y = fix(x);\nend\n")
    write("whole.py", "import numpy as np\n\n\ndef whole(x):\n    return np.trunc(x)\n")
    narrow, wide = (
        pyport("check", "whole.m", "whole.py", "--arg", spec, "--strength", "--cases", 200).stdout
        for spec in ("x=float in 0..9", "x=float")
    )
    assert "np.floor" in narrow and "np.floor" not in wide


def test_inconclusive(pyport, write):
    write("coin.m", "function y = coin(x)\n  y = x + rand();\nend\n")
    write("coin.py", "def coin(x):\n    return x\n")
    result = pyport("check", "coin.m", "coin.py", "--arg", "x=float")
    assert result.exit_code == 3 and "random" in result.stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("missing.m good.py", "missing.m: No such file"),
        ("columnSpread.m missing.py", "missing.py: no such file"),
        ("good.py columnSpread.m", "good.py is not a .m file"),
        ("columnSpread.m good.py:nope", "no function nope"),
        ("columnSpread.m broken.py", "broken.py:1: SyntaxError"),
        ("columnSpread.m raises.py", "raises.py:2: importing it raised ZeroDivisionError"),
        ("broken.m good.py:column_spread --arg X=float", "Octave cannot load"),
        ("columnSpread.m good.py --arg X=flaot[m]", "'flaot' is not a type"),
        ("columnSpread.m good.py --arg X=float[m", "ends too early"),
        ("columnSpread.m good.py --arg float[m]", "must look like NAME=SPEC"),
        ("columnSpread.m good.py --arg X=float --arg y=float", "takes 1 argument"),
        ("columnSpread.m good.py --arg X=float[m] --dim m=1-8", "must look like n=1..8"),
        ("columnSpread.m good.py --arg X=float --returns s=indx", "not a kind of output"),
        ("columnSpread.m good.py --arg X=float --html good.py", "good.py already exists"),
    ],
)
def test_bad_input_gets_one_message(pyport, write, words, message):
    write("broken.py", "def (:\n")
    write("raises.py", "\nx = 1\nx /= 0\n")
    write("broken.m", "function s = broken(X)\n  s = (X;\nend\n")
    result = pyport("check", *words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr and "Traceback" not in result.stderr


def test_help_loads_none_of_the_harness():
    code = "import sys, pyport.cli; sys.exit(bool({'numpy', 'rich'} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
