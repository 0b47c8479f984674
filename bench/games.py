#!/usr/bin/env python3
"""Plays seeded games of each task with a random player, with a director and without, and prints a table.

Exit status: 0 if every game's cast actions pass `check`, 1 if not, 2 for bad usage or a failed run.
"""

import argparse
import json
import statistics
import subprocess
import sys
from pathlib import Path
from typing import TypedDict

from run import BUILD, select
from table import Cell, figure, markdown_table
from tasks import Task, read_tasks


class Game(TypedDict):
    reached: bool
    check: str
    # With reuse, and afresh.
    replans_ms: list[tuple[float, float]]
    slices_ms: list[float]


def play(task: Task, arguments: argparse.Namespace) -> dict[str, list[Game]]:
    command = [str(arguments.program), str(task.problem), "--goal", task.goal]
    command += ["--character-limit", task.character_limit, "--epistemic-limit", task.epistemic_limit]
    for option in ("games", "turns", "effort", "time_limit"):
        command += ["--" + option.replace("_", "-"), str(getattr(arguments, option))]
    games: dict[str, list[Game]] = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return games


def row(name: str, directed: list[Game], undirected: list[Game]) -> list[Cell]:
    replans = [pair for game in directed for pair in game["replans_ms"]]
    slices = [ms for game in directed for ms in game["slices_ms"]]
    medians = [statistics.median(times) for times in zip(*replans, strict=True)] or [None, None]
    reached = [sum(game["reached"] for game in games) for games in (directed, undirected)]
    return [name, len(directed), *reached, *medians, figure(100 * statistics.fmean(ms <= 3 for ms in slices))]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Example: bench/games.py domains/tasks.csv --games 2")
    add = parser.add_argument
    add("tasks", type=Path, nargs="+", help="task lists, which are CSV files")
    add("--only", nargs="+", default=["*"], metavar="TASK", help="play only these tasks; * and ? are wildcards")
    add("--games", type=int, default=10, metavar="N", help="games of each task, each way (default 10)")
    add("--turns", type=int, default=15, metavar="N", help="most turns in a game (default 15)")
    add("--effort", type=int, default=200_000, metavar="N", help="the director's effort (default 200000)")
    add("--time-limit", type=int, default=10_000, metavar="MS", help="for one direction (default 10000)")
    add("--program", type=Path, default=BUILD / "intrigue_games", help="default: build/intrigue_games")
    arguments = parser.parse_args()
    try:
        if arguments.games < 1:
            raise ValueError("--games must be at least 1")
        tasks = select([task for path in arguments.tasks for task in read_tasks(path)], arguments.only)
        results = [(task.name, play(task, arguments)) for task in tasks]
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        parser.error(str(error))

    directed, undirected = ([game for _, games in results for game in games[way]] for way in ("directed", "undirected"))
    rows = [row(name, games["directed"], games["undirected"]) for name, games in results]
    headings = ["task", "games", "goal, directed", "goal, undirected", "reuse ms", "afresh ms", "% of slices in 3 ms"]
    print("\n".join(markdown_table(headings, [*rows, row("all", directed, undirected)])))
    checks = [game["check"] for game in directed + undirected]
    print(f"\nOf {len(checks)} games, {checks.count('passed')} pass `check`, and {checks.count('failed')} fail.")
    return 1 if "failed" in checks else 0


if __name__ == "__main__":
    sys.exit(main())
