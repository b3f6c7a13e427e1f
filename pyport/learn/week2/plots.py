"""The walk-through's pictures. Python's results are lines, and Octave's are rings on them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from pyport.learn.live import Outcome
from pyport.parity.values import Array

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.typing import ColorType


def fitted_line(cities: Array, path: Outcome, figure: "Figure") -> None:
    axes = _axes(figure, "Population (10,000s)", "Profit ($10,000s)")
    axes.plot(*cities.T, "x", color="0.5", label="cities")
    x = np.linspace(cities[:, 0].min(), cities[:, 0].max(), 12)
    octave, numpy = (theta[0] + theta[1] * x for theta in (path.octave[-1], path.numpy[-1]))
    _both(axes, x, octave, numpy, "fitted line")
    _legend(axes)


def contours(theta0: Array, theta1: Array, costs: Outcome, path: Outcome, figure: "Figure") -> None:
    axes = _axes(figure, r"$\theta_0$", r"$\theta_1$")
    levels = np.geomspace(costs.numpy.min() * 1.05 + 1e-9, costs.numpy.max(), 9)
    lines = axes.contour(theta0, theta1, costs.numpy, levels, colors="0.55", linewidths=0.8)
    axes.clabel(lines, fmt="%.3g", fontsize=9)
    axes.plot(*np.vstack([[0, 0], path.numpy]).T, color="C0", label="descent")
    _rings(axes, path.octave[:, 0], path.octave[:, 1], "C0")
    axes.plot(0, 0, "s", color="C3", label="start")
    axes.set(xlim=theta0[[0, -1]], ylim=theta1[[0, -1]])
    axes.grid(False)
    _legend(axes)


def learning_rates(rates: Array, costs: Outcome, figure: "Figure") -> None:
    axes = _axes(figure, "Step", "Cost")
    steps = np.arange(1, len(costs.numpy) + 1)
    for rate, octave, numpy in zip(rates, costs.octave.T, costs.numpy.T, strict=True):
        _both(axes, steps, octave, numpy, f"rate {rate:g}", every=7)
    axes.set(yscale="log", ylim=(costs.numpy.min() / 1.5, costs.numpy[0].max() * 5))
    _legend(axes)


def curves(houses: Array, fits: Mapping[str, Outcome], figure: "Figure") -> None:
    axes = _axes(figure, "Area (square feet)", "Price ($1,000s)")
    axes.plot(houses[:, 0], houses[:, 2] / 1000, "x", color="0.5", label="houses")
    order = np.argsort(houses[:, 0])
    axes.set_prop_cycle(color=["tab:blue", "tab:orange", "tab:green"], linestyle=["-", "--", "-."])
    for name, fit in fits.items():
        octave, numpy = (prices.ravel()[order] / 1000 for prices in (fit.octave, fit.numpy))
        _both(axes, houses[order, 0], octave, numpy, name, every=5)
    _legend(axes)


def growth(sizes: Array, times: Outcome, figure: "Figure") -> None:
    axes = _axes(figure, "Features", "Processor time (ms)")
    for k, method in enumerate(["gradient descent", "normal equation"]):
        axes.plot(sizes, 1000 * times.numpy[:, k], color=f"C{k}", label=method)
        _rings(axes, sizes, 1000 * times.octave[:, k], f"C{k}", line=":")
    axes.set(xscale="log", yscale="log")
    axes.set_xticks(sizes, [str(size) for size in sizes])
    axes.set_xticks([], minor=True)
    _legend(axes)


def histories(runs: Mapping[str, Outcome], figure: "Figure") -> None:
    axes = _axes(figure, "Step", "Cost")
    for name, costs in runs.items():
        _both(axes, np.arange(1, len(costs.numpy) + 1), costs.octave, costs.numpy, name)
    axes.locator_params(axis="x", integer=True)
    _legend(axes)


def _axes(figure: "Figure", across: str, up: str) -> "Axes":
    axes = figure.add_subplot(xlabel=across, ylabel=up)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="0.92")
    return axes


def _both(axes: "Axes", x: Array, octave: Array, numpy: Array, label: str, every: int = 1) -> None:
    [line] = axes.plot(x, numpy, label=label)
    _rings(axes, x[::every], octave[::every], line.get_color())


def _rings(axes: "Axes", x: Array, y: Array, colour: "ColorType", line: str = "none") -> None:
    axes.plot(x, y, marker="o", linestyle=line, color=colour, markerfacecolor="none")


def _legend(axes: "Axes") -> None:
    axes.set_title("Lines: Python.  Rings: Octave.", fontsize=10, color="0.35", loc="left")
    entries = len(axes.get_legend_handles_labels()[1])
    axes.figure.legend(loc="outside lower center", ncols=min(entries, 4), frameon=False)
