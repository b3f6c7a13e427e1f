"""Outputs, errors, printing and plots."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pyport.parity import OctaveError, Pair, check


@pytest.mark.parametrize("unassigned", "abc")
@pytest.mark.parametrize("inputs", ["x", ""])
def test_an_unassigned_output_is_an_error(octave, unassigned, inputs):
    body = "".join(f"{name} = 1;" for name in "abc" if name != unassigned)
    with pytest.raises(OctaveError):
        octave(body, inputs, "a, b, c")(*[1] * len(inputs), nargout=3)


@pytest.mark.parametrize("body", ["if x > 1, y = 5; end", "y = 5; if x < 2, clear y; end"])
def test_a_single_call_never_returns_an_earlier_result(octave, body):
    function = octave(body)
    assert function(2.0) == 5
    with pytest.raises(OctaveError):
        function(1.0)


def test_outputs_that_are_missing_in_some_cases(octave):
    function = octave("varargout = num2cell(1:x);", outputs="varargout")
    none, one, two = function.map([(0,), (1,), (2,)], nargout=2)
    assert isinstance(none, OctaveError) and isinstance(one, OctaveError) and two == (1, 2)
    with pytest.raises(OctaveError):
        function(0.0)


def test_nargin_and_nargout_are_what_the_caller_gave(octave):
    function = octave("y = nargin; z = nargout;", "varargin", "y, z")
    assert function(nargout=2) == (0, 2)
    assert function(1, 2, 3) == 3
    assert function(1, nargout=0) is None
    assert function.run([[1.0]], 1, 1, seeds=[5.0]).case(0) == (1,)


def test_an_error_keeps_its_identifier_and_line_and_its_batch(octave):
    function = octave("y = x;\nif x == 2, error('my:id', 'bad é %d', x); end")
    first, error, third = function.map([(1,), (2,), (3,)])
    assert (first, third) == ((1,), (3,))
    assert (error.identifier, str(error)) == ("my:id", "bad é 2 (f.m:3)")


@pytest.mark.parametrize("call", ["input('?')", "keyboard", "exit", "quit(1)", "kbhit()"])
def test_what_needs_a_person_is_an_error(octave, call):
    function = octave(f"if x, {call}; end\ny = 5;")
    with pytest.raises(OctaveError, match="cannot run unattended"):
        function(1)
    assert function(0) == 5


def test_printing_is_dropped_unless_it_is_asked_for(octave, capfd):
    function = octave("y = x\nfprintf('%s', blanks(x));\nfprintf(2, 'é');\nwarning('careful');")
    assert function(10**6) == 10**6
    assert capfd.readouterr() == ("", "")
    printed = function.run([[1.0, 2.0]], 2, 1, capture=True).printed
    assert printed == [f"y = {n}\n{' ' * n}éwarning: careful\n" for n in (1, 2)]


def test_results_are_not_even_formatted_unless_the_code_reads_them(octave):
    assert octave("y = silent_functions();")(0)
    assert octave("y = evalc('x');")(3) == "x = 3\n"


def test_a_failure_shows_what_the_reference_printed(octave):
    pair = Pair(octave("disp('working'); y = x + 1;"), lambda x: x, {"x": "float"})
    assert check(pair, cases=20, seed=0).failure.printed == "working\n"


def test_plots_and_pauses_do_nothing(octave):
    body = """
        figure; clf; hold on; subplot(1, 2, 1); pause; pause(1000);
        h = zeros(1, 2); h(2) = plot(1:3, 'r--', 'LineWidth', 2);
        lines = plot(1:3, magic(3), 'k', 1:2, 1:2); set(lines(4), 'Color', 'r'); delete(h(2));
        limits = xlim(); along = linspace(limits(1), limits(end)); plot(along, 2 * along + 1);
        box = axis; axis([box(1:2), 0, max(box(4), 1)]); title(sprintf('%g', box(1)));
        [c, g] = contour(magic(3)); clabel(c, g); colormap(gray); imagesc(magic(3)); hist(1:9);
        set(gca, 'XTick', get(gca, 'YTick')); set(0, 'DefaultAxesFontSize', 12);
        legend('a'); drawnow; print('-dpng', 'a.png'); close all;
        y = x + numel(lines);"""
    assert octave(body, timeout=10)(1) == 5


@pytest.mark.parametrize(
    "body",
    [
        "tiledlayout(1, 2); h = plot(x); h.LineWidth = 2; ax = gca; ax.Box = 1; histogram(x);",
        "ax = nexttile; ax.XAxis.Color = 'r'; ax.YAxis(2).Label.Color = 1; a = ax.XAxis; a.b = 1;",
        "h = plot(magic(3)); h(2).Color = 'r'; h(end).Color(4) = 0.5; assert(numel(h) == 3);",
        "ax = axes; assert(length(plot(ax, 1:3, magic(3))) == 3); hold(ax, 'on');",
        "ax = gca; plot(ax.XLim, [0 0]); text(mean(ax.XLim), ax.YLim(2) * 0.9, 'a');",
        "a = plot(1); b = plot(2); h = [a b]; legend(h, 'a'); assert(size([h; h]'), [2 2]);",
        "h = []; for k = 1:2, h = [h, plot(k)]; end; h(1).Color = 'r'; h(1) = []; set(h, 'a', 1);",
        "for k = 1:2, h(k) = subplot(1, 2, k); end; h(2).Box = 'on'; linkaxes(h); legend(flip(h));",
        "h = gobjects(2, 1); h(1) = plot(1); h(1).Color = 'r'; assert(isgraphics(h) == [1; 0]);",
        "h = zeros(1, 2); h(2) = plot(1); ax = gca; ax.Box = 'on'; assert(ishandle(h(2)));",
        "h = [];\nfor k = 1:2\np = plot(k);\nh(end + 1) = p;\nend",
        "s.h = NaN(1, 2); s.h(1) = plot(1); s.ax = gca; s.ax.Box = 'on'; c = {gca}; c{1}.a = 1;",
        "f = figure; f.Position(3) = 5; f.Position(3:4) = 2 * f.Position(3:4); close(f);",
        "h = plot(1); assert(isvalid(h) && h == h); delete(h); assert(~ishandle(h));",
        "f = figure; close all; g = figure; assert(~isgraphics(f) && isgraphics(g) && f ~= g);",
        "set(groot, 'defaultAxesToolbarVisible', 'off'); r = groot; plot(r.ScreenSize);",
        "yyaxis left; polarplot(1); heatmap(magic(3)); subtitle('a'); exportgraphics(gcf, 'a');",
        "a = animatedline; addpoints(a, 1, 2); c = parula(3); colororder(c(1:2, :));",
        "h = plot(magic(2)); arrayfun(@(p) set(p, 'a', 1), h); [h.LineWidth] = deal(2);",
        "[~, h] = contour(magic(3)); h.LineWidth = 2; t = get(gca, 'Title'); t.Color = 'r';",
        "h = plot(magic(2)); for p = h', p.Color = 'r'; end",
        "a = gca; b = gca; a.Box = 'on'; for ax = [a b], ax.Box = 'on'; hold(ax, 'on'); end",
        "for k = 1:2, h(k) = plot(k); end; for p = h, set(p, 'a', 1); end",
        "h = zeros(1, 2);\nh(2) = ...\n plot(1, ...\n 2); % h.Color",
        "a = gca; a.Box = 'on';\nfor ax = ...\n [a, ...\n a]\nax.Box = 'on';\nend",
        "g = @() plot(1); h = g(); h.Color = 'r'; eval('p = plot(1); p.Color = 1;');",
        "b = bar(magic(3)); b(2).CData(1, :) = 0; text(b(1).XEndPoints, b(1).YData, 'a');",
    ],
)
def test_code_that_uses_handles_runs(octave, body):
    assert octave(f"{body}\ny = 2 * x;")(1) == 2


def test_a_handle_that_is_returned_is_nan(octave):
    assert np.isnan(octave("y = plot(x);")(1))


def test_a_handle_is_returned_as_nan_by_a_function_that_keeps_state(octave):
    assert np.isnan(octave("global g\ng = 1; y = plot(x);")(1))


def test_the_users_own_function_wins_even_when_given_a_handle(project):
    files = {
        "f.m": "function y = f(x)\nh = style(x); h.Color = 'r'; y = histogram(x) + isvalid(h);",
        "style.m": "function h = style(x)\nh = plot(x);",
        "histogram.m": "function y = histogram(x)\ny = 10 * x;",
        "isvalid.m": "function y = isvalid(h)\ny = 5;",
    }
    assert project(files)(1) == 15


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("[~, y] = stairs([1 2], [3 4]);", [[3], [3], [4]]),
        ("[~, y] = bar([1 2], [3 4]); y = max(y);", [[3, 4]]),
        ("[y, ~] = barh([1 2], [3 4]); y = numel(y);", [[8]]),
        ("[t, y] = fplot(@(t) 2 * t, [0 1]); y = y(end);", [[2]]),
        ("y = hist([1 1 2], 2);", [[2, 1]]),
        ("ax = gca; y = hist(ax, [1 1 2], 2);", [[2, 1]]),
        ("y = rows(jet()) == rows(get(0, 'defaultfigurecolormap')) && rows(gray()) > 1;", [[1]]),
        ("y = contourc([0 0; 2 2], [1 1])(2, :);", [[2, 1.5, 1.5]]),
    ],
)
def test_what_plotting_functions_compute_is_still_computed(octave, body, expected):
    assert_array_equal(octave(body)(0), expected)


@pytest.mark.parametrize(
    "body",
    [
        "y = contour(magic(3));",
        "[c, h] = contourf(magic(3)); y = size(c, 2);",
        "y = rows(colormap());",
        "y = max(xlim()(2), 5);",
        "y = 0; if ylim()(1) < 5, y = 1; end",
        "y = 0; if isempty(get(gca, 'Children')), y = 1; end",
        "y = {1, double(axis())};",
        "h = histogram([1 2 2]); y = h.Values;",
        "ax = gca; y = 2 * ax.XLim(2);",
        "ax = gca; y = double(strcmp(ax.XScale, 'log'));",
        "f = figure; y = 0; if f.Number == 1, y = 1; end",
        "y = parula(4);",
        "y = get(0, 'ScreenSize');",
        "plot(1); y = numel(findobj('Type', 'line'));",
    ],
)
def test_what_only_a_drawn_plot_could_tell_is_never_a_result(octave, body):
    with pytest.raises(OctaveError, match="never drawn"):
        octave(body)(0)


def test_a_report_names_the_version_whose_rules_apply(octave):
    pair = Pair(octave("y = x * numel(cov(x, x));"), lambda x: 4 * x, {"x": "float[3]"})
    report = check(pair, cases=50, seed=0)
    version = octave("y = version();")(0)
    assert report.octave_version == version
    assert report.verdict == ("agree" if int(version.split(".")[0]) >= 9 else "differ")


@pytest.mark.parametrize(
    ("expression", "on_7", "on_10"),
    [
        ("size(mean(zeros(0, 3)))", [[0, 1]], [[1, 3]]),
        ("isnan(median([]))", "error", [[True]]),
        ("median(int8([127 126]))", [[64]], [[127]]),
        ("var(int8([1 3]))", [[2]], "error"),
        ("std([true true])", [[0]], "error"),
    ],
)
def test_each_version_gives_its_own_answer(octave, expression, on_7, on_10):
    function = octave(f"y = {expression};")
    (result,) = function.map([(0,)])
    found = "error" if isinstance(result, OctaveError) else result[0].tolist()
    by_version = {"7": [on_7], "10": [on_10]}
    assert found in by_version.get(function.load().split(".")[0], [on_7, on_10])


def test_bad_calls_get_a_clear_error(octave):
    with pytest.raises(OctaveError, match="nargout"):
        octave("y = x;")(1, nargout=-1)
    with pytest.raises(OctaveError, match="one tuple"):
        octave("y = x;").map([np.ones(2), np.ones(2)])
    with pytest.raises(OctaveError, match="timeout"):
        octave("y = x;", timeout=0)
