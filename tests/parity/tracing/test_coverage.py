"""Which lines of a reference a check ran. Each source marks the lines that no case reaches."""

import struct

import pytest

from pyport.parity import OctaveFunction, Pair, check, check_inputs
from pyport.parity.judge.difference import Status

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
    case 3, y = 4;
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
  else y = 0;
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
    assert report.coverage.unwatched == (23, 50)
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
    ["persistent p = 1;", "global G", "clear functions", "restoredefaultpath();", "eval = 1;"],
)
def test_references_that_keep_or_clear_state(opening):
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


@pytest.mark.parametrize("body", ["x + 0;\ny = ans;", "dbclear all\ny = x;"])
def test_code_that_a_breakpoint_would_disturb_is_not_watched(body):
    report = check_inputs(identity(f"function y = f(x)\n{body}\nend"), [0.5])
    assert (report.verdict, report.coverage) == ("agree", None)


def test_no_breakpoint_outlives_the_check():
    source = "function y = f(x)\ny = x;\nif x > 2\ny = numel(feval('dbstatus'));\nend\nend"
    pair = identity(source)
    assert check(pair, cases=10, seed=0).coverage.missed == (4,)
    assert pair.function(3) == 0


def test_reruns_that_measure_noise_do_not_count():
    source = "function y = f(x)\ny = 1e3 * (x - 0.3);\nif x ~= 0.3001\ny = +y;\nend\nend"
    pair = identity(source).replace(port=lambda x: 1e3 * x - 300.00000000000006)
    report = check_inputs(pair, [0.3001])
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


def test_dropping_one_breakpoint_drops_no_other():
    calls = "".join(f"  y = g{k}(y, i);\n" for k in range(4))
    late = "y = x;\nif i > 1\ny = x;\nif i > 2\ny = x;\nend\nend\nend\n"
    helpers = "".join(f"function y = g{k}(x, i)\n{late}" for k in range(4))
    source = f"function y = f(y)\nfor i = 1:3\n{calls}end\nend\n{helpers}"
    assert check_inputs(identity(source), [0.5]).coverage.missed == ()


def test_a_file_that_shrinks_or_goes_while_its_breakpoints_are_set(write):
    source = "function y = f(x)\npersistent p\ny = x;\nif x > 2\ny = getpid();\nend\nend"
    pair = identity(write("f.m", source))
    process = pair.function(3)
    assert check_inputs(pair, [0.5]).coverage.missed == (5,)
    write("f.m", "function y = f(x)\nif x > 2\ny = 0;\nend\ny = x;\nclear('z');")
    assert check_inputs(pair, [0.5]).coverage.missed == (3,)
    pair.function.path.unlink()
    assert OctaveFunction.from_source("function y = g()\ny = getpid();")() == process


@pytest.mark.parametrize("ends", [("end", ""), ("", "end")], ids=["subfunction", "nested"])
def test_breakpoints_of_one_batch_do_not_wake_in_the_next(ends):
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
    pair = identity(source)
    for _ in range(2):
        assert check(pair, cases=20, seed=0).coverage.missed == marked(source)
