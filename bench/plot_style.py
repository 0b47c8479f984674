"""What the benchmarks' plots have in common. The same figure gives the same bytes."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import matplotlib  # type: ignore[import]
from matplotlib.figure import Figure  # type: ignore[import]
from matplotlib.lines import Line2D  # type: ignore[import]

Style = dict[str, Any]
# x, y and whether the point is only a lower bound.
Point = tuple[float, float, bool]

# Colours from Okabe and Ito's palette for colour-blind readers.
BLUE: Style = {"color": "#0072B2", "marker": "o"}
ORANGE: Style = {"color": "#E69F00", "marker": "^"}
GREEN: Style = {"color": "#009E73", "marker": "s"}
SETTINGS = {"font.size": 9, "axes.grid": True, "grid.alpha": 0.25, "svg.hashsalt": "intrigue", "svg.fonttype": "none"}


def line(axes: Any, points: Sequence[Point], **style: Any) -> None:
    """The line joins only measured points."""
    looks: dict[bool, dict[str, Any]] = {False: {"linewidth": 1}, True: {"linestyle": "", "markerfacecolor": "none"}}
    for bound, look in looks.items():
        chosen = [(x, y) for x, y, is_bound in points if is_bound == bound and y > 0]
        axes.plot([x for x, _ in chosen], [y for _, y in chosen], **{"markersize": 4, **look, **style})


def legend(figure: Any, styles: dict[str, Style], bounds: bool) -> None:
    if bounds:
        styles = {**styles, "lower bound": {"color": "grey", "marker": "o", "markerfacecolor": "none", "linestyle": ""}}
    handles = [Line2D([], [], label=label, markersize=5, **style) for label, style in styles.items()]
    figure.legend(handles=handles, loc="upper center", ncol=len(handles), frameon=False, columnspacing=1)
    figure.tight_layout(rect=(0, 0, 1, 1 - 0.3 / figure.get_figheight()))


def task_plot(names: list[str], series: dict[str, list[Point]], styles: dict[str, Style], label: str) -> Any:
    """A row for each task, on a log scale. A point's y is its row, from 1."""
    figure = Figure(figsize=(7, 1.2 + 0.2 * len(names)))
    axes = figure.subplots()
    for name, points in series.items():
        line(axes, points, linestyle="", markersize=5, **styles[name])
    axes.set_yticks(range(1, len(names) + 1), names, parse_math=False)
    axes.set(xlabel=label, xscale="log", ylim=(len(names) + 0.7, 0.3))
    axes.xaxis.set(major_formatter="{x:,g}", minor_formatter="")
    legend(figure, styles, any(bound for points in series.values() for _, _, bound in points))
    return figure


def save(plot: Callable[[], Any], path: Path) -> None:
    with matplotlib.rc_context(SETTINGS):
        plot().savefig(path, metadata={"Date": None, "Creator": None})
