#!/usr/bin/env python3
"""Runs a list of tasks on Intrigue and, given its jar, on Sabre, and writes a table.

Exit status: 0 if Intrigue's answers are all as listed, 1 if not, 2 for bad usage.
"""

import argparse
import fnmatch
import os
import platform
import re
import shutil
import sys
from pathlib import Path

from planners import Intrigue, Sabre
from table import Row, markdown, write_csv
from tasks import Task, read_tasks

BUILD = Path(__file__).resolve().parent.parent / "build"


def add_program_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--intrigue", type=Path, default=BUILD / "intrigue", metavar="PROGRAM", help="default: build/intrigue"
    )


def add_run_options(parser: argparse.ArgumentParser, repeat: int) -> None:
    add = parser.add_argument
    add("--cap", type=float, default=60, metavar="SECONDS", help="time allowed for each run (default 60)")
    add("--repeat", type=int, default=repeat, metavar="N", help=f"take the median of N runs (default {repeat})")
    add_program_option(parser)


def add_task_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tasks", type=Path, help="the task list, a CSV file")
    parser.add_argument("--only", nargs="+", default=["*"], metavar="TASK", help="only these; * and ? are wildcards")


def add_sabre_options(parser: argparse.ArgumentParser, required: bool = False) -> None:
    parser.add_argument("--sabre", type=Path, required=required, metavar="JAR", help="run Sabre too")
    parser.add_argument("--java", default="java", metavar="PROGRAM", help="the Java that runs Sabre")


def check_run_options(arguments: argparse.Namespace) -> None:
    if arguments.repeat < 1 or not 0.001 <= arguments.cap <= 1e6:
        raise ValueError("--repeat must be at least 1, and --cap from 0.001 to 1000000")
    jar = getattr(arguments, "sabre", None)
    for path in (arguments.intrigue, jar, getattr(arguments, "judge", None)):
        if path and not path.is_file():
            raise ValueError(f"there is no file {path}")
    for program in ["time", arguments.java] if jar else ["time"]:
        if not shutil.which(program):
            raise ValueError(f'the program "{program}" is not installed')


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Example: bench/run.py tests/cases/tasks.csv")
    add = parser.add_argument
    add_task_options(parser)
    add_run_options(parser, repeat=1)
    add("--shortest", action="store_true", help="have Intrigue prove each story shortest")
    add("--beliefs", choices=["history", "plain-history", "state-graph"], default="history")
    add_sabre_options(parser)
    add("--judge", type=Path, metavar="FILE.java", help="have Sabre's validator judge Intrigue's stories")
    add("--judge-only", action="store_true", help="use Sabre's jar to judge, but not to plan")
    add("--output", type=Path, default=BUILD / "bench", metavar="STEM", help="write STEM.md and STEM.csv")
    return parser


def check_arguments(arguments: argparse.Namespace) -> None:
    check_run_options(arguments)
    if arguments.judge and not arguments.sabre:
        raise ValueError("--judge needs --sabre")
    if arguments.judge_only and not arguments.judge:
        raise ValueError("--judge-only needs --judge")
    if Path(f"{arguments.output}.csv").resolve() == arguments.tasks.resolve():
        raise ValueError("--output would overwrite the task list")


def select(tasks: list[Task], patterns: list[str]) -> list[Task]:
    names = set()
    for pattern in patterns:
        matches = fnmatch.filter((task.name for task in tasks), pattern)
        if not matches:
            raise ValueError(f'no task matches "{pattern}"')
        names.update(matches)
    return [task for task in tasks if task.name in names]


def fault(row: Row, shortest: bool) -> str | None:
    """How Intrigue's answer differs from the list's, if it does."""
    task, run = row.task, row.intrigue
    expected = "found" if task.solvable else "none"
    if run.error or (task.solvable is not None and run.answer != expected):
        return run.error or f"expected {expected}, got {run.answer}"
    if row.verdict not in (None, "valid"):
        return f"the judge says: {row.verdict}"
    if run.length is None or task.listed_length is None:
        return None
    if (shortest and run.length > task.listed_length) or (task.length_is_exact and run.length < task.listed_length):
        return f"{run.length} steps, where the list has {task.listed_length}"
    return None


def method_notes(arguments: argparse.Namespace, intrigue: Intrigue, raced: bool) -> list[str]:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    cores = len(os.sched_getaffinity(0))
    notes = [
        f"Machine: {model[1] if model else platform.machine()}, {cores} cores. One process runs at a time.",
        f"A run that reaches the cap of {arguments.cap:g} s, or runs out of memory, counts as {arguments.cap:g} s.",
        f"Intrigue: `{' '.join(intrigue.flags)}`, pinned to one core, median of {arguments.repeat}.",
    ]
    if raced:
        notes.append("Sabre: one run in a fresh JVM with default options, free to use every core; its own search time.")
    return notes


def main() -> int:
    parser = make_parser()
    arguments = parser.parse_args()
    try:
        check_arguments(arguments)
        tasks = select(read_tasks(arguments.tasks), arguments.only)
        arguments.output.parent.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        parser.error(str(error))

    flags = ["--beliefs", arguments.beliefs, *(["--shortest"] if arguments.shortest else [])]
    intrigue = Intrigue(arguments.intrigue.resolve(), flags, arguments.cap)
    sabre = Sabre(arguments.java, arguments.sabre, arguments.cap) if arguments.sabre else None
    raced = sabre is not None and not arguments.judge_only
    rows = []
    for number, task in enumerate(tasks, 1):
        print(f"[{number}/{len(tasks)}] {task.name}", file=sys.stderr)
        run = intrigue.run(task, arguments.repeat)
        rival = sabre.run(task) if sabre and raced else None
        if rival and rival.error:
            print(f"Sabre failed: {rival.error}", file=sys.stderr)
        verdict = None
        if sabre and arguments.judge and run.answer == "found":
            verdict = sabre.judge(arguments.judge, task, intrigue.tree(task))
        rows.append(Row(task, run, rival, verdict))

    report = markdown(rows, method_notes(arguments, intrigue, raced))
    print(report, end="")
    Path(f"{arguments.output}.md").write_text(report, encoding="utf-8")
    write_csv(rows, Path(f"{arguments.output}.csv"))
    print(f"Wrote {arguments.output}.md and {arguments.output}.csv", file=sys.stderr)
    faults = [f"{row.task.name}: {text}" for row in rows if (text := fault(row, arguments.shortest))]
    for line in faults:
        print(line, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
