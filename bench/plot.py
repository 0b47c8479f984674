#!/usr/bin/env python3
"""Plots each task's search time, from the CSV file that run.py writes."""

import argparse
import csv
from pathlib import Path
from typing import Any

from plot_style import BLUE, ORANGE, save, task_plot

PLANNERS = {"Intrigue": ("", BLUE), "Sabre": ("sabre_", ORANGE)}


def plot(rows: list[dict[str, str]]) -> Any:
    """A run that failed has no time, and so no marker."""
    series = {
        planner: [
            (float(row[f"{prefix}search_ms"]), float(at), row[f"{prefix}result"] == "capped")
            for at, row in enumerate(rows, 1)
            if row[f"{prefix}search_ms"]
        ]
        for planner, (prefix, _) in PLANNERS.items()
        if f"{prefix}result" in rows[0]
    }
    styles = {planner: PLANNERS[planner][1] for planner in series}
    return task_plot([row["task"] for row in rows], series, styles, "search time, ms (log scale)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Example: bench/plot.py build/bench.csv search.svg")
    parser.add_argument("results", type=Path, help="the CSV file that run.py wrote")
    parser.add_argument("output", type=Path, help="the SVG file to write")
    arguments = parser.parse_args()
    try:
        with arguments.results.open(newline="", encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file, restval=""))
        if not rows or not {"task", "result", "search_ms"} <= rows[0].keys():
            raise ValueError(f"{arguments.results} holds no results from run.py")
        save(lambda: plot(rows), arguments.output)
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
