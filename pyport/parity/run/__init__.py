"""Run a batch of cases: the reference in Octave, the port in this process."""
