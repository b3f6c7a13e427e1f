"""Keep Octave's results in a file, and judge any port against them. See docs/recordings.md."""

from pyport.parity.recording.contents import RecordingError
from pyport.parity.recording.recorder import record
from pyport.parity.recording.replayer import replay, with_recorded_specs

__all__ = ["RecordingError", "record", "replay", "with_recorded_specs"]
