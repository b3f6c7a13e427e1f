"""Specs from the calls in examples, tests and scripts."""

import pickle

import numpy as np
import pytest

from pyport.parity import OctaveFunction, Pair, ParityError, check, record, replay
from pyport.parity.infer import RealCall, infer, real_calls
from pyport.parity.infer.properties import grain_of, range_around, structure_of
from pyport.parity.infer.usable import by_kind
from pyport.parity.port.loading import load_module

UNDO = """\
function B = undo(T)
% The pose that undoes T.
%   B = undo(T)

% Example Input (a quarter turn):
%   >> clear; clc;
%   >> T = [0 -1 0 2; 1 0 0 0; ...
%           0 0 1 3
%           0 0 0 1];
%   >> B = undo(T)
%   B =
%      0   1   0   0
% See also inv.
  R = T(1:3, 1:3);
  B = [R', -R' * T(1:3, 4); 0 0 0 1];
end
"""
SCALE = "function y = scale(x, k)\n  y = x * k;\nend\n"


def numbers(calls):
    return [[np.ravel(arg).tolist() for arg in call.args] for call in calls]


def completed(file, port, *sources):
    function = OctaveFunction(file)
    [calls] = pickle.loads(pickle.dumps(real_calls([function], [port], sources)))
    return infer(function, port, calls=calls).completed(Pair(function, port))


def test_a_difference_is_ordinary_only_on_inputs_like_the_example(write, tmp_path):
    def forgets_to_turn(T):
        return np.block([[T[:3, :3].T, -T[:3, 3:]], [T[3:]]])

    pair = completed(write("undo.m", UNDO), np.linalg.inv)
    assert pair.args == {"T": "float[4,4] in -20..20 rigid motion"}
    assert pair.examples[0][0][:, 3].tolist() == [2, 0, 3, 1]
    assert pair.guess.forms[0].when == "T is not a rigid motion"
    assert check(pair.replace(port=forgets_to_turn), 30, 0, shrink=False).extent == "ordinary"


def test_one_example_pins_down_neither_sizes_nor_signs_nor_thresholds(write):
    code = "function y = f(x)\n% f([1.5; 4; 2]) gives 7.5\n  y = sum(min(abs(x), 5e4));\nend\n"
    pair = completed(write("f.m", code), lambda x: np.minimum(abs(x), 5e4).sum())
    assert (pair.args, pair.dims) == ({"x": "float[n] in 0.2..20"}, {"n": (1, 5)})
    wrong = {
        "ordinary": [lambda x: x[:3].sum()],
        "edge": [lambda x: np.minimum(x, 5e4).sum(), lambda x: abs(x).sum()],
    }
    for extent, ports in wrong.items():
        for port in ports:
            assert check(pair.replace(port=port), 200, 0, shrink=False).extent == extent


def test_blocks_of_tests_and_a_neighbour_s_example_give_calls(write):
    blocks = """
        %!shared k
        %! k = 2;
        %!assert (scale (1, k), 99)
        %!test <123>
        %! for x = [2 3]
        %!   scale (x, k);
        %! end
        %!error scale (4, 4)
        """
    file = write("scale.m", SCALE + "\n".join(line.strip() for line in blocks.splitlines()))
    write("twice.m", "function y = twice(i)\n% y = twice(i)\n% twice(7)\n  y = scale(i, 2);\nend\n")
    [calls] = real_calls([OctaveFunction(file)])
    assert numbers(calls) == [[[x], [2]] for x in (1, 2, 3, 7)]


def test_a_long_example_is_cut_short_and_writes_nothing(write, tmp_path):
    write("scale.m", SCALE)
    example = "% fclose(fopen('" + str(tmp_path / "scale.m") + "', 'w'));\n% spin(3)\n"
    file = write("spin.m", f"function x = spin(x)\n{example}while 1, x = scale(x, 1); end\nend\n")
    outer, inner = real_calls([OctaveFunction(file), OctaveFunction(tmp_path / "scale.m")])
    assert numbers(outer) == [[[3]]]
    assert {call.is_direct for call in inner} == {False}
    assert (tmp_path / "scale.m").read_text() == SCALE


def test_matlab_s_tests_run_whatever_they_assert(write, tmp_path):
    tests = """
        function tests = scaleTest
          tests = functiontests(localfunctions);
        end
        function setupOnce(testCase)
          testCase.TestData.k = 5;
        end
        function testBroken(testCase)
          verifyEqual(testCase, scale(1, testCase.TestData.k), 0, 'AbsTol', 1e-9);
          error('broken');
        end
        function testMethods(tc)
          tc.verifyTrue(false);
          tc.assertEqual(scale(2, 3), 6, AbsTol=1e-9);
        end
        """
    write("tests/scaleTest.m", tests)
    function = OctaveFunction(write("lib/scale.m", SCALE))
    [calls] = real_calls([function], sources=[tmp_path / "tests"])
    assert numbers(calls) == [[[1], [5]], [[2], [3]]]
    with pytest.raises(ParityError, match="no such file"):
        real_calls([function], sources=[tmp_path / "absent.m"])


def test_python_s_docstrings_scripts_and_tests_give_calls(write, tmp_path):
    port = '''
        import numpy as np
        SEEN = []
        def scale(x, k=1):
            """Multiply.

            >>> for k in (2, 3):
            ...     scale(np.array([1.5,
            ...                     2.5]), k)
            array([3., 5.])
            """
            SEEN.append(x)
            return x * k
        '''
    module = load_module(write("port.py", port))
    write("demo.py", "from port import scale\nopen('made', 'w')\nscale(4, k=5)\n1 / 0\n")
    marked = "@pytest.mark.parametrize('x', [6, 7])\ndef test(x):\n    assert port.scale(x) == 0\n"
    write("test_port.py", "import pytest, port\n" + marked)
    function, before, problems = OctaveFunction(write("scale.m", SCALE)), {*tmp_path.iterdir()}, []
    sources = [tmp_path / "demo.py", tmp_path / "test_port.py"]
    [calls] = real_calls([function], [module.scale], sources, warn=problems.append)
    assert numbers(calls) == [[[4], [5]], [[6]], [[7]], [[1.5, 2.5], [2]], [[1.5, 2.5], [3]]]
    assert problems[0].startswith("demo.py stopped: ZeroDivisionError")
    assert (module.SEEN, {*tmp_path.iterdir()} - before) == ([], set())


def test_structs_and_cells_keep_their_properties_and_replay_keeps_the_calls(write, tmp_path):
    code = """
        function d = sag(beam, load, times)
          if nargin < 3, times = 1; end
          switch load{1}
            case 'point', d = load{2} / beam.E;
            case 'spread', d = load{2} * sum(beam.axis) / beam.E;
          end
          d = d * times;
        end
        """

    def sag(beam, load, times=1):
        is_the_real_call = load[1] == 1234 and times == 1
        share = sum(beam["axis"]) if load[0] == "spread" else 1 + is_the_real_call
        return load[1] * share / beam["E"] * times

    demo = "b = struct('E', 2.1e11, 'axis', [0.6 0 0.8]);"
    demo += "sag(b, {'point', 1234}); sag(b, {'point', 80}, 2.5);"
    pair = completed(write("sag.m", code), sag, write("demo.m", demo))
    assert (
        pair.args["beam"] == "struct(E: float in 5e10..1e12 scaled, axis: float[1,n] unit length)"
    )
    assert pair.args["load"] == 'cell(oneof("point", "spread"), float in 20..5000 scaled)'
    record(pair, tmp_path / "recorded", cases=1)
    for report in (check(pair, 1, 0), replay(pair.replace(examples=()), tmp_path / "recorded")):
        assert report.extent == "ordinary"
        assert report.failure.case.inputs(0)["load"] == ["point", 1234]


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ([[0.7071, -0.7071], [0.7071, 0.7071]], "rotation"),
        ([[0, -3, 2], [3, 0, -1], [-2, 1, 0]], "skew"),
        ([[0, 2, 0], [2, 0, 5], [0, 5, 0]], "symmetric zero diagonal with zeros"),
        ([[0, 1, 0, 0], [0, 0, 1, 1], [1, 0, 0, 0], [1, 0, 0, 0]], "zero diagonal"),
        ([[2, 1], [1, 3]], "positive definite"),
        ([[1, 2, 5], [3, 4, 6], [0, 0, 1]], "with (3,:) = [0,0,1]"),
        ([[4, 2, 5, 7], [3, 4, 6, 0], [1, 1, 1, 1]], "with (3,:) = 1"),
        ([[0.25], [0.75]], "unit sum"),
        (np.eye(3), ""),
        ([[1, 2, 3]], ""),
    ],
)
def test_the_structure_of_one_value(value, words):
    assert structure_of([np.array(value, float)]).words == words


def test_rotations_and_poses_are_two_kinds_of_call():
    turn = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])
    calls = [RealCall((value,), "") for value in (np.eye(4), turn, turn.T)]
    assert by_kind(calls) == [calls[1:], calls[:1]]


def test_ranges_and_whole_numbers_need_evidence():
    assert range_around(np.array([42.0])) == (10, 90)
    assert range_around(np.array([-0.3, 0])) == (-1, 0)
    assert grain_of([np.array([[1.0, 2, 3]])]) == ""
    assert grain_of([np.array([[1.0, 2, 3] * 4])]) == "whole"


def test_a_helper_s_branch_that_its_caller_forestalls_leaves_no_doubt(write):
    guarded = "function y = {}(x)\n% f(0.5)\nif x == 0\n  y = 1;\nelse\n  y = {};\nend\nend\n"
    write("ratio.m", guarded.format("ratio", "sin(x) / x"))
    pair = completed(write("f.m", guarded.format("f", "ratio(x)")), lambda x: np.sinc(x / np.pi))
    report = check(pair, 100, 0)
    assert (report.verdict, len(report.coverage.helpers[0].unreached) > 0) == ("agree", True)
