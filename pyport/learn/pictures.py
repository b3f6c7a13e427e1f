"""Draw plots as PNG, if Matplotlib is installed."""

import importlib.util
import io

from pyport.learn.document import Document, Plot
from pyport.learn.errors import LearnError
from pyport.parity.render.files import MAKER

INSTALL = "install Matplotlib with pip install 'octave-parity[plot]'"


def can_draw() -> bool:
    return importlib.util.find_spec("matplotlib") is not None


def require_matplotlib() -> None:
    if not can_draw():
        raise LearnError(f"to draw the plots, {INSTALL}")


def png(plot: Plot) -> bytes:
    # A bare Figure needs no display, and leaves pyplot's state alone.
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5.8, 4.2), dpi=170, layout="constrained")
    plot.draw(figure)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", metadata={"Software": MAKER})
    return picture.getvalue()


def png_files(document: Document) -> dict[str, bytes]:
    return {f"{block.name}.png": png(block) for block in document.blocks if isinstance(block, Plot)}
