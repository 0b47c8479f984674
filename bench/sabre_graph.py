#!/usr/bin/env python3
"""Expands a problem with Sabre's StateGraph and with Intrigue's state-graph model, and compares counts and times.

Exit status: 0 if the counts of sequences agree, 1 if not, 2 for bad usage or a failed run, 3 if Intrigue was capped.
"""

import argparse
import csv
import math
import sys
from pathlib import Path

from process import measure, one_core
from run import BUILD

GAVE_UP = 3
LOADING_S = 120
Depths = list[dict[str, str]]


def expand(command: list[str], cap_s: float) -> Depths:
    """A row for each depth that was finished."""
    done = measure(command, cap_s + LOADING_S)
    rows = list(csv.DictReader(done.output.splitlines()))
    if done.status not in (0, GAVE_UP) or not rows:
        raise ValueError(f"{command[0]} failed: {done.errors.strip()}")
    return rows


def compare(sabre: Depths, ours: Depths, depth: int, cap_s: float) -> tuple[list[str], bool]:
    """The report, and whether the sequences agree."""
    lines = [
        "| depth | Sabre sequences | Intrigue sequences | Sabre states | Intrigue states | Sabre ms | Intrigue ms |"
    ]
    lines.append("| ---: " * 7 + "|")
    for at in range(max(len(sabre), len(ours))):
        cells = [
            rows[at][column] if at < len(rows) else "capped"
            for column in ("sequences", "nodes", "ms")
            for rows in (sabre, ours)
        ]
        lines.append(f"| {at} | {' | '.join(cells)} |")
    lines.append("")
    both = list(zip(sabre, ours, strict=False))
    agree = {column: all(a[column] == b[column] for a, b in both) for column in ("sequences", "nodes")}
    for name, same in zip(("sequences", "states"), agree.values(), strict=True):
        lines.append(f"The counts of {name} {'agree' if same else 'differ'} up to depth {len(both) - 1}.")
    if len(ours) <= depth:
        lines.append(f"Intrigue did not finish depth {depth}, so there is no ratio.")
    else:
        finished = len(sabre) > depth
        sabre_ms = float(sabre[depth]["ms"]) if finished else cap_s * 1000
        times = sabre_ms / max(float(ours[depth]["ms"]), 0.001)
        lines.append(f"At depth {depth}, Sabre takes {'' if finished else 'at least '}{times:,.1f} times as long.")
    return lines, agree["sequences"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("problem", type=Path)
    add("--sabre", type=Path, required=True, metavar="JAR")
    add("--java", default="java", metavar="PROGRAM", help="a JDK's java, which can run source files")
    add("--depth", type=int, default=5, metavar="N", help="default: 5")
    add("--cap", type=float, default=300, metavar="SECONDS", help="time allowed for each (default 300)")
    add("--intrigue", type=Path, default=BUILD / "intrigue", metavar="PROGRAM", help="default: build/intrigue")
    arguments = parser.parse_args()
    depth, cap = arguments.depth, arguments.cap
    if depth < 0 or not 0.001 <= cap <= 1e6:
        parser.error("--depth must be at least 0, and --cap from 0.001 to 1000000")
    try:
        paths = (arguments.problem, arguments.sabre, arguments.intrigue)
        problem, jar, intrigue = (str(path.resolve(strict=True)) for path in paths)
        source = str(Path(__file__).with_name("SabreGraph.java"))
        sabre = expand([arguments.java, "-cp", jar, source, problem, str(depth), str(cap)], cap)
        command = [intrigue, "space", problem, "--executable-only", "--beliefs", "state-graph", "--format", "csv"]
        with one_core():
            ours = expand([*command, "--depth", str(depth), "--time-limit", str(math.ceil(cap * 1000))], cap)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    lines, agree = compare(sabre, ours, depth, cap)
    print("\n".join(lines))
    return 1 if not agree else GAVE_UP if len(ours) <= depth else 0


if __name__ == "__main__":
    sys.exit(main())
