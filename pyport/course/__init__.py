"""NumPy ports of the exercises of Andrew Ng's Machine Learning course."""

from pathlib import Path

# The shipped .m references, one folder an exercise. They lie beside the package in a wheel too.
REFERENCES = Path(__file__).resolve().parents[2] / "octave_ref"
