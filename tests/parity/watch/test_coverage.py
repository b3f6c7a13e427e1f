"""Which lines of a reference a check ran. Each source marks the lines that no case reaches."""

import struct

import pytest
from hypothesis import given, strategies

from pyport.parity import OctaveFunction, Pair, check, check_inputs
from pyport.parity.judge.difference import Status
from pyport.parity.render.listings import reference_listings
from pyport.parity.render.unreached import never_run
from pyport.parity.watch import copy

EVERY_CONSTRUCT = """\
% A comment before the signature.
function y = f(x)
  %{
  y = 'a block comment';
  %}
  y = [1, ...
       2;
       3, 4];
  if x > 5 && ...
     x < 9
    y = ... % never
      3;
  elseif x >= 0 % if end
    y = 'end ( % if';
  else
    y = 5; % never
  end
  if x > 7, y = 1; end
  switch y(end)
    case {1, ...
          2}
      y = 3; % never
    case 3, y = 4; % never
    otherwise
      y = g(x);
  end
  try
    error('stop');
  catch problem
    k = 0;
  end
  do
    k++;
  until k > 1
  while k < 4
    k += 1;
    continue
    k = 9; % never
  end
  for i = []
    k = 9; % never
  end
  unwind_protect
    h = @(z) z + 1;
  unwind_protect_cleanup
    k = h(k);
  end_unwind_protect
  if x < 2
    return
  else y = 0; % never
  end
  y = unused(x); % never
end

function z = g(x)
  z = x;
  if x > 2
    z = 0; % never
  end
end

function z = unused(x)
  z = x; % never
end
"""


def marked(source):
    return tuple(n for n, line in enumerate(source.splitlines(), 1) if line.endswith("% never"))


def identity(reference, spec="float in 0..1", **options):
    if isinstance(reference, str):
        reference = OctaveFunction.from_source(reference)
    return Pair(reference, lambda x: x, args={"x": spec}, **options)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_every_construct(tmp_path, newline):
    path = tmp_path / "f.m"
    path.write_text("\ufeff" + EVERY_CONSTRUCT, newline=newline)
    report = check(identity(path), cases=40, seed=0)
    assert report.verdict == "agree"
    assert report.coverage.missed == marked(EVERY_CONSTRUCT)
    assert (report.coverage.partly, report.coverage.unwatched) == ((18,), ())
    assert {6, 9, 13, 14, 18, 25, 30, 33, 36, 46, 49, 56} <= set(report.coverage.ran)


def test_a_line_that_one_case_in_thousands_reaches():
    seen = []
    check(identity("function x = f(x)\nend").replace(port=lambda x: seen.append(x) or x), 2000, 0)
    rare = next(x for x in reversed(seen) if seen.count(x) == 1 and len(repr(x)) > 15)
    # Spelled as text, since a number in the source would be tried as an input.
    source = (
        f"function x = f(x)\nif x == hex2num('{struct.pack('>d', rare).hex()}')\nx = +x;\nend\nend"
    )
    pair = identity(source)
    report = check(pair.replace(port=lambda x: seen.append(x) or x), 2000, 0)
    assert seen.count(rare) == 2
    assert report.coverage.missed == ()
    assert check(pair, 2000, 1).coverage.missed == (3,)


@pytest.mark.parametrize(
    "opening",
    [
        *("persistent p = 1;", "global G", "clear functions", "restoredefaultpath();"),
        *("x + 0; if true, x = ans; end", "if true, x *= numel(who()); end"),
        "arguments, x (1,1) double, end",
    ],
)
def test_references_that_keep_clear_or_inspect_state(opening):
    source = f"""function y = f(x)
      {opening}
      y = g(x);
    function y = g(x)
      y = x;
      if x == 3
        y = 3;
      elseif x == 4
        y = 0; % never
      end"""
    report = check(identity(source, "int in 0..1", examples=[(0,), (3,)]), cases=2, seed=0)
    assert (report.verdict, report.coverage.missed) == ("agree", marked(source))


@pytest.mark.parametrize("name", ["+shapes/f.m", "private/f.m", "unlike.m"])
def test_files_in_other_places(write, name):
    path = write(name, "function y = f(x)\ny = x;\nif x > 2\ny = 0;\nend\nend")
    assert check(identity(path), cases=10, seed=0).coverage.missed == (4,)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("if x > 5, y = 0; end", "part of line 3"),
        ("if x < 5, y = x; end", "the missing else at line 3"),
        ("if x < 5\nelseif x < 6\ny = 0;\nend", "lines 4-5 and the missing else at line 3"),
        ("if x < 5\nelse % nothing\nend", "the empty else at line 4"),
        ("switch 1, case 1, end", "the missing otherwise at line 3"),
        ("try, y = x; end % catch", "the missing catch at line 3"),
        ("try, y = x; catch, end", "the empty catch at line 3"),
        ("while x > 5, end", "the empty loop at line 3"),
        ("x > 5 && g(x);\nend\nfunction y = g(x)\ny = x;", "line 6"),
        ("return\ny = 0;", "line 4"),
        ("if x > 5\ny = 0;\nend\n" * 10, "lines 4, 7, 10, 13, 16, 19, 22, 25 (and 2 more)"),
        ("if x > 0.5, clear all; y = 0.5; end\nif y > 5, y = 0; end", "part of line 4"),
    ],
)
def test_what_never_ran_is_named(body, expected):
    pair = identity(f"function y = f(x)\ny = x;\n{body}\nend")
    report = check(pair.replace(port=lambda x: min(x, 0.5) if "clear" in body else x), 12, 0)
    assert never_run(report) == f"{expected} of f.m"


def test_helper_files_that_were_entered_are_covered_and_few_are_named(write):
    helper = "function y = {}(x)\ny = x;\nif x > 2\ny = unused(x);\nend\nend"
    for name in ("a", "private/b", "c", "d", "unused"):
        write(f"{name}.m", helper.format(name.removeprefix("private/")))
    report = check(identity(write("f.m", "function y = f(x)\ny = a(b(c(d(x))));\nend")), 5, 0)
    missed = {helper.file.stem: helper.missed for helper in report.coverage.helpers}
    assert missed == dict.fromkeys("abcd", (4,))
    assert never_run(report).count("line 4 of") == 3
    assert never_run(report).endswith("; code in 1 more file")
    marks = [[mark for _, _, mark in shown.lines] for shown in reference_listings(report, None)]
    assert marks[1:] == [["", "ran", "ran", "missed", "", ""]] * 3


@given(strategies.just(0.5))
def test_an_input_from_hypothesis_is_not_watched(x):
    assert check_inputs(identity("function x = f(x)\nif x, end\nend"), [x]).coverage is None


# Only the copy is run from a folder of this name.
IN_COPY = "~isempty(strfind(dbstack('-completenames')(1).file, '/copies/'))"


@pytest.mark.parametrize("trouble", ["y = 7;", "error('no');", "eval('while true, end');"])
def test_trouble_in_the_copy_costs_only_the_coverage(write, trouble):
    source = f"function y = f(x)\ny = x;\nif {IN_COPY}\n{trouble}\nend\nend"
    report = check(identity(write("f.m", source)), 4, 0, budget=0.3)
    assert report.verdict == "agree"
    assert (report.coverage.missed, report.coverage.unwatched) == ((), (4,))


def test_a_check_that_fills_its_budget_leaves_the_rest_unwatched():
    source = "function y = f(x)\nfor i = 1:2000\ny = x;\nend\nif x > 2\ny = 0;\nend\nend"
    report = check(identity(source), seed=0, budget=1)
    assert (report.budget, never_run(report)) == (1, "")


def test_code_that_cannot_be_skipped_needs_no_copy(write, monkeypatch):
    write("g.m", "function y = g(x)\ny = x;\nend")
    pair = identity(write("f.m", "function y = f(x)\ny = h(g(x));\nfunction y = h(x)\ny = x;"))
    monkeypatch.delattr(OctaveFunction, "edited")
    coverage = check(pair, 5, 0).coverage
    assert (coverage.ran, coverage.helpers[0].ran) == ((2, 4), (2,))


def test_a_file_that_the_parser_cannot_read_is_checked_unwatched():
    report = check(identity(f"function y = f(x)\ny = x{' + 0' * 300};\nend"), 5, 0)
    assert (report.verdict, report.coverage) == ("agree", None)


def test_a_path_left_to_chance_is_not_said_never_to_run():
    source = "function y = f(x)\ny = x;\nif rand() < 1e-9\ny = +x;\nend\nend"
    assert check(identity(source), 5, 0).coverage.unwatched == (4,)


def test_a_hot_loop_loses_its_probes_and_its_last_turn_is_seen(monkeypatch):
    copies, insertions = [], copy.insertions
    monkeypatch.setattr(copy, "insertions", lambda p, n: copies.append(p) or insertions(p, n))
    loop = "for i = 1:1e5\nif i == 1e5\ny = x;\nelseif i < 0\ny = 0;\nend\nend"
    pair = identity(f"function y = f(x)\n{loop}\nend")
    assert check_inputs(pair, [0.5]).coverage.missed == (6,)
    assert len(copies[0]) > len(copies[-1])


def test_reruns_that_measure_noise_do_not_count():
    source = "function y = f(x)\ny = 1e3 * (x - 0.3);\nif x ~= 0.300001\ny = +y;\nend\nend"
    pair = identity(source).replace(port=lambda x: 1e3 * x - 300.00000000000006)
    report = check_inputs(pair, [0.300001])
    assert report.counts[Status.WITHIN_NOISE] == 1
    assert report.coverage.missed == (4,)


def test_an_output_that_only_the_port_reveals():
    source = "function [y, z] = f(x)\ny = x;\nif nargout > 1\nz = x;\nend\nend"
    pair = identity(source, returns={"y": "value"}).replace(port=lambda x: (x, x))
    assert check_inputs(pair, [0.5]).coverage.missed == ()


def test_cases_that_raise_or_recurse_without_end():
    source = "function y = f(x)\nif x > 2\ny = f(x);\nerror('no'); % never\nend\ny = x;\nend"

    def port(x):
        return port(x) if x > 2 else x

    report = check(identity(source, "int in 0..3").replace(port=port), cases=20, seed=0)
    assert (report.verdict, report.coverage.missed) == ("agree", marked(source))


@pytest.mark.parametrize("ends", [("end", ""), ("", "end")], ids=["subfunction", "nested"])
def test_other_functions_of_the_file(ends):
    source = f"""function y = f(x)
      y = g(x);
      {ends[0]}
      function y = g(x)
        y = x;
        if x > 2
          y = 0; % never
        end
      end
      {ends[1]}"""
    assert check(identity(source), cases=20, seed=0).coverage.missed == marked(source)


def test_the_second_call_of_a_function_with_a_memory_is_not_missed():
    source = """function y = f(x)
      persistent n
      if isempty(n), n = 0; end
      if ~isempty(x), n = n + 1; end
      y = n;
    end"""
    pair = Pair(OctaveFunction.from_source(source), lambda x: 1, {"x": "float"})
    unreached = check(pair, 200, 0).coverage.unreached
    assert [(point.kind, point.line) for point in unreached] == [("missing else", 4)]
