"""Find what one call of a reference may leave behind for the next. Only that is reset."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from pyport.mfile import Call, Source, walk
from pyport.mfile import nodes as n
from pyport.mfile.names import assigned_by, own_nodes, variables


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These run text as code, and these call a function by its name.
EVALUATING = _names("eval evalc evalin run source")
DISPATCHING = _names("feval str2func")
_NAMING = EVALUATING | DISPATCHING | _names("arrayfun builtin cellfun nthargout structfun")
# The options that pyport_defaults.m restores.
_OPTIONS = _names("""
    debug_on_error debug_on_warning fixed_point_format lsode_options max_recursion_depth
    print_empty_dimensions quad_options save_default_options save_precision split_long_rows
    spparms string_fill_char struct_levels_to_print svd_driver
""")
_WRITING = _names("""
    audiowrite bzip2 copyfile csvwrite delete diary dlmwrite dos fopen gunzip gzip imwrite mkdir
    mkstemp movefile popen popen2 rename rmdir save system tar unix unlink untar unzip writecell
    writelines writematrix writetable xlswrite zip
""")
_PATH = _names("path pkg restoredefaultpath")
_SEEING_PATH = _names("exist file_in_loadpath what which")
_OTHER = _names("""
    assignin cd chdir clear clearvars fclose format groot lasterr lasterror lastwarn
    output_precision putenv setappdata setenv unsetenv
""")
_CHANGING = _names("clock cputime nargin nargout now rand randi randn randperm tic time toc")


@dataclass(frozen=True)
class State:
    """The kinds of state that are dear to reset, and whether there is any at all."""

    any: bool  # something must be done after each case
    resets: bool  # of the working folder, globals and all else that is quick to reset
    adds_folders: bool
    warnings: bool  # it can tell which warnings are on
    silences: bool  # it switches warnings, perhaps unable to tell; a reset after each batch will do
    path: bool
    options: bool
    files: bool


def state_of(sources: Collection[Source]) -> State:
    calls = [call for source in sources for call in source.calls]
    names = {call.name for call in calls}
    # What is called by a text, or through a handle, has arguments that are not known.
    unknown = {call.name for call in calls if isinstance(call.node, n.Handle)}
    if names & _NAMING:
        unknown |= {text for source in sources for text in source.strings}
    names |= unknown
    if is_open := bool(names & EVALUATING):
        names |= {c.name for s in sources for text in s.strings for c in Source(text).calls}

    switches = [call for call in calls if call.name == "warning" and _switches(call)]
    only_silences = all(call.texts[:1] in (["on"], ["off"]) for call in switches)
    reads_warnings = is_open or "warning" in unknown or "lastwarn" in names
    warnings = reads_warnings or not only_silences or _keeps_result(sources, switches)
    adds = bool(names & {"addpath", "rmpath"})
    looks = [c for c in calls if c.name in _SEEING_PATH and c.texts[1:] not in (["var"], ["dir"])]
    path = is_open or bool(names & _PATH or (looks and adds))
    opened = [call.texts[1:2] for call in calls if call.name == "fopen"]
    only_reads = "fclose" in names and all(m in ([], ["r"], ["rb"], ["rt"]) for m in opened)
    files = bool(names & _WRITING - ({"fopen"} - unknown if only_reads else set()))
    options = bool(names & _OPTIONS)
    sets_root = any(c.name == "set" and c.args[:1] == (n.Number("0", 0),) for c in calls)
    has_globals = any(declared(s.nodes, "global") or not s.tree for s in sources)
    resets = bool(names & _OTHER or sets_root or has_globals or path or options or files)
    is_any = resets or adds or warnings or any(map(remembers, sources))
    return State(is_any, resets, adds, warnings, bool(switches), path, options, files)


def _switches(call: Call) -> bool:
    """Is this any use of `warning` but to issue one?"""
    is_built = call.args and isinstance(call.args[0], n.Matrix | n.Index)  # as with sprintf
    first = call.texts[0] if call.args else None
    return not is_built and first in (None, "on", "off", "error", "query")


def _keeps_result(sources: Iterable[Source], calls: Collection[Call]) -> bool:
    """`warning('off', id)` returns the state before, if it is asked to."""
    alone = {id(node.value) for s in sources for node in s.nodes if isinstance(node, n.Evaluate)}
    return any(isinstance(call.node, n.Index) and id(call.node) not in alone for call in calls)


def remembers(source: Source) -> bool:
    """Might a persistent variable make one call's result depend on the calls before?"""
    if not source.tree:
        return "persistent" in source.text
    changing = {call.name for call in source.calls} & (_CHANGING | EVALUATING)
    return any(
        (kept := persistent_in(function))
        and (changing - {"nargin", "nargout"} or not _is_table(function, kept))
        for function in source.functions
    )


def persistent_in(function: n.Function) -> set[str]:
    return declared(own_nodes(function), "persistent")


def declared(nodes: Iterable[n.Node], *keywords: str) -> set[str]:
    declarations = (
        node for node in nodes if isinstance(node, n.Declare) and node.keyword in keywords
    )
    return {variable.name for node in declarations for variable in node.variables}


def _is_table(function: n.Function, kept: set[str]) -> bool:
    """Are the persistent variables set only once, and from nothing that differs between calls?"""
    filling = [node for part in _fillings(function, kept) for node in walk(part)]
    inside = set(map(id, filling))
    rest = [node for node in walk(function) if id(node) not in inside]
    if any(kept.intersection(assigned_by(node)) for node in rest):
        return False
    used = {node.name for node in filling if isinstance(node, n.Name)}
    elsewhere = {node.name for node in rest if isinstance(node, n.Name | n.Parameter)}
    shared = used & (elsewhere & variables(function) - kept | _CHANGING)
    return not shared and not any(node == n.Jump("return") for node in filling)


def _fillings(function: n.Function, kept: set[str]) -> Iterator[n.Node]:
    """The declarations, and the `if isempty(table)` that comes before any other use."""
    unseen = set(kept)
    for statement in function.body:
        used = {node.name for node in walk(statement) if isinstance(node, n.Name)}
        match statement:
            case n.Declare("persistent"):
                yield statement
            case n.If([n.Clause(n.Index(n.Name("isempty"), [n.Name(name)]), body)]):
                sets = {name for part in body for node in walk(part) for name in assigned_by(node)}
                if name in sets & unseen and sets & kept <= unseen:
                    yield statement
        unseen -= used
