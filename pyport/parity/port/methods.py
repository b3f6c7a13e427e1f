"""A method as a port: make an object of its class, and bind the method to that."""

import inspect
from typing import Any

from pyport.parity.errors import ParityError, SpecError
from pyport.parity.port.keywords import Port, parameters_of
from pyport.parity.port.writes import writes_redirected


def class_of(port: Port, given: type | None = None) -> type | None:
    """The class of a method that still needs its object; None for any other port."""
    if not inspect.isfunction(port):
        return None
    if given and inspect.getattr_static(given, port.__name__, None) is port:
        return given
    *path, name = port.__qualname__.split(".")
    if not path or [p.name for p in parameters_of(port)[:1]] != ["self"]:
        return None
    owner = inspect.unwrap(port).__globals__.get(path[0])
    for part in path[1:]:
        owner = getattr(owner, part, None)
    if isinstance(owner, type) and inspect.getattr_static(owner, name, None) is port:
        return owner
    return None


def instance_of(owner: type) -> Any:
    try:
        with writes_redirected(keep=True):
            return owner()
    except ParityError:
        raise
    except (Exception, SystemExit) as error:
        raise SpecError(
            f"{owner.__name__}() raised {type(error).__name__}: {error}\n"
            "Make the object yourself in a test file, and give the Pair its bound method."
        ) from None
