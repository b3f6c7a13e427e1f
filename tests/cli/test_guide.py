"""Follow the manual's guides: write their files, run their commands, and look for their output."""

import re
import shlex
import sys
from pathlib import Path

import pytest

from pyport import parity  # noqa: F401 - pytester would unload it, and NumPy loads only once

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(
    ("guide", "steps"), [("port-your-own.md", 6), ("migrate.md", 4), ("inference.md", 1)]
)
def test_the_guide_can_be_followed(pytester, pyport, tmp_path, write, guide, steps):
    def run(program, *words):
        sys.modules.pop("z_scores", None)  # as if each command had a process of its own
        if program == "pytest":
            return pytester.runpytest_inprocess(
                *words, "--parity-cases=200", "--parity-no-explain"
            ).stdout.str()
        assert program == "pyport"
        return pyport(*words).output

    commands = 0
    for info, text in re.findall(r"(?ms)^```(.+?)\n(.*?)^```", (DOCS / guide).read_text()):
        if title := re.search(r'title="(.+)"', info):
            if info.endswith("excerpt"):
                assert text in (tmp_path / title[1]).read_text()
            else:
                write(title[1], text)
            continue
        assert info == "console"
        for step in re.split(r"(?m)^\$ ", text)[1:]:
            command, *expected = step.splitlines()
            output = run(*shlex.split(command))
            commands += 1
            assert expected
            for line in expected:
                assert line == "..." or line in output, f"{command}\n{output}"
    assert commands == steps
