"""The package works when installed away from the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.packaging
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_checks_the_first_exercise(tmp_path, source):
    def run(program, *words):
        command = [tmp_path / "venv/bin" / program, *words]
        return subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True)

    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    if source == "wheel":
        run("pip", "wheel", "--no-deps", ROOT)
    run("pip", "install", next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}"))
    assert "7 agree" in run("pyport", "course", "ex1").stdout
    (tmp_path / "twice.m").write_text("function y = twice(x)\n  y = 2 * x;\nend\n")
    run("pyport", "new", "twice.m")
    (tmp_path / "twice.py").write_text("def twice(x):\n    return 2 * x\n")
    assert "1 passed" in run("pytest", "test_twice.py").stdout
    assert "ddof=1" in run("pyport", "learn", "std-ddof").stdout
