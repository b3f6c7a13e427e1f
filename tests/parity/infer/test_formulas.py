"""Formulas that were written for scalars, and run on arrays only by luck."""

import pytest

from pyport.parity import OctaveFunction
from pyport.parity.infer import infer


@pytest.mark.parametrize(
    ("inputs", "body"),
    [
        ("lat0, lon0, up, north", "t = cos(lat0) * up - north; r = cos(lon0) * t - sin(lon0);"),
        ("lat, s", "near = abs(lat) < 1e-9; lat(near) = 1e-9; t = tan(lat); r = s + t * t;"),
    ],
)
def test_no_row_meets_a_column(inputs, body):
    found = infer(OctaveFunction.from_source(f"function r = f({inputs})\n{body}\n"))
    assert not any("[1," in spec for spec in found.args.values())
