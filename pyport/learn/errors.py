"""The error that the learn commands show as one message."""

from pyport.parity.errors import ParityError


class LearnError(ParityError):
    """A request that cannot be met. The message says why, and what to do."""
