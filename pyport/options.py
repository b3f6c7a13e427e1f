"""The options of a run, as every interface passes them. Cheap to import: pytest always does."""

import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pyport.progress import Progress

# One pair's outcome as plain data, so that it can go into JSON or from one process to another.
Row = dict[str, Any]

DEFAULT_BUDGET = 60.0  # seconds for a pair


@dataclass(frozen=True)
class Options:
    cases: int | None = None
    seed: int | None = None
    explain: bool = True
    record: Path | None = None
    replay: Path | None = None
    html: bool = False
    strength: bool = False
    budget: float | None = None
    command: tuple[str, ...] = ()  # what runs this pair again, without --cases and --seed

    @property
    def record_command(self) -> str:
        """What writes the recording that is being replayed, if the interface is known."""
        words = [*self.command, *self.folder_flag("record", str(self.replay))]
        return shlex.join(words) if self.command else ""

    def longest(self, timeout: float = 30) -> float:
        """The seconds after which a pair, with all that is done for it, can only have hung."""
        return 10 * timeout + 8 * (self.budget or DEFAULT_BUDGET) + (self.cases or 0)

    def flag(self, name: str) -> str:
        """How this interface spells an option."""
        return f"--parity-{name}" if self.command[:1] == ("pytest",) else f"--{name}"

    def folder_flag(self, name: str, folder: str) -> list[str]:
        """pytest takes a folder that stands by itself for a clue to the project's root."""
        flag = self.flag(name)
        return [f"{flag}={folder}"] if flag.startswith("--parity") else [flag, folder]


@dataclass
class RunningTest:
    """What `assert_parity` and the pytest plugin tell each other during one test."""

    options: Options = Options()
    rows: list[Row] = field(default_factory=list)
    progress: Progress = field(default_factory=Progress)


running_tests: list[RunningTest] = []
