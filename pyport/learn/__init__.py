"""Lessons, exercises and an index translator, all run live in Octave and NumPy."""
