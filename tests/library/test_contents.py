"""What a folder holds, where its ports are, and how its rows are shown. Nothing runs in Octave."""

import pytest

from pyport.library.checking import grouped
from pyport.library.contents import read_library, spare
from pyport.parity import ParityError
from pyport.parity.port.finding import Ports, port_names
from pyport.parity.render.library import Status, library_text
from pyport.parity.render.run_page import library_page
from pyport.parity.render.summary import error_summary


def function(name, body="x"):
    return f"function y = {name}(x)\n  y = {body};\nend\n"


def port(name, result):
    return f"def {name}(x):\n    return {result!r}\n"


def test_packages_private_folders_and_subfolders(write, tmp_path):
    write("lib/area.m", function("area", "geo.side(x) * half(x) * scale(x)"))
    write("lib/private/half.m", function("half"))
    write("lib/+geo/side.m", function("side", "half(x)"))
    write("lib/+geo/private/half.m", function("half"))
    write("lib/util/scale.m", function("scale", "cellfun('unit', {x})"))
    write("lib/more/unit.m", function("unit"))
    write("lib/demo.m", "area(1)")
    write("lib/show.m", "function show(x)\nend\n")
    write("lib/Shape.m", "classdef Shape\nend\n")
    write("lib/@old/old.m", function("old"))
    write("lib/@old/plus.m", function("plus"))
    contents = read_library(tmp_path / "lib")

    entries = {entry.file: entry for entry in contents.functions}
    assert list(entries)[-1] == "area.m"
    assert entries["area.m"].calls == ("+geo/side.m", "private/half.m", "util/scale.m")
    assert entries["+geo/side.m"].calls == ("+geo/private/half.m",)
    assert [path.name for path in entries["area.m"].paths] == ["more", "util"]
    assert contents.passed_over == {
        "scripts": ["demo.m"],
        "classes": ["Shape.m", "@old"],
        "without an output": ["show.m"],
    }
    unported = [entries[file] for file in ("+geo/private/half.m", "+geo/side.m", "private/half.m")]
    assert spare(unported) == ["private/half.m"]


@pytest.fixture
def package(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("kit/__init__.py", "from .new import mean_of\n")
    write("kit/new.py", port("mean_of", "new") + port("twin", 1))
    write("kit/old.py", port("mean_of", "old") + port("twin", 2))
    write("kit/flat/shapes.py", port("area", "flat"))
    write("kit/solid/shapes.py", port("area", "solid"))
    write("kit/plots.py", "import not_installed\n" + port("draw", 0))
    write("kit/script.py", "raise SystemExit\nlonely = print(2)\n")
    write("kit/tests/helpers.py", port("lonely", 0))
    write("kit/tables.py", "class Tables:\n    def look_up(self, x):\n        return 'method'\n")


@pytest.mark.parametrize(
    ("given", "name", "folders", "result"),
    [
        ("kit", "meanOf", (), "new"),
        ("kit/old.py", "meanOf", (), "old"),
        ("kit.old", "meanOf", (), "old"),
        ("kit", "area", ["+solid"], "solid"),
        ("kit", "lookUp", (), "method"),
        ("kit:Tables", "lookUp", (), "method"),
        ("kit", "lonely", (), None),
    ],
)
def test_a_port_is_found_in_any_submodule(package, given, name, folders, result):
    Ports("kit").find("none")  # forgets the kit of the test before
    found = Ports(given).find(name, folders)
    assert (found and found.port(0)) == result


@pytest.mark.parametrize(
    ("given", "name", "message"),
    [
        ("kit", "twin", r"twin is defined in .*new\.py and in .*old\.py"),
        ("kit", "draw", r"plots\.py:1: importing it raised ModuleNotFoundError"),
        ("kit:mean_of", "meanOf", "a folder needs a module or class"),
        ("kit.absent", "meanOf", "no such file, folder or module"),
    ],
)
def test_a_port_that_cannot_be_had_says_why(package, given, name, message):
    with pytest.raises(ParityError, match=message):
        Ports(given).find(name)


def test_differences_are_traced_to_a_function_that_has_its_own():
    def row(file, caused_by=(), patch=None):
        return {"file": file, "caused_by": list(caused_by), "patch": patch, "patch_file": "p.py"}

    rows = [row("a", ["c"]), row("b", patch="-"), row("c", patch="-"), row("d", ["e"])]
    rows.append(row("e", ["d"]))
    assert [r["caused_by"] for r in grouped(rows)] == [["b"], [], ["b"], ["e"], []]


def test_the_status_says_what_to_port_next_and_keeps_names_text():
    calls = {"top": ["mid"], "mid": ["base"], "alone": [], "base": [], "<img>": ["base"]}
    rows = [
        error_summary(name, "") | {"verdict": "unported", "file": name, "calls": callees}
        for name, callees in calls.items()
    ]
    status = Status([row | {"caused_by": []} for row in rows], {"scripts": ["<b>.m"]})
    assert status.to_port == ["base", "alone", "mid", "top", "<img>"]
    assert [(one.file, len(one.held)) for one in status.blockers] == [("base", 3), ("mid", 1)]
    assert "To port next: base, alone\n5 functions: 5 unported" in library_text(status)
    page = library_page(status, "<i>")
    assert "&lt;img&gt;" in page and not any(tag in page for tag in ("<img", "<b>", "<i>"))


def test_a_prefix_may_be_left_out_only_if_the_whole_folder_has_it(write):
    files = [write(f"sw_{name}.m", "") for name in ("salt", "dens", "temp")]
    assert list(port_names(files[0])) == ["sw_salt", "salt"]
    assert list(port_names(write("to_radians.m", ""))) == ["to_radians"]
