"""One module an exercise. Each has `pairs(folder)`, for the .m files in that folder."""

import importlib
from pathlib import Path

from pyport.course import REFERENCES
from pyport.parity import Pair, ParityError

EXERCISES = [f"ex{number}" for number in range(1, 9)]


def exercise_pairs(exercise: str, course: Path | None = None) -> dict[str, Pair]:
    """An exercise's pairs, named as in `ex1/computeCost`, on our references or a user's own."""
    folder = REFERENCES / exercise if course is None else exercise_folder(course, exercise)
    pairs = importlib.import_module(f"{__name__}.{exercise}").pairs(folder)
    named = [pair.replace(name=f"{exercise}/{pair.function.path.stem}") for pair in pairs]
    return {pair.name: pair for pair in named}


def exercises_in(course: Path | None) -> list[str]:
    """The exercises that a course folder holds."""
    found = [ex for ex in EXERCISES if course is None or exercise_folder(course, ex).is_dir()]
    if not found:
        raise ParityError(f"{course} holds no machine-learning-exN/exN or exN folder")
    return found


def exercise_folder(course: Path, exercise: str) -> Path:
    """Find an exercise in a course folder. If it is absent, its files are reported as missing."""
    own = [course] if course.resolve().name == exercise else []
    patterns = [
        f"machine-learning-{exercise}/{exercise}",
        exercise,
        f"*/{exercise}",
        f"*-{exercise}",
    ]
    for folders in [own, *(sorted(course.glob(pattern)) for pattern in patterns)]:
        found = [folder for folder in folders if any(folder.glob("*.m"))]
        if len(found) > 1:
            raise ParityError(f"{course} holds {exercise} twice: in {found[0]} and in {found[1]}")
        if found:
            return found[0]
    return course / exercise
