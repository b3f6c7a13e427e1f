import ast
import os
import runpy
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from pyport.mfile import Source
from pyport.parity import check
from pyport.parity.pitfalls import BY_ID
from pyport.scaffold import hints

DOUBLE = "function y = twice(x)\n  y = 2 * x;\nend\n"


@pytest.fixture
def generated(tmp_path, monkeypatch):
    """The names in a generated test file."""

    def load(module):
        monkeypatch.syspath_prepend(tmp_path)
        try:
            return runpy.run_path(tmp_path / f"test_{module}.py")
        finally:
            sys.modules.pop(module, None)

    return load


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_clean(folder):
    ruff = [sys.executable, "-m", "ruff"]
    options = ["--isolated", "--no-cache", str(folder)]
    for words in (["check", "--select", "B,E,F,I,UP,W"], ["format", "--diff"]):
        done = subprocess.run([*ruff, *words, *options], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def test_the_users_words_stay_words(write, pyport, tmp_path, generated):
    source = (
        "function J = signal(lambda, in, l, ~, np)\r\n"
        '% Ends """ early, \\N{x} {{ 1 }} caf\xe9 \x00 "\r\n'
        f"% {'long ' * 40}\r\n"
        "  J = round(lambda) + in + l + np; % '''\r\n"
        "end\r\n"
    )
    folder = tmp_path / 'it\'s "odd"'
    folder.mkdir()
    (folder / "signal.m").write_bytes(source.encode("latin-1"))
    assert pyport("new", folder / "signal.m").exit_code == 0

    text = (tmp_path / "port_signal.py").read_text()  # signal.py would hide the library's
    function = ast.parse(text).body[-1]
    assert [arg.arg for arg in function.args.args] == ["lambda_", "in_", "l", "arg4", "np_"]
    assert ast.get_docstring(function).startswith('Ends """ early, \\N{x} {{ 1 }} caf')
    assert "pyport learn round-half" in text
    pair = generated("port_signal")["PAIR"]
    assert pair.function.path == folder / "signal.m"
    assert check(pair, cases=20, seed=0, shrink=False).verdict == "differ"
    assert_clean(tmp_path)


@pytest.mark.parametrize("existing", ["twice.py", "test_twice.py"])
def test_a_folder_is_written_whole_or_not_at_all(write, pyport, tmp_path, existing):
    write("src/half.m", "function y = half(x)\n  y = x / 2;\nend\n")
    write("src/twice.m", DOUBLE)
    write(existing, "mine")
    before = snapshot(tmp_path)
    result = pyport("new", "src")
    assert result.exit_code == 2
    assert f"{existing} already exists" in result.stderr
    assert snapshot(tmp_path) == before


def test_a_failed_write_takes_the_other_files_back(write, pyport, tmp_path, monkeypatch):
    write("twice.m", DOUBLE)
    before, real_open = snapshot(tmp_path), Path.open

    def open_until_full(path, *args, **options):
        if path.name == "test_twice.py":
            raise OSError("No space left on device")
        return real_open(path, *args, **options)

    monkeypatch.setattr(Path, "open", open_until_full)
    assert pyport("new", "twice.m").exit_code == 2
    assert snapshot(tmp_path) == before


def test_a_folder_passes_over_what_cannot_be_ported(write, pyport, tmp_path):
    write("src/twice.m", DOUBLE)
    write("src/script.m", "x = 1")
    write("src/show.m", "function show(x)\n  disp(x)\nend\n")
    write("src/broken.m", "function y = broken(x)\n  y = (x;\nend\n")
    write("src/apply.m", "function y = apply(f, x)\n  y = feval(f, x);\nend\n")
    write("src/noise.m", "function y = noise(n)\n  y = rand(n, 1);\nend\n")
    result = pyport("new", "src", "--out", "out")
    ports = sorted(path.stem for path in tmp_path.glob("out/[!t]*.py"))
    assert (result.exit_code, ports) == (0, ["apply", "noise"])
    assert "show.m has no output" in result.stderr
    assert "broken.m" in result.stderr
    assert "TODO: f needs a spec" in (tmp_path / "out/test_apply.py").read_text()
    assert "noise(n: int, *, rng: np.random.Generator)" in (tmp_path / "out/noise.py").read_text()
    assert_clean(tmp_path)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.m"], "cannot read"),
        (["idle.m"], "a script cannot be called"),
        (["twice.m", "--from", "idle.m"], "idle.m never calls twice"),
        (["twice.m", "--from", "failing.m"], "failing.m stopped at line 2: no data"),
    ],
)
def test_bad_input_gets_one_message(write, pyport, tmp_path, words, message):
    write("twice.m", DOUBLE)
    write("idle.m", "x = 1;")
    write("failing.m", "x = 1;\nerror('no data');\ntwice(x)")
    result = pyport("new", *words)
    assert result.exit_code == 2
    assert message in result.stderr
    assert not list(tmp_path.glob("*.py"))


def test_real_calls_give_specs_and_examples(write, pyport, tmp_path, generated):
    write(
        "lab/lib/score.m",
        """
        function s = score(model, X, k)
          s = model.gain * X * model.w + numel(model.tags);
          if nargin > 2, s = s(k); end
        end
        """,
    )
    data = np.arange(120.0).reshape(40, 3) - 7
    write("lab/keep.txt", "mine")
    write("data/x.txt", "\n".join(" ".join(map(str, row)) for row in data))
    write(
        "lab/my demo.m",
        f"""
        clear all; clc; close all
        cd('{tmp_path}/lab'); addpath('lib');
        X = load('../data/x.txt');
        model = struct('gain', 0.5, 'w', [1; -2; 3], 'tags', {{{{'a', 'b'}}}});
        figure; plot(score(model, X)); pause;
        save keep.txt X
        save(fullfile(fileparts(mfilename('fullpath')), 'new.mat'), 'X');
        picked = score(model, X, 40)
        clear all
        input('More? ')
        """,
    )
    before = snapshot(tmp_path)
    result = pyport("new", "lab/lib/score.m", "--from", "lab/my demo.m")
    assert result.exit_code == 0
    assert "stopped at line 10" in result.stderr
    after = snapshot(tmp_path)
    new = {path.name for path in after.keys() - before.keys()}
    assert new == {"score.py", "test_score.py", "test_score.npz"}
    assert before.items() <= after.items()
    assert "k: int | None = None" in (tmp_path / "score.py").read_text()
    assert_clean(tmp_path)

    def score(model, X, k=slice(None)):
        return (model["gain"] * X @ model["w"] + len(model["tags"]))[k]

    names = generated("score")
    whole, picked = names["PAIR_1"], names["PAIR_2"]
    assert picked.args["model"].startswith(
        "struct(gain: float in 0.1..1, w: float[n] in -20..20, tags"
    )
    assert (picked.args["X"], picked.args["k"]) == ("float[m,n] in -180..180 scaled", "index(m)")
    [(model, X, k)] = picked.examples
    assert (model["tags"], model["w"].tolist(), k) == (["a", "b"], [1, -2, 3], 39)
    np.testing.assert_array_equal(X, data)
    for pair in (whole, picked):
        assert check(pair.replace(port=score), cases=100, seed=0).verdict == "agree"


def test_every_kind_of_value_survives_as_an_example(write, pyport, tmp_path, generated):
    write("count.m", "function n = count(varargin)\n  n = numel(varargin);\nend\n")
    values = (
        "uint8([1 2; 3 4]), true, single(2), 1+2i, [], ones(2, 2, 2), sparse([1 0; 0 2]), "
        "['ab'; 'cd'], {1, 'x'}, struct('a', {1, 2}), [NaN 1], repmat('é\"', 1, 50), zeros(1, 0), "
        "{}, {1; 'x'}, {1, 2; 3, 4}"
    )
    write("demo.m", f"count({values});")
    assert pyport("new", "count.m", "--from", "demo.m").exit_code == 0
    pair = generated("count")["PAIR"].replace(port=lambda *args: len(args))
    [example] = pair.examples
    assert (example[0].dtype, example[1], example[3]) == (np.uint8, True, 1 + 2j)
    assert example[6].toarray().tolist() == [[1, 0], [0, 2]]
    assert example[7:10] == [["ab", "cd"], [1, "x"], [{"a": 1}, {"a": 2}]]
    assert example[11] == 'é"' * 50
    assert check(pair, cases=10, seed=0).verdict == "agree"
    assert_clean(tmp_path)


@pytest.mark.parametrize(
    ("line", "specs", "expected"),
    [
        ("y = reshape(x, 2, 3);", "float[n]", ["reshape-order"]),
        ("y = conv(x, x, 'same');", "float[n]", ["conv-same", "convolve-or-correlate"]),
        ("y = sum(x);", "float[m,n]", ["default-dimension"]),
        ("y = sum(x);", "float[n]", []),
        ("y = x(:);", "float[m,n]", ["linear-index"]),
        ("y = 'round(x)'; % fix(x)", "float", []),
        ("mode = [1 2]; y = mode(x);", "float", []),
    ],
)
def test_hints_name_what_a_line_invites(line, specs, expected):
    found = hints.hints(Source(f"function y = f(x)\n{line}\n{line}\nend"), specs)
    assert [pitfall for hint in found for pitfall in hint.pitfalls] == [BY_ID[n] for n in expected]


def test_a_script_may_use_the_handles_of_its_plots(write, pyport):
    write("f.m", "function y = f(x)\n  y = x;\nend\n")
    write("demo.m", "h = zeros(1, 2);\nh(2) = plot(1);\nax = gca; ax.Box = 'on';\nf(1);\n")
    assert pyport("new", "f.m", "--from", "demo.m").exit_code == 0


def test_a_killed_run_leaves_nothing_behind(write, tmp_path):
    write("work/f.m", "function y = f(x)\n  y = x;\nend\n")
    write("work/demo.m", "f(1);\nsave('started', 'ans');\nwhile true, end\n")
    (temporary := tmp_path / "temporary").mkdir()
    command = [sys.executable, "-m", "pyport", "new", "f.m", "--from", "demo.m"]
    environment = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen(command, cwd=tmp_path / "work", env=environment) as new:
        while new.poll() is None and not any(temporary.rglob("started")):
            time.sleep(0.05)
        new.kill()
    assert new.returncode < 0
    for _ in range(400):
        if any(temporary.iterdir()):
            time.sleep(0.05)
    assert not any(temporary.iterdir())
    assert sorted(os.listdir(tmp_path / "work")) == ["demo.m", "f.m"]  # noqa: PTH208
