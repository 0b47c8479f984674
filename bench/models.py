#!/usr/bin/env python3
"""Compares the three belief models, and writes models.csv, summary.md and plots.

Exit status: 0 if the models agree, 1 if they do not or a cell failed, 2 for bad usage.
"""

import argparse
import importlib.util
import json
import subprocess
import sys
from pathlib import Path

from model_cells import read_benchmark_json, write_csv
from model_summary import faults, summary
from process import one_core
from run import BUILD
from tasks import read_tasks


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Example: bench/models.py --filter '^search/'")
    add = parser.add_argument
    add("--tasks", type=Path, metavar="FILE", help="measure the tasks in this list too")
    add("--filter", default=".", metavar="REGEX", help="run only the cells whose names match")
    add("--output", type=Path, default=BUILD / "models", metavar="DIR", help="default: build/models")
    add("--cap", type=float, default=1.5, metavar="SECONDS", help="time allowed for each cell (default 1.5)")
    add("--memory", type=int, default=1024, metavar="MB", help="memory allowed for each cell (default 1024)")
    add("--min-time", type=float, default=0.02, metavar="SECONDS", help="repeat a quick cell this long (default 0.02)")
    add("--reuse", action="store_true", help="run nothing: report again on the last run in DIR")
    add("--no-plots", action="store_true", help="do without matplotlib")
    add("--program", type=Path, default=BUILD / "intrigue_bench", help="default: build/intrigue_bench")
    return parser


def run_program(arguments: argparse.Namespace, results: Path) -> None:
    """The last results are replaced only by those of a finished run."""
    if not arguments.program.is_file():
        raise ValueError(f"there is no {arguments.program}; install Google benchmark, then configure and build again")
    command = [str(arguments.program.resolve()), f"--benchmark_filter={arguments.filter}"]
    command += [f"--cap={arguments.cap}", f"--memory={arguments.memory}", f"--min-time={arguments.min_time}"]
    command += [f"--benchmark_context=cap={arguments.cap:g} s and {arguments.memory} MB"]
    for task in read_tasks(arguments.tasks) if arguments.tasks else []:
        command += ["--task", task.name, str(task.problem), task.goal]
        command += [task.author_limit, task.character_limit, task.epistemic_limit]
    results.parent.mkdir(parents=True, exist_ok=True)
    partial = results.with_suffix(".part")
    with one_core():
        status = subprocess.run([*command, f"--benchmark_out={partial}"], stdout=sys.stderr, check=False).returncode
    if status != 0:
        partial.unlink(missing_ok=True)
        raise ValueError(f"{arguments.program.name} ended with status {status}")
    partial.replace(results)


def main() -> int:
    parser = make_parser()
    arguments = parser.parse_args()
    folder = arguments.output
    results = folder / "benchmark.json"
    if not arguments.no_plots and not importlib.util.find_spec("matplotlib"):
        parser.error(f"{sys.executable} has no matplotlib; install it, or give --no-plots")
    try:
        if not arguments.reuse:
            run_program(arguments, results)
        cells = read_benchmark_json(results)
    except (OSError, ValueError) as error:
        parser.error(str(error))

    write_csv(cells, folder / "models.csv")
    cap = json.loads(results.read_text(encoding="utf-8"))["context"]["cap"]
    bounds = sum(cell.is_bound for cell in cells)
    report = summary(cells, f"{len(cells)} cells on one core, each capped at {cap}; {bounds} did not finish.")
    (folder / "summary.md").write_text(report, encoding="utf-8")
    if not arguments.no_plots:
        from model_plots import draw

        draw(cells, folder)
    print(report, end="")
    print(*faults(cells), f"Wrote {folder}", sep="\n", file=sys.stderr)
    return 1 if faults(cells) else 0


if __name__ == "__main__":
    sys.exit(main())
