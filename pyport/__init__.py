"""Check a NumPy port against its MATLAB or Octave original."""
