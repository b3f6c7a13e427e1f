"""Lay out the .m files that run beside a reference: the driver and the stand-ins."""

import functools
import re
from pathlib import Path

_DRIVER = Path(__file__).with_name("driver")

_PLOTTING = """
    annotation area axes axis bar barh box caxis cla clabel clc clf clim close colorbar colormap
    comet compass contour contour3 contourf datetick daspect drawnow errorbar ezplot feather figure
    fill fill3 findall findobj fplot gca gcf get grid hold image imagesc imshow ishold legend light
    lighting line loglog mesh meshc movegui msgbox newplot patch pause pbaspect pcolor pie plot
    plot3 plotmatrix plotyy polar print quiver quiver3 rectangle refresh saveas savefig scatter
    scatter3 semilogx semilogy set sgtitle shading shg spy stairs stem stem3 subplot surf surface
    surfc text title trimesh triplot trisurf view waitbar waterfall xlabel xlim xticklabels xticks
    ylabel ylim yticklabels yticks zlabel zlim zticks
"""
_ATTENDED = "exit ginput input kbhit keyboard menu quit uigetfile waitforbuttonpress yes_or_no"

# folder -> body of the stand-in -> the functions that it replaces
_STAND_INS = {
    "unattended": {
        "varargout = pyport_placeholders('{name}', nargout);": _PLOTTING,
        "error('pyport:attended', '{name} cannot run unattended');": _ATTENDED,
        "% A locked function would keep its state from one case to the next.": "mlock",
    },
    "draws": {"varargout = pyport_draw('{name}', varargin{{:}});": "rand randi randn"},
}


@functools.cache
def driver_words() -> frozenset[str]:
    """Every name that the driver mentions, and that a user's file could therefore shadow."""
    text = " ".join(file.read_text() for file in _DRIVER.rglob("*.m"))
    return frozenset(re.findall(r"\w+", re.sub(r"(?m)^\s*%.*", "", text)))


def install(folder: Path, shadowed: frozenset[str]) -> None:
    for name in ("driver/private", "inline", "links", "scratch", *_STAND_INS):
        (folder / name).mkdir(parents=True)
    for file in _DRIVER.rglob("*.m"):
        (folder / "driver" / file.relative_to(_DRIVER)).write_bytes(file.read_bytes())
    for subfolder, bodies in _STAND_INS.items():
        for body, names in bodies.items():
            for name in names.split():
                _write_function(folder / subfolder, name, body.format(name=name))
    # Private functions come before the path, so these give the driver the real built-ins while
    # the reference still sees the user's length.m.
    for name in shadowed:
        body = f"[varargout{{1:nargout}}] = builtin('{name}', varargin{{:}});"
        _write_function(folder / "driver/private", name, body)


def _write_function(folder: Path, name: str, body: str) -> None:
    (folder / f"{name}.m").write_text(f"function varargout = {name}(varargin)\n  {body}\nend\n")
