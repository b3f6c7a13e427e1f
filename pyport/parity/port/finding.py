"""Find the port of a .m function in a file, a folder or an installed package.

A submodule is imported only if its source defines the name that is wanted. So the scripts that lie
in a folder never run, and a module that cannot be imported spoils only its own functions.
"""

import ast
import importlib.util
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from pyport.parity.errors import ParityError
from pyport.parity.port.keywords import Port, parameters_of, plain_name
from pyport.parity.port.loading import find_function, load_installed, load_module, root_of
from pyport.parity.port.methods import member

_NO_PORTS = re.compile(
    r"\..*|tests?|build|site-packages|(test_.*|.*_test|conftest|setup|__main__)\.py"
)

# By plain name: the classes that have such a method, and "" if the module itself has the name.
Defined = dict[str, set[str]]


@dataclass(frozen=True)
class Found:
    port: Port
    module: ModuleType
    attribute: str  # under which the module has it: `area`, or `Circle.area`
    rivals: tuple[str, ...] = ()  # other files that define the name


class Ports:
    """What PORT stands for: FILE, FOLDER or MODULE, with an optional :function or :Class.method."""

    def __init__(self, given: str) -> None:
        match = re.fullmatch(r"(.+):(\w+(?:\.\w+)*)", given)
        self.place, self.attribute = (match[1], match[2]) if match else (given, "")
        is_there = os.path.lexists(self.place)
        installed = None if is_there else _installed(self.place)
        self.is_installed, self._is_fresh = installed is not None, True
        self.path = installed or Path(self.place)
        if not self.path.exists():
            kind = "file" if self.place.endswith(".py") else "file, folder or module"
            raise ParityError(f"cannot read {self.place}: no such {kind}")
        if self.path.is_dir() and not self._files:
            raise ParityError(f"{self.place} holds no Python file")

    @property
    def name(self) -> str:
        return self.place if self.is_installed else self.path.resolve().name

    @cached_property
    def top(self) -> ModuleType | None:
        """The module that was named. A folder of loose files has none."""
        file = self.path / "__init__.py" if self.path.is_dir() else self.path
        return self._load(file) if file.exists() else None

    def named(self) -> Found:
        """The function, class or method after the colon."""
        first, *rest = self.attribute.split(".")
        found = self._search(first, (), is_exact=True)
        port = found.port if found else None
        for part in rest:
            port = member(port, part)
        if found is None or not callable(port):
            raise ParityError(f"{self.place} has no function {self.attribute}")
        return Found(port, found.module, self.attribute, found.rivals)

    def holder(self) -> Found | None:
        """The class or module that has a port for each choice of a dispatching function."""
        if self.attribute:
            return found if isinstance((found := self.named()).port, type) else None
        return Found(cast(Port, self.top), self.top, "") if self.top else None

    def find(self, name: str, folders: Sequence[str] = ()) -> Found | None:
        """The port of NAME.m, in either naming style. `folders` are those that hold the .m file."""
        if not self.attribute:
            return self._search(name, folders, is_exact=False) or self._only_method(name)
        owner = self.named()
        if not isinstance(owner.port, type):
            raise ParityError(f"{self.attribute} is one function; a folder needs a module or class")
        return _method(owner, name)

    def _search(self, name: str, folders: Sequence[str], *, is_exact: bool) -> Found | None:
        """First a submodule that is named like the folders, then what the package exports."""
        wanted = {plain_name(folder.lstrip("+")) for folder in folders}

        def likeness(file: Path) -> int:
            return len(wanted & set(map(plain_name, self._parts(file))))

        def distance(file: Path) -> tuple[int, bool, int]:
            parts = self._parts(file)
            return -likeness(file), any(part.startswith("_") for part in parts), len(parts)

        def in_module(module: ModuleType | None) -> Found | None:
            if module is None:
                return None
            port = getattr(module, name, None) if is_exact else find_function(module, name)
            if not callable(port):
                return None
            home = getattr(sys.modules.get(getattr(port, "__module__", "")), "__file__", None)
            own = {Path(file).resolve() for file in (home, module.__file__) if file}
            alike = (file for file in files if likeness(file) == likeness(files[0]))
            rivals = tuple(str(file) for file in alike if file.resolve() not in own)
            return Found(port, module, _key_of(port, module) or name, rivals)

        defining = (
            file for file, names in self._files.items() if "" in names.get(plain_name(name), ())
        )
        files = sorted(defining, key=distance)
        if not (files and likeness(files[0])) and (exported := in_module(self.top)):
            return exported
        for nearest in sorted(set(map(distance, files))):
            modules = (self._load(file) for file in files if distance(file) == nearest)
            found = list({id(f.port): f for f in map(in_module, modules) if f}.values())
            if len(found) > 1:
                places = " and in ".join(str(one.module.__file__) for one in found)
                raise ParityError(
                    f"{name} is defined in {places}; name one of these files as the port, or "
                    "import the right one in __init__.py"
                )
            if found:
                return found[0]
        return None

    def _only_method(self, name: str) -> Found | None:
        """The method with this name, if just one class has it and needs no arguments itself."""
        classes = [
            (f, c) for f, names in self._files.items() for c in names.get(plain_name(name), ())
        ]
        if len(classes) != 1 or not classes[0][1]:
            return None
        [(file, class_name)] = classes
        module = self._load(file)
        owner = getattr(module, class_name, None)
        if not isinstance(owner, type) or any(
            p.default is p.empty and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
            for p in parameters_of(owner)
        ):
            return None
        return _method(Found(owner, module, class_name), name)

    @cached_property
    def _files(self) -> dict[Path, Defined]:
        files = _python_files(self.path) if self.path.is_dir() else [self.path]
        return {file: _defined(file) for file in files if file.suffix == ".py"}

    def _parts(self, file: Path) -> list[str]:
        parts = file.relative_to(self.path).with_suffix("").parts if file != self.path else ()
        return [part for part in parts if part != "__init__"]

    def _load(self, file: Path) -> ModuleType:
        if self.is_installed:
            return load_installed(".".join([self.place, *self._parts(file)]), file)
        fresh, self._is_fresh = self._is_fresh, False
        return load_module(file, fresh=fresh, root=self._root)

    @cached_property
    def _root(self) -> Path | None:
        """If any file takes the folder for a package, all are loaded so, and each only once."""
        folder, roots = self.path.resolve(), []
        for file in (file for file in self._files if file.parent == self.path):
            with suppress(SyntaxError, ValueError, RecursionError):
                roots.append(root_of(file.resolve()))
        return min((root for root in roots if root in folder.parents), default=None)


def port_names(file: Path) -> Iterator[str]:
    """A prefix that a toolbox gives all its functions, such as `sw_`, is a package in Python."""
    yield file.stem
    prefix, _, rest = file.stem.partition("_")
    has_it = [other.stem.startswith(f"{prefix}_") for other in file.parent.glob("*.m")]
    if rest and sum(has_it) >= max(3, 0.8 * len(has_it)):
        yield rest


def _method(owner: Found, name: str) -> Found | None:
    alike = [key for key in dir(owner.port) if plain_name(key) == plain_name(name)]
    for key in sorted(alike, key=lambda key: (key != name, key.startswith("_"))):
        if not key.startswith("__") and callable(method := member(owner.port, key)):
            return Found(method, owner.module, f"{owner.attribute}.{key}")
    return None


def _key_of(port: Any, module: ModuleType) -> str:
    keys = [key for key, value in vars(module).items() if value is port]
    return next(iter(sorted(keys, key=lambda key: key != getattr(port, "__name__", ""))), "")


def _installed(name: str) -> Path | None:
    """The file or folder of a module that Python can import. Nothing is imported to find it."""
    first, *rest = name.split(".")
    if name.endswith(".py") or not all(part.isidentifier() for part in (first, *rest)):
        return None
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    with suppress(ValueError):
        spec = importlib.util.find_spec(first)
        for part in rest:
            folders = list(spec.submodule_search_locations or ()) if spec else []
            spec = PathFinder.find_spec(part, folders)
        if spec and (places := [*(spec.submodule_search_locations or ()), spec.origin])[0]:
            return Path(str(places[0]))
    return None


def _python_files(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.glob("*")):
        if _NO_PORTS.fullmatch(entry.name) or (entry / "pyvenv.cfg").exists():
            continue
        if entry.is_dir() and not entry.is_symlink():
            yield from _python_files(entry)
        elif entry.suffix == ".py" and entry.is_file():
            yield entry


def _defined(file: Path) -> Defined:
    """The functions, classes and aliases at the top of a module, also under an `if` or a `try`."""
    text, defined = file.read_bytes(), defaultdict[str, set[str]](set)
    try:
        pending: list[ast.AST] = [ast.parse(text)]
    except (SyntaxError, ValueError, RecursionError):  # importing it will say what is wrong
        names = re.findall(r"(?m)^(?:def|class) +(\w+)", text.decode(errors="replace"))
        return {plain_name(name): {""} for name in names}
    while pending:
        match node := pending.pop():
            case ast.FunctionDef(name):
                defined[plain_name(name)].add("")
            case ast.Assign([ast.Name(name)], value) if _may_be_function(value):
                defined[plain_name(name)].add("")
            case ast.ClassDef(name, body=body):
                defined[plain_name(name)].add("")
                for method in body:
                    # One that takes only `self` works on its object, which the original lacks.
                    if isinstance(method, ast.FunctionDef) and _takes_arguments(method):
                        defined[plain_name(method.name)].add(name)
            case ast.Module() | ast.If() | ast.Try() | ast.ExceptHandler():
                pending += ast.iter_child_nodes(node)
    return dict(defined)


def _takes_arguments(method: ast.FunctionDef) -> bool:
    return not method.name.startswith("_") and any(a.arg != "self" for a in method.args.args)


def _may_be_function(value: ast.expr) -> bool:
    """Not just any call: a script's `area = f(2)` must not get the script run."""
    if isinstance(value, ast.Call):
        return ast.unparse(value.func).endswith(("partial", "vectorize", "jit"))
    return isinstance(value, ast.Name | ast.Lambda)
