import ast
import re

import numpy as np
import pytest

from pyport.parity import OctaveFunction, Pair, check, check_inputs
from pyport.parity.explain.causes import classes_in
from pyport.parity.explain.rewriting.edits import applying
from pyport.parity.explain.rewriting.names import Names
from pyport.parity.explain.rewriting.sites import Sites
from pyport.parity.explain.rewriting.text import changed
from pyport.parity.pitfalls import BY_ID, CATALOGUE
from pyport.parity.pitfalls.constructs import constructs_of
from pyport.parity.pitfalls.rewrites import Index, Rewrite


def every(pitfalls):
    return pytest.mark.parametrize("pitfall", pitfalls, ids=lambda pitfall: pitfall.id)


def test_entries_are_well_formed_and_indexing_comes_first():
    assert len(BY_ID) == len(CATALOGUE) >= 40
    assert [p.id for p in CATALOGUE[:3]] == ["first-and-last", "end", "inclusive-range"]
    for pitfall in CATALOGUE:
        assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", pitfall.id)
        for sentence in (pitfall.cause, pitfall.remedy):
            assert sentence.endswith(".")
            assert not re.search(r"\w\. [A-Z]", sentence)


@every(CATALOGUE)
def test_the_wrong_form_differs_from_octave_and_the_right_form_agrees(pitfall):
    example = pitfall.example
    reference = OctaveFunction.from_source(example.octave_source())
    right = Pair(reference, example.port("right"), args=example.specs, dims=example.dims)
    wrong = right.replace(port=example.port("wrong"))
    inputs = [given.for_python() for given in example.inputs.values()]

    assert check_inputs(wrong, inputs).verdict == "differ"
    assert check(right.replace(examples=[inputs]), cases=12, seed=0).verdict == "agree"


def constructs(source):
    return constructs_of(OctaveFunction.from_source(source).program)


SYNTAX = constructs("""function y = f(x)
  for k = x, if x(1) == k & 'a', x(end + 1) = [x(:)' * x, x(2:end, :) \\ x / x ^ 2]; end, end
  x(1:end - k) = []; y = 1:0.5:3;
end""")


@every(CATALOGUE)
def test_a_pitfall_is_about_what_its_example_has_and_a_trivial_reference_lacks(pitfall):
    inputs = [given.for_octave() for given in pitfall.example.inputs.values()]
    assert pitfall.is_about({*constructs(pitfall.example.octave_source()), *classes_in(inputs)})
    assert not pitfall.is_about(constructs("function y = f(x)\n  y = x;\nend\n"))
    named = set(re.findall(r"<.*?>", pitfall.about))
    assert named <= {*SYNTAX, "<integer>", "<single>", "<logical>"}


@pytest.mark.parametrize(
    ("name", "shapes"),
    [
        ("length", [(0, 0), (0, 3), (3, 0)]),
        ("array-condition", [(0, 0), (0, 3), (3, 0)]),
        ("one-row-matrix", [(0, 0)]),
        ("std-of-one", [(0,)]),
        ("assignment-aliases", [(0,)]),
        ("changed-argument", [(0,)]),
    ],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_the_right_form_holds_for_empty_arrays(name, shapes):
    example = BY_ID[name].example
    pair = Pair(OctaveFunction.from_source(example.octave_source()), example.port("right"))
    for shape in shapes:
        assert check_inputs(pair, [np.zeros(shape)]).failure is None


@every([pitfall for pitfall in CATALOGUE if pitfall.rewrites])
def test_a_rewrite_turns_the_wrong_form_into_the_right_one(pitfall):
    wrong, right = (pitfall.example.python_source(form) for form in ("wrong", "right"))
    before, after = (text[text.index("def example") :] for text in (wrong, right))
    sites = Sites(before, Names(ast.parse(wrong)))
    edits = [edit for rule in pitfall.rewrites for edit in applying(rule, sites)]
    assert after in [changed(before, edit.changes) for edit in edits]


def test_every_pattern_matches_its_own_spelling_and_gives_valid_python():
    names = Names(ast.parse("import numpy as np, scipy, math, re, statistics, collections"))
    rules = [rule for p in CATALOGUE for rule in p.rewrites if isinstance(rule, Rewrite)]
    for rule in rules:
        for spelling in rule.spellings:
            code = re.sub(r"(?<![.\w\"])[A-Z]\b", lambda name: name[0].lower(), spelling)
            code = code.replace("...", "rest")
            code = f"x[{code}]" if isinstance(rule, Index) else code
            code = f"y = {code}" if code.startswith('"') else code
            text = f"def g(n):\n    {rule.beside or ''}()\n    {code}\n    return n\n"
            edits = list(applying(rule, Sites(text, names)))
            assert edits, spelling
            for edit in edits:
                ast.parse(changed(text, edit.changes))
