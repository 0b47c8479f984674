#!/usr/bin/env python3
"""Prints Intrigue's search times on a list of tasks, as written and under each of several shuffles.

Exit status: 0 if no shuffle changes an answer, 1 if one does or a run fails, 2 for bad usage, 3 if a run is capped.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from planners import Intrigue, Run
from run import add_run_options, add_task_options, check_run_options, select
from table import Cell, figure, markdown_table
from tasks import read_tasks
from vary import shuffled, write_folder


def disagree(runs: list[Run], shortest: bool) -> bool:
    """A capped run contradicts nothing."""
    answers = {(run.answer, run.length if shortest else None) for run in runs if run.answer != "capped"}
    return len(answers) > 1 or any(run.error for run in runs)


def report(results: list[tuple[str, list[Run]]]) -> str:
    """Each task's first run is of the original."""
    columns = list(zip(*(runs for _, runs in results), strict=True))
    totals = [sum(run.search_ms or 0.0 for run in column) for column in columns]
    rows: list[list[Cell]] = [[name, *(run.search_ms for run in runs)] for name, runs in results]
    rows += [["total", *totals], ["capped", *(sum(run.answer == "capped" for run in column) for column in columns)]]
    lines = markdown_table(["search ms", "original", *(f"seed {seed}" for seed in range(1, len(columns)))], rows)
    if all(run.answer != "error" for column in columns for run in column):
        lines += ["", f"The largest total is {figure(max(totals) / min(totals))} times the smallest."]
    if any(run.answer == "capped" for column in columns for run in column):
        lines.append("Capped runs count as the cap, so the true ratio is not known.")
    return "\n".join(lines)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Example: bench/spread.py suite/tasks.csv")
    add_task_options(parser)
    add_run_options(parser, repeat=1)
    parser.add_argument("--seeds", type=int, default=5, metavar="N", help="shuffle with seeds 1 to N (default 5)")
    parser.add_argument("--shortest", action="store_true", help="prove each story shortest, and compare the lengths")
    arguments = parser.parse_args()
    intrigue = Intrigue(arguments.intrigue.resolve(), ["--shortest"] if arguments.shortest else [], arguments.cap)
    with tempfile.TemporaryDirectory() as folder:
        try:
            check_run_options(arguments)
            if arguments.seeds < 1:
                raise ValueError("--seeds must be at least 1")
            suites = [select(read_tasks(arguments.tasks), arguments.only)]
            for seed in range(1, arguments.seeds + 1):
                suites.append(read_tasks(write_folder(shuffled(suites[0], seed), Path(folder) / str(seed))))
        except (OSError, ValueError) as error:
            parser.error(str(error))
        # Task by task, so that a slow spell of the machine falls on every seed alike.
        results = [
            (same[0].name, [intrigue.run(task, arguments.repeat) for task in same])
            for same in zip(*suites, strict=True)
        ]
    print(report(results))
    faults = [(name, runs) for name, runs in results if disagree(runs, arguments.shortest)]
    for name, runs in faults:
        print(f"{name}:", "; ".join(run.error or f"{run.answer} {run.length or 0}" for run in runs), file=sys.stderr)
    return 1 if faults else 3 if any(run.answer == "capped" for _, runs in results for run in runs) else 0


if __name__ == "__main__":
    sys.exit(main())
