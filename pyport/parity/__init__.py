"""Run a .m function in GNU Octave beside its Python port, and say whether they agree."""

from pyport.parity.conventions import dispatched, with_convention
from pyport.parity.errors import OctaveError, OctaveTimeout, ParityError, SpecError
from pyport.parity.explain import explain, strength
from pyport.parity.octave.function import OctaveFunction
from pyport.parity.pair import Pair
from pyport.parity.port.convention import Convention
from pyport.parity.recording import RecordingError, record, replay
from pyport.parity.report import Report, Verdict
from pyport.parity.runner import assert_parity
from pyport.parity.search.check import check, check_inputs
from pyport.parity.spec.declare import const, derived, one_of
from pyport.parity.spec.outputs import Known, Output
from pyport.parity.values import Handle

__all__ = [
    "Convention",
    "Handle",
    "Known",
    "OctaveError",
    "OctaveFunction",
    "OctaveTimeout",
    "Output",
    "Pair",
    "ParityError",
    "RecordingError",
    "Report",
    "SpecError",
    "Verdict",
    "assert_parity",
    "check",
    "check_inputs",
    "const",
    "derived",
    "dispatched",
    "explain",
    "one_of",
    "record",
    "replay",
    "strength",
    "with_convention",
]
