"""A method as a port: make an object of its class, and bind the method to that."""

import inspect
from typing import Any

from pyport.parity.errors import ParityError, SpecError
from pyport.parity.port.keywords import Port, parameters_of
from pyport.parity.port.writes import writes_redirected

_made: dict[type, Any] = {}


def member(holder: Any, name: str) -> Any:
    """An attribute, or None. A class's method comes bound to an object of that class."""
    if isinstance(holder, type) and inspect.isfunction(inspect.getattr_static(holder, name, None)):
        holder = instance_of(holder)
    return getattr(holder, name, None)


def bound(port: Port) -> Port:
    """The port itself, unless it is a method that still needs its object."""
    if not inspect.isfunction(port) or [p.name for p in parameters_of(port)[:1]] != ["self"]:
        return port
    first, *path = port.__qualname__.split(".")
    owner = getattr(inspect.unwrap(port), "__globals__", {}).get(first)
    for name in path[:-1]:
        owner = getattr(owner, name, None)
    is_method = isinstance(owner, type) and getattr(owner, port.__name__, None) is port
    return member(owner, port.__name__) if is_method else port


def instance_of(owner: type) -> Any:
    """The one object that stands for a class, as a module does for its functions."""
    try:
        if owner not in _made:
            with writes_redirected(keep=True):
                _made[owner] = owner()
    except ParityError:
        raise
    except (Exception, SystemExit) as error:
        raise SpecError(
            f"{owner.__name__}() raised {type(error).__name__}: {error}\n"
            "Make the object yourself, and name its method as the port: FILE:object.method"
        ) from None
    return _made[owner]


def was_made_here(instance: Any) -> bool:
    return _made.get(type(instance)) is instance
