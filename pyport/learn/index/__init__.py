"""Translate an Octave index expression to NumPy: parse, translate, confirm, draw."""
