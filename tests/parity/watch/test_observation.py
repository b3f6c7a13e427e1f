"""What a watched copy observes, and that its probes disturb nothing."""

import numpy as np
import pytest

from pyport.parity import OctaveFunction
from pyport.parity.octave.session import Noting
from pyport.parity.watch import Aspect, WatchedCopy, observe_script, watchpoints


def watched(function, aspects, **options):
    if isinstance(function, str):
        function = OctaveFunction.from_source(function)
    return WatchedCopy(function, watchpoints(function.program, aspects), **options)


def test_each_case_has_its_own_path_also_one_that_raises():
    source = "function y = f(x)\nif x > 1, error('no'); end\nfor i = 1:x\ny = i;\nend\ny = x;\nend"
    seen = watched(source, Aspect.REACHED).observe([[0.0, 2.0, 1.0]], 3, 1)
    branches = [[(p.kind, p.line) for p in one.reached if p.kind != "statement"] for one in seen]
    assert branches == [[("missing else", 2)], [("if", 2)], [("missing else", 2), ("loop", 3)]]
    assert [point.line for point in seen[2].reached if point.kind == "statement"] == [2, 3, 4, 6]
    assert (seen[1].error.line, seen[2].outputs) == (2, (1,))


def test_decisions_have_an_outcome_and_a_distance():
    decisions = {
        "x(end) >= 5": ([False], [1]),
        "x == 4": ([False, False, True], [3, 6, 0]),
        "'b' < 'e'": ([True], [3]),
        "int8(100) > int8(-100)": ([True], [200]),
        "Inf ~= Inf": ([False], [0]),
        "abs(x)": ([False, True, False], [1, 2, 4]),
        "max(x, 0)": ([True, False, True], [1, 2, 4]),
        "[~, k] = min(x)": ([1], [3]),
        "max([x; 0 0 9], [], 2)": ([2, 2], [3, 9]),
        "max(7)": ([0], [np.inf]),
        "max([])": ([], []),
        "@sin == @cos": ([], []),
    }
    source = "\n".join(["function f(x)", *(f"{code};" for code in decisions), "end"])
    [seen] = watched(source, Aspect.DECISIONS).observe([[np.array([[1.0, -2, 4]])]], 1, 0)
    found = [(d.outcome.ravel().tolist(), d.distance.ravel().tolist()) for d in seen.decisions]
    assert (seen.error, found) == (None, list(decisions.values()))


def test_variables_have_a_class_and_a_shape_and_small_ones_a_value():
    source = """function [y, unset] = f(x, absent)
      [n, ~] = size(x); big = zeros(3, 4, 5, 'single') * 1i + 1i;
      for c = 'a', y.name = c; end
    end"""
    copy = watched(source, Aspect.VARIABLES, value_bytes=100)
    [seen] = copy.observe([[np.ones((2, 3), np.uint8)]], 1, 1)
    found = [(at.point.kind, v) for at in seen.variables for v in at.variables]
    assert [(kind, v.name, v.class_name, v.shape) for kind, v in found] == [
        ("entry", "x", "uint8", (2, 3)),
        ("assignment", "n", "double", (1, 1)),
        ("assignment", "big", "single", (3, 4, 5)),
        ("counter", "c", "char", (1, 1)),
        ("assignment", "y", "struct", (1, 1)),
        ("exit", "y", "struct", (1, 1)),
    ]
    big, last = found[2][1], found[-1][1]
    assert (big.is_complex, big.value, last.value) == (True, None, {"name": "a"})


def test_calls_that_return_have_their_arguments_as_they_were_passed(write):
    write("g.m", "function y = g(a, ~, varargin)\na = 0;\nif nargin == 1, error('no'); end\ny = a;")
    write("h.m", "function y = h(a, b)\narguments\na\nb = 9\nend\ny = a;\nreturn\nend")
    body = "y = g(x, 2, 3);\ntry, g(4); end\ny = arrayfun(@h, x);"
    function = OctaveFunction(write("f.m", f"function y = f(x)\n{body}\nend"))
    for x, seen in zip(
        (1, 5), watched(function, Aspect.CALLS).observe([[1.0, 5.0]], 2, 1), strict=True
    ):
        calls = [(c.caller, c.line, c.point.function.name, c.args) for c in seen.calls]
        assert calls == [(function.path, 2, "g", [x, 2, 3]), (function.path, 4, "h", [x])]


@pytest.mark.parametrize(
    ("file", "script"),
    [
        ("f.m", "for i = 1:200, g(i); end\nclear all\nf([1 2]);"),
        ("lib/f.m", "function demo()\ncd lib\nfor i = 1:200, g(i); end\nf([1 2]);\nend"),
        ("+tools/f.m", "for i = 1:200, g(i); end\ntools.f([1 2]);"),
    ],
)
def test_a_script_s_calls_are_thinned_out_but_a_new_shape_is_kept(write, file, script):
    name = "tools.f" if "+" in file else "f"
    write("lib/g.m" if "lib" in file else "g.m", f"function g(x)\n{name}(x);\nend")
    function = OctaveFunction(write(file, "function y = f(x)\ny = x;\nend"))
    seen = observe_script(write("demo.m", script), [function], 10)
    assert seen.error is None
    calls = [(call.caller.name, call.args[0].max()) for call in seen.calls]
    assert calls == [*(("g.m", i) for i in (*range(1, 13), 16, 32, 64, 128)), ("demo.m", 2)]


def test_a_case_is_stopped_when_its_notes_are_full():
    copy = watched("function f(x)\nwhile x\nend\nend", Aspect.ALL)
    endless, short = copy.observe([[1.0, 0.0]], 2, 0, max_notes=50)
    assert (endless.is_complete, len(endless.events), short.is_complete) == (False, 50, True)


DELICATE = """\
function [y, z] = f(x, unused, w)
  x + 1;
  if x > 0, y = ans, else y = 0, end
  names = who()'
  counts = [nargin, nargout, isargout(1), exist('w')]
  if x > 0 | error('not short-circuited'), disp either, end
  while x < 0 & error('not short-circuited'), end
  x < 0 && error('not short-circuited');
  v = [1 -2 x>1 x <1 abs(x) -abs(-x)]
  v(min(end, 9)) = v(end > 1) + v(max(v(1:end - 1) > v(end)))
  if(x>0)z=rand()<2,end
  if x > ... a comment
     1, z = 2
  elseif[x]==1
    z = randn()
  end
  switch x case{1,2}z(2)=3;end
  try error('a:b', 'caught'), catch problem, disp(problem.message), end
  try, error('ignored'), end
  lasterr
  max = [4 5]; max(2)
  h = @(t) abs(t) > 1
  [~, k] = min([3 1 2])
  do k++; until k >= 3
  format long
end
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_probes_disturb_nothing(newline):
    function = OctaveFunction.from_source(DELICATE.replace("\n", newline))
    copy = watched(function, Aspect.ALL, value_bytes=100)
    arguments, seeds = ([[1.0], [0.0]], 1, 2), np.array([7.0])
    original = function.run(*arguments, seeds=seeds, capture=True)
    assert not original.errors
    noted = copy.function.run(*arguments, seeds=seeds, capture=True, noting=Noting(1e4, 1e6))
    assert noted.printed == original.printed
    [seen] = copy.observe(*arguments, seeds=seeds)
    np.testing.assert_equal(seen.outputs, original.case(0))
    assert len(seen.decisions) == 18
