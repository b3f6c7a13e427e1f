import pytest

from pyport.parity import OctaveFunction, Pair


@pytest.fixture(scope="session")
def pair_of():
    """Make a pair from the body of an Octave function, whose result is `r` by default."""

    def make(body, port, args, out="r", timeout=30, **options):
        source = f"function [{out}] = f({', '.join(args)})\n{body}\nend\n"
        return Pair(OctaveFunction.from_source(source, timeout), port, args, **options)

    return make
