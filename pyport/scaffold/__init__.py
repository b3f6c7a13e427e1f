"""Start a port: a skeleton to fill in, and a parity test that is red until then."""

from pyport.scaffold.plan import Request, scaffold

__all__ = ["Request", "scaffold"]
