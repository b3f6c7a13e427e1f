"""A whole folder. The guide in docs/migrate.md covers the run that goes well."""

import json

import pytest

PORT = """
import os

def scale(x):
    return 5 * x

def follower(x):
    return scale(x) + 1

def own_fault(x):
    return scale(x) + 2

def dies(x):
    os._exit(7)

def stub(x):
    raise NotImplementedError

def waits(x):
    return stub(x)
"""
BODIES = {"util/scale": "4 * x", "follower": "scale(x) + 1", "ownFault": "scale(x) + 1"}
BODIES |= {"dies": "x", "stub": "x", "waits": "stub(x)", "absent": "x"}


@pytest.fixture(autouse=True)
def library(write):
    write("port.py", PORT)
    for file, body in BODIES.items():
        write(f"lib/{file}.m", f"function y = {file.split('/')[-1]}(x)\n  y = {body};\nend\n")


def test_a_helper_is_blamed_on_evidence_and_a_crash_costs_one_function(pyport):
    result = pyport("check", "lib", "port.py", "--cases", 20, "--no-explain", "--json")
    rows = {row["name"]: row for row in json.loads(result.stdout)}
    assert result.exit_code == 1
    assert {name: (row["verdict"], row["caused_by"]) for name, row in rows.items()} == {
        "scale": ("differ", []),
        "follower": ("differ", ["util/scale.m"]),
        "ownFault": ("differ", []),
        "dies": ("error", []),
        "stub": ("unported", []),
        "waits": ("unported", []),
        "absent": ("unported", []),
    }
    assert rows["dies"]["message"] == "the port ended its Python process (exit status 7)"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("check lib nowhere", "cannot read nowhere"),
        ("check lib lib", "lib holds no Python file"),
        ("check lib port.py --arg x=float", "--arg is for one function"),
        ("new lib --port port.py", "test_lib.py already exists"),
    ],
)
def test_bad_input_gets_one_message(pyport, write, words, message):
    write("test_lib.py", "mine")
    result = pyport(*words.split())
    assert result.exit_code == 2 and message in result.stderr


def test_a_skeleton_names_its_helpers(pyport, tmp_path):
    assert pyport("new", "lib/follower.m", "--path", "lib/util").exit_code == 0
    assert "helpers that it needs: scale (scale.m)." in (tmp_path / "follower.py").read_text()
