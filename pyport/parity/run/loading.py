"""Find a port in a Python file."""

import importlib.util
import re
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from pyport.parity.errors import ParityError


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def load_module(path: Path) -> ModuleType:
    """Import a file so that its own imports work, whether it stands alone or in a package."""
    if not path.is_file():
        raise ParityError(f"cannot read {path}: no such file")
    root, names = path.resolve().parent, [path.stem]
    while (root / "__init__.py").is_file():
        root, names = root.parent, [root.name, *names]
    if str(root) not in sys.path:
        sys.path.append(str(root))
    name = ".".join(names)
    taken = name.partition(".")[0] in sys.modules.keys() | sys.stdlib_module_names
    spec = importlib.util.spec_from_file_location(
        f"_port_{name}" if taken and len(names) == 1 else name, path.resolve()
    )
    if spec is None or spec.loader is None:
        raise ParityError(f"{path} is not a Python file")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except SyntaxError as error:
        where = f"{error.filename or path}:{error.lineno or 1}"
        raise ParityError(f"{where}: {type(error).__name__}: {error.msg}") from None
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((f.lineno for f in reversed(frames) if f.filename == spec.origin), 1)
        message = f"{path}:{line}: importing it raised {type(error).__name__}: {error}"
        raise ParityError(message) from None
    return module


def find_function(module: ModuleType, name: str) -> Callable[..., Any] | None:
    """Look a function up by its .m name or that name in snake_case, however the words are cut."""
    functions = {key: value for key, value in vars(module).items() if callable(value)}
    # runkMeans is run_k_means to some and run_kmeans to others.
    alike = [
        key for key in functions if key.replace("_", "").lower() == name.replace("_", "").lower()
    ]
    # `from numpy import *` must not supply a port that the user has not written.
    own = (key for key in [name, snake_case(name), *alike] if key in functions)
    return next((functions[key] for key in own if not _from_numpy(functions[key])), None)


def _from_numpy(function: object) -> bool:
    return str(getattr(function, "__module__", "")).partition(".")[0] in ("numpy", "scipy")
