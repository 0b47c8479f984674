#!/usr/bin/env python3
"""Measures what emotion and personality do to a story space, and what they cost.

Exit status: 0 if it was measured, 2 for bad usage or a run that fails, 3 if a space was not finished.
"""

import argparse
import csv
import json
import statistics
import sys
from pathlib import Path
from random import Random
from typing import Any

from planners import GRACE_S, Intrigue, Run
from process import measure
from run import BUILD, add_program_option, add_run_options, add_task_options, check_run_options, select
from tasks import Task, read_tasks

TRAITS = "OCEAN"
PLAIN = ["--no-emotions", "--tolerance", "inf"]
EMOTIONS = ["--emotions", "--tolerance", "inf"]
COUNTS = {"explained": "explained sequences", "goals": "those that end at the goal"}


def ask(arguments: argparse.Namespace, words: list[str]) -> Any:
    """The JSON that a command prints, even if it gave up."""
    limit = ["--time-limit", str(round(arguments.cap * 1000))]
    finished = measure([str(arguments.intrigue.resolve()), *words, *limit, "--format", "json"], arguments.cap + GRACE_S)
    if finished.status not in (0, 3) or not finished.output:
        raise ValueError(finished.errors.strip() or f"exit status {finished.status}")
    return json.loads(finished.output)


def space_plot(rows: list[dict[str, Any]]) -> Any:
    from matplotlib.figure import Figure  # type: ignore[import]
    from plot_style import BLUE, GREEN, ORANGE, legend, line

    # More of Okabe and Ito's palette.
    more = [
        {"color": "#D55E00", "marker": "v"},
        {"color": "#CC79A7", "marker": "D"},
        {"color": "#56B4E9", "marker": "x"},
    ]
    palette = [BLUE, ORANGE, GREEN, *more]
    models = dict.fromkeys(row["model"] for row in rows)
    styles = {model: palette[at % len(palette)] for at, model in enumerate(models)}
    figure = Figure(figsize=(10, 4))
    for (count, label), axes in zip(COUNTS.items(), figure.subplots(1, 2, sharex=True, sharey=True), strict=True):
        for model, style in styles.items():
            line(axes, [(row["depth"], float(row[count]), False) for row in rows if row["model"] == model], **style)
        axes.set(xlabel="story depth", ylabel=label, yscale="log")
        axes.yaxis.set(major_formatter="{x:,g}", minor_formatter="")
        axes.locator_params(axis="x", integer=True)
    legend(figure, {model.replace("$", r"\$"): style for model, style in styles.items()}, False)
    return figure


def space(arguments: argparse.Namespace) -> int:
    models = {"plain": PLAIN, "emotions": EMOTIONS}
    models |= {f"emotions + {traits}": ["--emotions", "--personality", traits] for traits in arguments.personalities}
    words = ["space", str(arguments.problem.resolve()), "--depth", str(arguments.depth)]
    words += ["--character-limit", str(arguments.character_limit), "--epistemic-limit", str(arguments.epistemic_limit)]
    rows = []
    status = 0
    for model, flags in models.items():
        result = ask(arguments, words + flags)
        rows += [{"model": model, **depth} for depth in result["depths"][1:]]
        if result["status"] != "complete":
            print(f"{model}: depth {len(result['depths'])} was not finished", file=sys.stderr)
            status = 3
    writer = csv.DictWriter(sys.stdout, ["model", "depth", *COUNTS], extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    if arguments.plot and rows:
        from plot_style import save

        arguments.plot.parent.mkdir(parents=True, exist_ok=True)
        save(lambda: space_plot(rows), arguments.plot)
    return status


def temperaments(characters: list[str], random: Random) -> tuple[list[str], list[str]]:
    """The flags that give everyone a liking for each of the others, and those that give them all five traits."""

    def flag(option: str, character: str, keys: list[str]) -> str:
        values = [f"{key}={random.choice((-1, 1)) * random.randint(1, 10) / 10}" for key in keys]
        return f"{option}={character}:{','.join(values)}"

    others = {one: [other for other in characters if other != one] for one in characters}
    likings = [flag("--liking", one, others[one]) for one in characters if others[one]]
    return likings, [flag("--personality", one, list(TRAITS)) for one in characters]


def run_models(arguments: argparse.Namespace, task: Task) -> dict[str, Run]:
    cast = ask(arguments, ["check", str(task.problem)]).get("character_names")
    if cast is None:
        raise ValueError(f"{task.name} did not load within the cap")
    likings, traits = temperaments(cast, Random(f"{arguments.seed} {task.problem.name}"))
    models = {"plain": PLAIN}
    for name, flags in {"emotions": EMOTIONS + likings, "personality": ["--no-emotions", *traits]}.items():
        models |= {name: flags, f"{name}, no feelings": [*flags, "--no-feelings"]}
    runs = {}
    for model, flags in models.items():
        runs[model] = Intrigue(arguments.intrigue.resolve(), flags, arguments.cap).run(task, arguments.repeat)
        if runs[model].answer == "error":
            raise ValueError(f"{task.name}, {model}: {runs[model].error}")
    return runs


def table_row(cells: list[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def summary(results: list[dict[str, Run]]) -> list[str]:
    """A capped run counts as the cap."""
    finished = ["finished"]
    slowdown = ["median slowdown"]
    for model in results[0]:
        finished.append(f"{sum(runs[model].answer != 'capped' for runs in results)} of {len(results)}")
        ratios = [(runs[model].search_ms or 0) / (runs["plain"].search_ms or 1e-3) for runs in results]
        slowdown.append(f"{statistics.median(ratios):,.1f}")
    return [table_row(finished), table_row(slowdown)]


def tasks(arguments: argparse.Namespace) -> int:
    results: list[dict[str, Run]] = []
    for task in select(read_tasks(arguments.tasks), arguments.only):
        runs = run_models(arguments, task)
        if not results:
            print(table_row(["task", *runs]), table_row(["---"] * (len(runs) + 1)), sep="\n")
        results.append(runs)
        print(table_row([task.name, *(f"{run.answer} {run.search_ms:,.1f}" for run in runs.values())]), flush=True)
    print(*summary(results), sep="\n")
    print(f"\nSearch times in ms, median of {arguments.repeat}. Seed {arguments.seed}; cap {arguments.cap:g} s.")
    return 0


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Example: bench/minds.py space --plot minds.svg")
    commands = parser.add_subparsers(required=True)
    spaces = commands.add_parser("space", help="count the explained sequences under each model, as CSV")
    add = spaces.add_argument
    add("problem", nargs="?", type=Path, default=BUILD.parent / "domains/toms_tale.story", help="default: Tom's tale")
    add("--depth", type=int, default=8, metavar="N", help="the longest sequences (default 8)")
    add("--character-limit", type=int, default=4, metavar="N", help="default 4")
    add("--epistemic-limit", type=int, default=2, metavar="N", help="default 2")
    personalities = ["Tom:O=1", "Tom:C=-1", "Tom:E=-1", "Tom:A=1"]
    add("--personalities", nargs="*", default=personalities, metavar="NAME:TRAITS", help="default: %(default)s")
    add("--cap", type=float, default=60, metavar="SECONDS", help="time allowed for each model (default 60)")
    add("--plot", type=Path, metavar="FILE.svg", help="draw the counts too")
    add_program_option(spaces)
    spaces.set_defaults(command=space, repeat=1)

    timing = commands.add_parser("tasks", help="time a task list under each model")
    add_task_options(timing)
    timing.add_argument("--seed", type=int, default=0, metavar="N", help="for the traits and likings (default 0)")
    add_run_options(timing, repeat=1)
    timing.set_defaults(command=tasks)
    return parser


def main() -> int:
    parser = make_parser()
    arguments = parser.parse_args()
    try:
        check_run_options(arguments)
        return int(arguments.command(arguments))
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    sys.exit(main())
