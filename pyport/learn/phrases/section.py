"""A group of phrases that share a subject and a few variables."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyport.learn.document import Parallel
from pyport.learn.live import NO_SETUP, Phrase, Workspace


@dataclass(frozen=True)
class Section:
    title: str
    phrases: Sequence[Phrase]
    setup: Phrase = NO_SETUP
    introduction: str = ""

    def parallel(self) -> Parallel:
        space = Workspace(self.setup)
        return space.parallel(space.run(*self.phrases))
