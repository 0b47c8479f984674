"""Writes benchmark results as Markdown and as CSV."""

import csv
import re
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from planners import Run
from tasks import Task

Cell = str | int | float | None


@dataclass(frozen=True)
class Row:
    task: Task
    intrigue: Run
    sabre: Run | None = None
    verdict: str | None = None

    def speed_up(self) -> float | None:
        if self.sabre is None or self.sabre.search_ms is None or self.intrigue.search_ms is None:
            return None
        return self.sabre.search_ms / self.intrigue.search_ms


def _run_cells(run: Run, prefix: str = "") -> dict[str, Cell]:
    cells: dict[str, Cell] = {
        "result": run.answer,
        "length": run.length,
        "search ms": run.search_ms,
        "process ms": run.process_ms,
        "peak MB": run.peak_mb,
    }
    return {prefix + column: cell for column, cell in cells.items()}


def _table(rows: list[Row]) -> list[dict[str, Cell]]:
    judged = any(row.verdict for row in rows)
    table = []
    for row in rows:
        cells: dict[str, Cell] = {"task": row.task.name, "listed length": row.task.listed_length}
        cells.update(_run_cells(row.intrigue))
        if judged:
            cells["judge"] = row.verdict
        if row.sabre:
            cells.update(_run_cells(row.sabre, "Sabre "))
            cells["speed-up"] = row.speed_up()
        table.append(cells)
    return table


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def markdown_cell(cell: Cell) -> str:
    if isinstance(cell, float):
        return figure(cell)
    # An underscore inside a word is not markup.
    return re.sub(r"([\\`*|<>\[\]&~]|\b_|_\b)", r"\\\1", " ".join(str("" if cell is None else cell).split()))


def markdown_table(headings: Sequence[Cell], rows: Iterable[Iterable[Cell]]) -> list[str]:
    lines = ["| " + " | ".join(map(markdown_cell, row)) + " |" for row in [headings, *rows]]
    return [lines[0], "| --- |" + " ---: |" * (len(headings) - 1), *lines[1:]]


def _totals(name: str, runs: list[Run]) -> str:
    answers = [run.answer for run in runs]
    return (
        f"- {name}: {answers.count('found')} of {len(runs)} solved, {answers.count('none')} with no story,"
        f" {answers.count('capped')} capped, {answers.count('error')} failed."
        f" In all, {figure(sum(run.search_ms or 0.0 for run in runs))} ms of search"
        f" and {figure(sum(run.process_ms or 0.0 for run in runs))} ms of process time;"
        f" at most {figure(max(run.peak_mb or 0.0 for run in runs))} MB."
    )


def markdown(rows: list[Row], notes: list[str]) -> str:
    table = _table(rows)
    lines = markdown_table(list(table[0]), (cells.values() for cells in table))
    lines += ["", _totals("Intrigue", [row.intrigue for row in rows])]
    if unknown := [row.intrigue.answer for row in rows if row.task.solvable is None]:
        lines.append(f"- Intrigue gave up on {unknown.count('capped')} of {len(unknown)} tasks with no known answer.")
    if sabre_runs := [row.sabre for row in rows if row.sabre]:
        lines.append(_totals("Sabre", sabre_runs))
    if speed_ups := [speed_up for row in rows if (speed_up := row.speed_up())]:
        mean = figure(statistics.geometric_mean(speed_ups))
        lines.append(f"- Speed-up in search time: {mean} times, as a geometric mean over {len(speed_ups)} tasks.")
    if verdicts := [row.verdict for row in rows if row.verdict]:
        lines.append(f"- Sabre's validator accepts {verdicts.count('valid')} of Intrigue's {len(verdicts)} stories.")
    return "\n".join([*lines, *(f"- {note}" for note in notes), ""])


def csv_cell(cell: Cell) -> Cell:
    """A spreadsheet would take some text for a formula."""
    if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r")):
        return "'" + cell
    return round(cell, 6) if isinstance(cell, float) else cell


def write_csv(rows: list[Row], path: Path) -> None:
    table = _table(rows)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(re.sub(r"\W", "_", column.lower()) for column in table[0])
        writer.writerows(map(csv_cell, cells.values()) for cells in table)
