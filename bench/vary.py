#!/usr/bin/env python3
"""Writes a new folder of varied problems, with a task list for run.py. The same seed gives the same bytes."""

import argparse
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from planners import Intrigue
from rewrite import permute_start, problem_text, read_statements, rename, shuffle
from run import add_program_option, add_task_options, select
from tasks import Task, read_tasks, write_tasks

# A task, and the text of its problem.
Variant = tuple[Task, str]

START_DRAWS = 30
GENERATED = {
    "agents": (4, 8, 12, 16),
    "locations": (3, 6, 12),
    "goals": (2, 3, 4),
    "belief_depth": (1, 2, 3, 4),
    "wrong_beliefs": (1, 2, 3),
}


def _unknown(task: Task) -> Task:
    return replace(task, solvable=None, listed_length=None)


def shuffled(tasks: list[Task], seed: int) -> Iterator[Variant]:
    for task in tasks:
        random = Random(f"{seed} {task.problem.name}")
        yield task, problem_text(shuffle(rename(read_statements(task.problem), random), random))


def _near(limit: str, reach: int, least: int, random: Random) -> str:
    """-1 is no limit, and stays so."""
    return limit if int(limit) < 0 else str(random.randint(max(least, int(limit) - reach), int(limit) + reach))


def other_limits(tasks: list[Task], listed: list[Task], seed: int) -> Iterator[Variant]:
    for task in tasks:
        random = Random(f"{seed} {task.name}")
        goals = [float(other.goal) for other in listed if other.problem == task.problem]
        # Rarely a higher goal, since it is often past the highest utility and so refuted at once.
        goals = [*goals * 5, float(task.goal) + 1]
        limits = task.limits
        while limits == task.limits:
            limits = [f"{random.choice(goals):.15g}", _near(task.author_limit, 2, 1, random)]
            limits += [_near(task.character_limit, 2, 1, random), _near(task.epistemic_limit, 1, 0, random)]
        yield _unknown(task.with_limits(limits)), problem_text(read_statements(task.problem))


def _needs_a_story(task: Task, text: str, intrigue: Intrigue) -> bool:
    """Whether the problem loads, its triggers settle, and its goal is not met at the start."""
    with tempfile.TemporaryDirectory() as folder:
        problem = Path(folder) / task.problem.name
        problem.write_text(text, encoding="utf-8")
        return intrigue.run(replace(task, problem=problem, author_limit="0"), 1).answer == "none"


def other_starts(tasks: list[Task], seed: int, intrigue: Intrigue) -> Iterator[Variant]:
    for task in tasks:
        random = Random(f"{seed} {task.name}")
        statements = read_statements(task.problem)
        for _ in range(START_DRAWS):
            permuted = permute_start(statements, random)
            if permuted != statements and _needs_a_story(task, problem_text(permuted), intrigue):
                yield _unknown(task), problem_text(permuted)
                break
        else:
            print(f"Left out {task.name}: found no other start.", file=sys.stderr)


def generated(count: int, seed: int, intrigue: Intrigue) -> Iterator[Variant]:
    random = Random(seed)
    for number in range(1, count + 1):
        sizes = {option: random.choice(values) for option, values in GENERATED.items()}
        text = intrigue.generate(**sizes, seed=random.randrange(10**6))
        name = f"{number}_" + "_".join(f"{option[0]}{size}" for option, size in sizes.items())
        task = Task(name, Path("generated.story"), "", "", "", "", [], True, None, False)
        yield task.with_limits(["1", *re.findall(r"--(?:author|character|epistemic)-limit (\d+)", text)]), text


def write_folder(variants: Iterable[Variant], folder: Path) -> Path:
    """Returns the task list. The folder must be new."""
    chosen = list(variants)
    if not chosen:
        raise ValueError("there are no tasks to write")
    folder.mkdir(parents=True)
    tasks = []
    for number, (task, text) in enumerate(chosen, 1):
        tasks.append(replace(task, problem=Path(f"{number}-{task.problem.name}")))
        (folder / tasks[-1].problem).write_text(text, encoding="utf-8")
    write_tasks(tasks, folder / "tasks.csv")
    return folder / "tasks.csv"


def make_parser() -> argparse.ArgumentParser:
    example = "Example: bench/vary.py shuffle tests/cases/tasks.csv build/shuffled --seed 1"
    parser = argparse.ArgumentParser(description=__doc__, epilog=example)
    modes = parser.add_subparsers(dest="mode", required=True)
    for name, summary in {
        "shuffle": "rename everything and shuffle the declarations",
        "limits": "draw other goals and limits",
        "starts": "exchange initial values",
        "generated": "draw problems from intrigue generate",
    }.items():
        mode = modes.add_parser(name, help=summary, description=summary)
        if name == "generated":
            mode.add_argument("--count", type=int, default=20, metavar="N", help="how many (default 20)")
        else:
            add_task_options(mode)
        mode.add_argument("folder", type=Path, help="the folder to make")
        mode.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
        if name in ("starts", "generated"):
            add_program_option(mode)
    return parser


def _program(path: Path) -> Intrigue:
    if not shutil.which(path.resolve()):
        raise ValueError(f"there is no program {path}")
    return Intrigue(path.resolve(), [], cap_s=60)


def _variants(arguments: argparse.Namespace) -> Iterator[Variant]:
    if arguments.mode == "generated":
        return generated(arguments.count, arguments.seed, _program(arguments.intrigue))
    listed = read_tasks(arguments.tasks)
    tasks = select(listed, arguments.only)
    if arguments.mode == "starts":
        return other_starts(tasks, arguments.seed, _program(arguments.intrigue))
    return (
        other_limits(tasks, listed, arguments.seed) if arguments.mode == "limits" else shuffled(tasks, arguments.seed)
    )


def main() -> None:
    parser = make_parser()
    arguments = parser.parse_args()
    try:
        print(f"Wrote {write_folder(_variants(arguments), arguments.folder)}", file=sys.stderr)
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
