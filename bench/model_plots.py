"""Draws the belief models' figures. The same cells give the same bytes."""

from functools import partial
from pathlib import Path
from typing import Any

import matplotlib  # type: ignore[import]
from matplotlib.figure import Figure  # type: ignore[import]
from matplotlib.ticker import LogLocator  # type: ignore[import]
from model_cells import AXES, DEFAULT, RIVALS, WORKLOADS, Cell, pairs
from plot_style import BLUE, GREEN, ORANGE, legend, line, save, task_plot

STYLES = {DEFAULT: BLUE, RIVALS[0]: ORANGE, RIVALS[1]: GREEN}


def _log_scale(axes: Any, label: str) -> None:
    axes.set(ylabel=label, yscale="log")
    axes.yaxis.set(major_locator=LogLocator(subs=(1, 3), numticks=20), major_formatter="{x:g}", minor_formatter="")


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
                line(axes, [(getattr(c, axis), getattr(c, field) * scale, c.is_bound) for c in chosen], **style)
    for axis, axes in zip(AXES, grid[-1], strict=True):
        axes.set_xlabel(axis.replace("_", " "))
        axes.locator_params(axis="x", integer=True)
    legend(figure, STYLES, any(cell.is_bound for cell in cells))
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
        line(axes, [(a.story_depth, a.worlds / b.worlds, False) for a, b in found if a.belief_depth == depth], **style)
    first = min(shades)
    legend(figure, {f"belief depth {depth}" if depth == first else str(depth): s for depth, s in shades.items()}, False)
    return figure


def _long_query(cells: list[Cell]) -> Any:
    figure = Figure(figsize=(6.5, 3.8))
    axes = figure.subplots()
    axes.set(xlabel="belief depth times story length", xscale="log")
    _log_scale(axes, "ms to play and ask")
    shades = _shades({cell.story_depth for cell in cells})
    for length, style in shades.items():
        line(axes, [(c.belief_depth * length, c.ms, c.is_bound) for c in cells if c.story_depth == length], **style)
    sizes = [cell.belief_depth * cell.story_depth for cell in cells]
    ends = [min(sizes), max(sizes)]
    axes.plot(ends, [cells[0].ms * size / sizes[0] for size in ends], "k--", linewidth=0.8, label="linear growth")
    axes.legend(frameon=False)
    legend(
        figure, {f"{length:,} steps": style for length, style in shades.items()}, any(cell.is_bound for cell in cells)
    )
    return figure


def _tasks(cells: list[Cell]) -> Any:
    names = list(dict.fromkeys(cell.task for cell in cells))
    series = {m: [(c.ms, names.index(c.task) + 1.0, c.is_bound) for c in cells if c.model == m] for m in STYLES}
    return task_plot(names, series, STYLES, "story search, ms")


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
    for name, (plot, chosen) in plots.items():
        path = folder / f"{name}.svg"
        if chosen:
            save(partial(plot, chosen), path)
        else:
            path.unlink(missing_ok=True)
