"""Draws the belief models' figures. The same cells give the same bytes."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib  # type: ignore[import]
from matplotlib.figure import Figure  # type: ignore[import]
from matplotlib.lines import Line2D  # type: ignore[import]
from matplotlib.ticker import LogLocator  # type: ignore[import]
from model_cells import AXES, DEFAULT, RIVALS, WORKLOADS, Cell, pairs

# Colours from Okabe and Ito's palette for colour-blind readers.
STYLES = {
    DEFAULT: {"color": "#0072B2", "marker": "o"},
    RIVALS[0]: {"color": "#E69F00", "marker": "^"},
    RIVALS[1]: {"color": "#009E73", "marker": "s"},
}
SETTINGS = {"font.size": 9, "axes.grid": True, "grid.alpha": 0.25, "svg.hashsalt": "intrigue", "svg.fonttype": "none"}


def _line(axes: Any, points: Sequence[tuple[float, float, bool]], **style: Any) -> None:
    """Each point is x, y and whether it is a bound. The line joins only measured points."""
    looks: dict[bool, dict[str, Any]] = {False: {"linewidth": 1}, True: {"linestyle": "", "markerfacecolor": "none"}}
    for bound, look in looks.items():
        chosen = [(x, y) for x, y, is_bound in points if is_bound == bound and y > 0]
        axes.plot([x for x, _ in chosen], [y for _, y in chosen], **{"markersize": 4, **look, **style})


def _log_scale(axes: Any, label: str) -> None:
    axes.set(ylabel=label, yscale="log")
    axes.yaxis.set(major_locator=LogLocator(subs=(1, 3), numticks=20), major_formatter="{x:g}", minor_formatter="")


def _legend(figure: Any, styles: dict[str, dict[str, Any]], cells: list[Cell]) -> None:
    if any(cell.is_bound for cell in cells):
        styles = {**styles, "lower bound": {"color": "grey", "marker": "o", "markerfacecolor": "none", "linestyle": ""}}
    handles = [Line2D([], [], label=label, markersize=5, **style) for label, style in styles.items()]
    figure.legend(handles=handles, loc="upper center", ncol=len(handles), frameon=False, columnspacing=1)
    figure.tight_layout(rect=(0, 0, 1, 1 - 0.3 / figure.get_figheight()))


def _shades(values: set[int]) -> dict[int, dict[str, Any]]:
    colours = matplotlib.colormaps["viridis"]
    return {v: {"color": colours(0.9 * at / len(values)), "marker": "o"} for at, v in enumerate(sorted(values))}


def _scaling(cells: list[Cell], field: str, scale: float, label: str) -> Any:
    workloads = [name for name in WORKLOADS if any(cell.workload == name for cell in cells)]
    figure = Figure(figsize=(9, 0.8 + 2 * len(workloads)))
    grid = figure.subplots(len(workloads), len(AXES), sharex="col", sharey="row", squeeze=False)
    for workload, row in zip(workloads, grid, strict=True):
        _log_scale(row[0], f"{WORKLOADS[workload]}\n{label}")
        for axis, axes in zip(AXES, row, strict=True):
            for model, style in STYLES.items():
                chosen = [c for c in cells if (c.workload, c.model) == (workload, model) and c.lies_along(axis)]
                _line(axes, [(getattr(c, axis), getattr(c, field) * scale, c.is_bound) for c in chosen], **style)
    for axis, axes in zip(AXES, grid[-1], strict=True):
        axes.set_xlabel(axis.replace("_", " "))
        axes.locator_params(axis="x", integer=True)
    _legend(figure, STYLES, cells)
    return figure


def _crossover(cells: list[Cell]) -> Any:
    figure = Figure(figsize=(6.5, 3.8))
    axes = figure.subplots()
    _log_scale(axes, "nodes: plain-history over state-graph")
    axes.set_xlabel("story depth")
    axes.locator_params(axis="x", integer=True)
    axes.axhline(1, color="black", linewidth=0.8)
    shades = _shades({cell.belief_depth for cell in cells})
    found = pairs((cell for cell in cells if not cell.is_bound), *RIVALS)
    for depth, style in shades.items():
        _line(axes, [(a.story_depth, a.worlds / b.worlds, False) for a, b in found if a.belief_depth == depth], **style)
    first = min(shades)
    _legend(figure, {f"belief depth {depth}" if depth == first else str(depth): s for depth, s in shades.items()}, [])
    return figure


def _long_query(cells: list[Cell]) -> Any:
    figure = Figure(figsize=(6.5, 3.8))
    axes = figure.subplots()
    axes.set(xlabel="belief depth times story length", xscale="log")
    _log_scale(axes, "ms to play and ask")
    shades = _shades({cell.story_depth for cell in cells})
    for length, style in shades.items():
        _line(axes, [(c.belief_depth * length, c.ms, c.is_bound) for c in cells if c.story_depth == length], **style)
    sizes = [cell.belief_depth * cell.story_depth for cell in cells]
    ends = [min(sizes), max(sizes)]
    axes.plot(ends, [cells[0].ms * size / sizes[0] for size in ends], "k--", linewidth=0.8, label="linear growth")
    axes.legend(frameon=False)
    _legend(figure, {f"{length:,} steps": style for length, style in shades.items()}, cells)
    return figure


def _tasks(cells: list[Cell]) -> Any:
    names = list(dict.fromkeys(cell.task for cell in cells))
    figure = Figure(figsize=(7, 1.2 + 0.2 * len(names)))
    axes = figure.subplots()
    for model, style in STYLES.items():
        points = [(c.ms, names.index(c.task) + 1.0, c.is_bound) for c in cells if c.model == model]
        _line(axes, points, linestyle="", markersize=5, **style)
    axes.set_yticks(range(1, len(names) + 1), names, parse_math=False)
    axes.set(xlabel="story search, ms", xscale="log", ylim=(len(names) + 0.7, 0.3))
    _legend(figure, STYLES, cells)
    return figure


def draw(cells: list[Cell], folder: Path) -> None:
    """Removes any earlier plot for which there are now no cells."""
    cells = [cell for cell in cells if cell.status != "error"]
    scaling = [cell for cell in cells if any(cell.lies_along(axis) for axis in AXES) and cell.workload in WORKLOADS]
    plots: dict[str, tuple[Any, list[Cell]]] = {
        "time": (lambda chosen: _scaling(chosen, "ms", 1, "ms"), scaling),
        "memory": (lambda chosen: _scaling(chosen, "peak_bytes", 2**-20, "peak MB"), scaling),
        "crossover": (_crossover, [cell for cell in cells if cell.workload == "crossover"]),
        "long-query": (_long_query, [cell for cell in cells if cell.workload == "long-query"]),
        "tasks": (_tasks, [cell for cell in cells if cell.task and cell.workload == "search"]),
    }
    with matplotlib.rc_context(SETTINGS):
        for name, (plot, chosen) in plots.items():
            path = folder / f"{name}.svg"
            if chosen:
                plot(chosen).savefig(path, metadata={"Date": None, "Creator": None})
            else:
                path.unlink(missing_ok=True)
