"""Lay out the .m files that run beside a reference: the driver and the stand-ins."""

import functools
import re
from pathlib import Path

_DRIVER = Path(__file__).with_name("driver")

_PLOTTING = """
    annotation area axes axis bar barh box camlight caxis cla clabel clc clf clim close colorbar
    colormap comet comet3 compass contour contour3 contourf datetick daspect delete drawnow errorbar
    ezcontour ezmesh ezplot ezplot3 ezpolar ezsurf feather figure fill fill3 findall findobj fplot
    gca gcf get getframe grid hidden hold image imagesc imshow ishold legend light lighting line
    linkaxes loglog material mesh meshc meshz movegui msgbox newplot patch pause pbaspect pcolor pie
    pie3 plot plot3 plotmatrix plotyy polar print quiver quiver3 rectangle refresh ribbon rotate3d
    saveas savefig scatter scatter3 semilogx semilogy set sgtitle shading shg slice spy stairs stem
    stem3 subplot surf surface surfc surfl text title trimesh triplot trisurf uicontrol view waitbar
    waterfall xlabel xlim xline xtickangle xticklabels xticks ylabel ylim yline ytickangle
    yticklabels yticks zlabel zlim zoom zticks
"""
_ATTENDED = """
    exit ginput input kbhit keyboard menu quit scanf uigetfile waitforbuttonpress yes_or_no
"""
# What plotting code does with an axis limit, say. The outcome is as unknown as the limit itself.
_ARITHMETIC = """
    abs ceil colon columns cos ctranspose diff eq exp floor ge gt horzcat isempty isequal isfinite
    isnan le length linspace log log10 logspace lt max mean min minus mpower mrdivide mtimes ndims
    ne not num2str numel plus power rdivide round rows sin size sprintf sqrt subsasgn subsref sum
    times transpose uminus vertcat
"""

# folder -> body of the stand-in -> the functions that it replaces
_STAND_INS = {
    "unattended": {
        "varargout = pyport_placeholders('{name}', nargout, varargin);": _PLOTTING,
        "varargout = pyport_environment('{name}', nargout, varargin);": "putenv setenv unsetenv",
        "error('pyport:attended', '{name} cannot run unattended');": _ATTENDED,
        "% A locked function would keep its state from one case to the next.": "mlock",
    },
    "unattended/@pyport_undrawn": {
        "varargout = {{class(struct(), '{name}')}};": "pyport_undrawn",
        "varargout(1:max(nargout, 1)) = {{pyport_undrawn()}};": _ARITHMETIC,
        "varargout = {{1}};": "end",
        "error('pyport:undrawn', 'this needs a value from a plot that was never drawn');": (
            "double logical subsindex"
        ),
    },
    "draws": {"varargout = pyport_draw('{name}', varargin{{:}});": "rand randi randn"},
}


@functools.cache
def driver_words() -> frozenset[str]:
    """Every name that the driver mentions, and that a user's file could therefore shadow."""
    text = " ".join(file.read_text() for file in _DRIVER.rglob("*.m"))
    return frozenset(re.findall(r"\w+", re.sub(r"(?m)^\s*%.*", "", text)))


def install(folder: Path) -> None:
    for name in ("driver/private", "inline", "links", "scratch", *_STAND_INS):
        (folder / name).mkdir(parents=True)
    for file in _DRIVER.rglob("*.m"):
        (folder / "driver" / file.relative_to(_DRIVER)).write_bytes(file.read_bytes())
    for subfolder, bodies in _STAND_INS.items():
        for body, names in bodies.items():
            for name in names.split():
                _write_function(folder / subfolder, name, body.format(name=name))


def guard(folder: Path, shadowed: frozenset[str]) -> None:
    """Give the driver, but not the reference, the built-ins that files such as size.m hide."""
    private = folder / "driver/private"  # these come before the path
    for name in shadowed:
        if not (private / f"{name}.m").exists():
            body = f"[varargout{{1:nargout}}] = builtin('{name}', varargin{{:}});"
            _write_function(private, name, body)


def _write_function(folder: Path, name: str, body: str) -> None:
    (folder / f"{name}.m").write_text(f"function varargout = {name}(varargin)\n  {body}\nend\n")
