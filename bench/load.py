#!/usr/bin/env python3
"""Measures reading and grounding: beside Sabre, or as generated problems grow.

Exit status: 0 done, 2 for bad usage or a problem that does not load, 3 if a run reaches a limit.
"""

import argparse
import json
import math
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from planners import GRACE_S, Intrigue, Sabre, read_sabre_result
from process import measure, one_core
from run import add_run_options, add_sabre_options, check_run_options
from table import Cell, markdown_table

# Sabre fails on this problem without the second entity.
TRIVIAL = """entity Ann : character;
entity Bo : character;
property done() : boolean;
action finish(who : character) { precondition: !done(); effect: done(); consenting: who; };
utility(): done();
utility(Ann): done();
"""
# Each series has about 1,000, 10,000 and 100,000 ground actions.
SERIES = {
    "agents": [{"agents": size, "locations": 5, "items": 8} for size in (10, 100, 1000)],
    "locations": [{"agents": 4, "locations": size, "items": 3} for size in (14, 48, 156)],
    "items": [{"agents": 16, "locations": 3, "items": size} for size in (10, 100, 1000)],
}


class GaveUp(Exception):
    """A run reached its limit of time or memory."""


@dataclass(frozen=True)
class Load:
    actions: int
    ms: float
    peak_mb: float


def load(intrigue: Intrigue, problem: Path, repeat: int) -> Load:
    command = [str(intrigue.program), "check", str(problem.resolve()), "--format", "json"]
    command += ["--time-limit", str(round(intrigue.cap_s * 1000))]
    times, peaks = [], []
    for _ in range(repeat):
        with one_core():
            finished = measure(command, intrigue.cap_s + GRACE_S)
        if finished.killed or finished.status == 3:
            raise GaveUp(f"Intrigue gave up on {problem.name}")
        if finished.status != 0:
            raise ValueError(f"{problem.name} does not load: {finished.errors or finished.output}")
        result = json.loads(finished.output)
        times.append(result["stats"]["load_ms"])
        peaks.append(finished.peak_mb or 0.0)
    return Load(result["actions"], median(times), median(peaks))


def sabre_outside_search_ms(sabre: Sabre, problem: Path) -> float:
    """Sabre prints no load time. With no heuristic to build and one node to visit, little else is left."""
    command = [sabre.java, "-jar", str(sabre.jar), "-p", str(problem), "-h", "0", "-vl", "1", "-v"]
    finished = measure(command, sabre.cap_s)
    if finished.killed or "OutOfMemoryError" in finished.errors:
        raise GaveUp(f"Sabre gave up on {problem.name}")
    result = read_sabre_result(finished.output)
    if result is None:
        raise ValueError(f"Sabre does not load {problem.name}: {finished.errors}")
    return finished.wall_ms - result[1]


def versus(intrigue: Intrigue, sabre: Sabre, problems: list[Path], trivial: Path, repeat: int) -> list[str]:
    rows: list[list[Cell]] = []
    for problem in problems:
        ours = load(intrigue, problem, repeat)
        pairs = [[sabre_outside_search_ms(sabre, path) for path in (problem, trivial)] for _ in range(repeat)]
        whole, start_up = median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)
        net = whole - start_up
        rows.append([problem.name, ours.actions, ours.ms, whole, start_up, net, net / ours.ms if net > 0 else None])
    headings = ["problem", "ground actions", "Intrigue ms", "Sabre whole ms", "Sabre start-up ms", "Sabre ms", "ratio"]
    return markdown_table(headings, rows)


def per_tenfold(before: float, after: float, growth: float) -> float | None:
    """The ratio of two costs, scaled from `growth` times the ground actions to exactly ten times."""
    return math.pow(after / before, 1 / math.log10(growth)) if min(before, after) > 0 else None


def growth(intrigue: Intrigue, trivial: Path, sizes: int, repeat: int) -> tuple[list[str], bool]:
    """The table, and whether any series ended early."""
    floor_mb = load(intrigue, trivial, repeat).peak_mb
    problem = trivial.with_name("generated.story")
    rows: list[list[Cell]] = []
    gave_up = False
    for axis, series in SERIES.items():
        last = None
        for options in series[:sizes]:
            problem.write_text(intrigue.generate(**options), encoding="utf-8")
            name = f"{options[axis]} {axis}"
            try:
                now = load(intrigue, problem, repeat)
            except GaveUp:
                rows.append([name, None, "gave up", None, None, None])
                gave_up = True
                break
            ratios: list[Cell] = [None, None]
            if last:
                costs = [(last.ms, now.ms), (last.peak_mb - floor_mb, now.peak_mb - floor_mb)]
                ratios = [per_tenfold(*pair, now.actions / last.actions) for pair in costs]
            rows.append([name, now.actions, now.ms, now.peak_mb - floor_mb, *ratios])
            last = now
    headings = ["problem", "ground actions", "load ms", "added MB", "time per tenfold", "memory per tenfold"]
    return markdown_table(headings, rows), gave_up


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Example: bench/load.py growth")
    modes = parser.add_subparsers(dest="mode", required=True)
    mode = modes.add_parser("versus", help="compare load times with Sabre's")
    mode.add_argument("problems", type=Path, nargs="+", metavar="PROBLEM")
    add_sabre_options(mode, required=True)
    add_run_options(mode, repeat=5)
    mode = modes.add_parser("growth", help="load ever larger generated problems")
    mode.add_argument("--sizes", type=int, choices=(2, 3), default=3, help="problems in each series (default 3)")
    add_run_options(mode, repeat=5)
    return parser


def main() -> int:
    parser = make_parser()
    arguments = parser.parse_args()
    intrigue = Intrigue(arguments.intrigue.resolve(), [], arguments.cap)
    with tempfile.TemporaryDirectory() as folder:
        trivial = Path(folder) / "trivial.story"
        trivial.write_text(TRIVIAL, encoding="utf-8")
        try:
            check_run_options(arguments)
            if arguments.mode == "growth":
                lines, gave_up = growth(intrigue, trivial, arguments.sizes, arguments.repeat)
            else:
                sabre = Sabre(arguments.java, arguments.sabre, arguments.cap)
                lines, gave_up = versus(intrigue, sabre, arguments.problems, trivial, arguments.repeat), False
        except GaveUp as error:
            parser.exit(3, f"{error}\n")
        except (OSError, ValueError) as error:
            parser.error(str(error))
    print(*lines, sep="\n")
    return 3 if gave_up else 0


if __name__ == "__main__":
    sys.exit(main())
