"""Run a copy of a reference with probes in it, to see what it does. See docs/tracing.md.

No verdict rests on the copy. It only guides and explains.
"""

from pyport.parity.watch.copy import WatchedCopy, observe_examples, observe_script, same_results
from pyport.parity.watch.coverage import Coverage, CoverageWatch
from pyport.parity.watch.dependence import Dependence
from pyport.parity.watch.observation import Decision, Observation, ObservedCall, Variable
from pyport.parity.watch.probes import Aspect, Watchpoint, watchpoints
from pyport.parity.watch.work import unreached_work

__all__ = [
    "Aspect",
    "Coverage",
    "CoverageWatch",
    "Decision",
    "Dependence",
    "Observation",
    "ObservedCall",
    "Variable",
    "WatchedCopy",
    "Watchpoint",
    "observe_examples",
    "observe_script",
    "same_results",
    "unreached_work",
    "watchpoints",
]
