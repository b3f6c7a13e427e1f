"""Run a .m function in GNU Octave beside its Python port, and say whether they agree."""

from pyport.parity.errors import OctaveError, OctaveTimeout, ParityError
from pyport.parity.run.octave.function import OctaveFunction
from pyport.parity.values import Handle

__all__ = ["Handle", "OctaveError", "OctaveFunction", "OctaveTimeout", "ParityError"]
