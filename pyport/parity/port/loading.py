"""Import a port's file as Python would, and find the port in it."""

import ast
import importlib
import importlib.util
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from itertools import takewhile
from pathlib import Path
from types import ModuleType
from typing import Any

from pyport.parity.errors import ParityError
from pyport.parity.port.keywords import plain_name
from pyport.parity.port.writes import writes_redirected


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


class _OwnTree:
    """Finds top-level modules in the port's folder, ahead of any installed copy.

    At the front of `sys.path`, a user's csv.py would also be imported by SciPy, and by us.
    """

    def __init__(self) -> None:
        self.root = Path()
        self.package = ""  # the port's own, outermost
        self.path_before: set[str] = set()
        self.found: set[str] = set()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if path is not None or name in sys.stdlib_module_names:
            return None
        # Folders that the port itself has put at the front of sys.path still come first.
        ahead = takewhile(lambda folder: folder not in self.path_before, sys.path)
        spec = PathFinder.find_spec(name, [*ahead, str(self.root)])
        if spec is not None and spec.origin is None:
            # A folder with no __init__.py gives way to an installed package, unless the port is
            # in it. Its path is fixed here, or Python would work it out anew from sys.path.
            if name != self.package:
                return None
            spec.submodule_search_locations = [str(self.root / name)]
        self.found.update([name] if spec else [])
        return spec

    def move_to(self, root: Path) -> None:
        """Forget the modules of the port before, which may have the same names."""
        for name in [name for name in sys.modules if name.partition(".")[0] in self.found]:
            del sys.modules[name]
        self.root, self.found = root, set()
        self.path_before = set(sys.path)
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)
        importlib.invalidate_caches()


_tree = _OwnTree()


def load_module(path: Path, *, fresh: bool = True, root: Path | None = None) -> ModuleType:
    """Import a file as part of its package. What it writes meanwhile is redirected.

    Unless `fresh`, it shares the modules that were loaded from the same tree just before.
    `root` is the folder that holds its outermost package, where the file itself may not show it.
    """
    if not path.is_file():
        raise ParityError(f"cannot read {path}: no such file")
    if path.suffix.lower() != ".py":
        raise ParityError(f"{path} is not a Python file")
    file = path.resolve()
    with _importing(path):
        return _import(file, root if root and root in file.parents else root_of(file), fresh)


def load_installed(name: str, file: Path) -> ModuleType:
    """Import a module that Python can find by itself, in that file."""
    with _importing(file):
        return importlib.import_module(name)


@contextmanager
def _importing(path: Path) -> Iterator[None]:
    """Leave the user's files as they are, and say where an import fails."""
    file = path.resolve()
    writes_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        with writes_redirected(keep=True):
            yield
    except ParityError:
        raise
    except SyntaxError as error:
        where = (
            f"{path if error.filename in (None, str(file)) else error.filename}:{error.lineno or 1}"
        )
        raise ParityError(f"{where}: {type(error).__name__}: {error.msg}") from None
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename.startswith(str(_tree.root))]
        name, line = (own[-1].filename, own[-1].lineno) if own else (str(file), 1)
        where = f"{path if name == str(file) else name}:{line}"
        raise ParityError(f"{where}: importing it raised {type(error).__name__}: {error}") from None
    finally:
        sys.dont_write_bytecode = writes_bytecode


def _import(file: Path, root: Path, fresh: bool) -> ModuleType:
    parts = file.relative_to(root).with_suffix("").parts
    parts = parts[:-1] if parts[-1] == "__init__" else parts
    in_package = file.parent != root
    if fresh or root != _tree.root:
        _tree.move_to(root)
    _tree.package = parts[0]
    # Failing all else, a port may import what `python FILE` or `python -m` would let it.
    folders = dict.fromkeys(map(str, (root, file.parent, Path.cwd())))
    sys.path += [folder for folder in folders if folder not in sys.path]
    top = parts[0]
    if (top not in _tree.found and _is_taken(top, root)) or "." in top:
        top = f"_port_{top.replace('.', '_')}"
    if top not in sys.modules:
        _tree.found.add(top)
    name = ".".join([top, *parts[1:]])
    if (top != parts[0] or not in_package) and (fresh or top not in sys.modules):
        first = root / parts[0] / "__init__.py" if in_package else file
        _execute(top, first)
    if in_package and ("." in parts[-1] or file.suffix != ".py"):
        name = f"{name.removesuffix(parts[-1])}{parts[-1].replace('.', '_')}"
        importlib.import_module(name.rpartition(".")[0])
        _execute(name, file)
    module = importlib.import_module(name)
    _refuse_clashes(root, file)
    return module


def _execute(name: str, file: Path) -> None:
    spec = importlib.util.spec_from_file_location(
        name, file, loader=SourceFileLoader(name, str(file))
    )
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if file.exists():  # a package need not have an __init__.py
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]  # or the next import would find half a module
            raise


def root_of(file: Path) -> Path:
    """The folder that holds the file's outermost package, or else the file."""
    root = file.parent
    for level, parts in _imports(file):
        # The file's own imports show a package that has no __init__.py.
        named = [
            folder
            for folder in file.parents[:-1]
            if not level and folder.name == parts[0] and _is_module(folder, parts[1:2])
        ]
        for package in named[:1] or file.parents[:-1][:level]:
            root = min(root, package.parent, key=lambda folder: len(folder.parts))
    while (root / "__init__.py").is_file() and root != root.parent:
        root = root.parent
    return root


def _imports(file: Path) -> Iterator[tuple[int, list[str]]]:
    """Each import anywhere in a file: its leading dots, and the parts of the name."""
    for node in ast.walk(ast.parse(file.read_bytes(), str(file))):
        if isinstance(node, ast.Import):
            yield from ((0, alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.level, f"{node.module}.{a.name}".split(".")) for a in node.names)


def _is_module(folder: Path, name: Sequence[str]) -> bool:
    return any((folder / f"{n}.py").is_file() or any((folder / n).glob("*.py")) for n in name)


def _is_taken(name: str, root: Path) -> bool:
    """Does this name mean a module from somewhere else, in this process?"""
    if name not in sys.modules:
        return name in sys.stdlib_module_names
    home = getattr(sys.modules[name], "__file__", None)
    return not home or Path(home).resolve() not in _files_for(name, root)


def _files_for(name: str, root: Path) -> tuple[Path, Path]:
    return root / f"{name}.py", root / name / "__init__.py"


def _refuse_clashes(root: Path, port: Path) -> None:
    """The port must not get a library's module where Python would give it one of its own."""
    own = [m for name, m in list(sys.modules.items()) if name.partition(".")[0] in _tree.found]
    files = {Path(name) for module in own if (name := getattr(module, "__file__", None))}
    for file in sorted(file for file in files if file.suffix == ".py" and file.exists()):
        for name in {parts[0] for level, parts in _imports(file) if not level} - _tree.found:
            hidden = [rival for rival in _files_for(name, root) if rival.is_file()]
            # In signal.py, `import signal` can only mean the standard one.
            if hidden and hidden[0] not in (file, port) and _is_taken(name, root):
                raise ParityError(
                    f"{file.name} imports {name}, which is both {hidden[0]} and a library that "
                    "this check needs itself; rename yours"
                )


def find_function(module: ModuleType, name: str) -> Callable[..., Any] | None:
    """Look a function up by its .m name or that name in snake_case, however the words are cut."""
    functions = {key: value for key, value in vars(module).items() if callable(value)}
    # runkMeans is run_k_means to some and run_kmeans to others.
    alike = [key for key in functions if plain_name(key) == plain_name(name)]
    keys = (key for key in [name, snake_case(name), *alike] if key in functions)
    return next((functions[key] for key in keys if not _is_library(key, functions[key])), None)


def _is_library(name: str, function: object) -> bool:
    """`from numpy import *` must not supply a port that the user has not written."""
    libraries = [
        module
        for key, module in list(sys.modules.items())
        if key.partition(".")[0] in ("numpy", "scipy", "math")
    ]
    return any(getattr(module, "__dict__", {}).get(name) is function for module in libraries)
