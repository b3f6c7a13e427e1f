"""Check translations against Octave itself."""

from collections.abc import Sequence

import numpy as np

from pyport.learn.errors import LearnError
from pyport.learn.index.translate import Translation, translate
from pyport.parity import OctaveError, OctaveFunction
from pyport.parity.values import Array

# One call for the lot: the harness resets Octave after each call that uses str2func.
_SOURCE = """function results = index_into(handles, shapes)
  results = cell(size(handles));
  for k = 1:numel(handles)
    try
      choose = str2func(handles{k});
      results{k} = choose(reshape(1:prod(shapes(k, :)), shapes(k, :)));
    catch problem
      results{k} = problem.message;
    end
  end
end
"""


def evaluate(requests: Sequence[tuple[str, str, tuple[int, int]]]) -> list[Array | OctaveError]:
    """Run each (name, expression, shape) in Octave. The expressions must have been parsed."""
    handles = [f"@({name}) {expression}" for name, expression, _ in requests]
    shapes = np.array([shape for _, _, shape in requests], dtype=float)
    answers = OctaveFunction.from_source(_SOURCE)(handles, shapes)
    return [OctaveError(answer) if isinstance(answer, str) else answer for answer in answers.flat]


def is_confirmed(translation: Translation, octave: Array) -> bool:
    """Did NumPy choose the same cells, in the same arrangement? Every cell is different."""
    result = translation.result
    if translation.numpy_2d and not np.array_equal(translation.run(translation.numpy_2d), octave):
        return False
    if result.ndim == 2:
        return np.array_equal(result, octave)
    return min(octave.shape) <= 1 and np.array_equal(result.ravel(), octave.ravel())


def translate_and_confirm(text: str, shape: tuple[int, int]) -> tuple[Translation, Array]:
    """Return the translation and Octave's result, or raise LearnError."""
    translation = translate(text, shape)
    [octave] = evaluate([(translation.name, translation.octave, shape)])
    if isinstance(octave, OctaveError):
        raise LearnError(f"Octave rejects this expression: {octave.message}")
    if not is_confirmed(translation, octave):
        raise LearnError("cannot translate this expression: Octave did not confirm the attempt")
    return translation, octave
