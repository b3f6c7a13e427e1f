"""Follow docs/port-your-own.md: write its files, run its commands, and look for its output."""

import re
import shlex
import sys
from pathlib import Path

GUIDE = Path(__file__).parents[2] / "docs/port-your-own.md"


def test_the_guide_can_be_followed(pytester, pyport, tmp_path):
    def run(program, *words):
        sys.modules.pop("z_scores", None)  # as if each command had a process of its own
        if program == "pytest":
            return pytester.runpytest_inprocess(
                *words, "--parity-cases=200", "--parity-no-explain"
            ).stdout.str()
        assert program == "pyport"
        return pyport(*words).output

    commands = 0
    for info, text in re.findall(r"(?ms)^```(.+?)\n(.*?)^```", GUIDE.read_text()):
        if title := re.search(r'title="(.+)"', info):
            if info.endswith("excerpt"):
                assert text in (tmp_path / title[1]).read_text()
            else:
                (tmp_path / title[1]).write_text(text)
            continue
        assert info == "console"
        for step in re.split(r"(?m)^\$ ", text)[1:]:
            command, *expected = step.splitlines()
            output = run(*shlex.split(command))
            commands += 1
            assert expected
            for line in expected:
                assert line == "..." or line in output, f"{command}\n{output}"
    assert commands == 6
