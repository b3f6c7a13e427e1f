"""Decide whether results agree. Pure: values in, verdict out. docs/verdicts.md has the rules."""
