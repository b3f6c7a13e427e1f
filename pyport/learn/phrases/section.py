"""A group of phrases that share a subject and a few variables."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyport.learn.document import Parallel
from pyport.learn.live import NO_SETUP, Outcome, Phrase, Workspace


@dataclass(frozen=True)
class Section:
    title: str
    phrases: Sequence[Phrase]
    setup: Phrase = NO_SETUP
    introduction: str = ""

    def run(self) -> list[Outcome]:
        return Workspace(self.setup).run(*self.phrases)

    def parallel(self) -> Parallel:
        return Workspace(self.setup).parallel(self.run())
