"""The cells that intrigue_bench measures, and their CSV file."""

import csv
import json
import re
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from table import csv_cell

DEFAULT = "history"
RIVALS = ("plain-history", "state-graph")
WORKLOADS = {
    "space": "Executable space",
    "explained": "Explained space",
    "search": "Story search",
    "query": "Belief query",
}
# Where the single axes cross, as in models/suite.cpp.
USUAL_AGENTS = 8
USUAL_BELIEF_DEPTH = 4
USUAL_STORY_DEPTH = {"space": 3, "explained": 3, "search": 5, "query": 10}
AXES = ("agents", "belief_depth", "story_depth")


@dataclass(frozen=True)
class Cell:
    workload: str
    model: str
    # A cell has either a task or the three sizes.
    task: str
    agents: int
    belief_depth: int
    story_depth: int
    status: str
    ms: float
    peak_bytes: int
    nodes: int
    worlds: int
    answer: str

    @property
    def is_bound(self) -> bool:
        return self.status != "done"

    @property
    def place(self) -> str:
        sizes = f"{self.agents} agents, belief depth {self.belief_depth}, story depth {self.story_depth}"
        return f"{self.workload}, {self.task or sizes}"

    def lies_along(self, *axes: str) -> bool:
        """Whether every other axis is at its usual value."""
        usual = (USUAL_AGENTS, USUAL_BELIEF_DEPTH, USUAL_STORY_DEPTH.get(self.workload))
        return not self.task and all(a in axes or getattr(self, a) == u for a, u in zip(AXES, usual, strict=True))


def pairs(cells: Iterable[Cell], model: str, rival: str) -> list[tuple[Cell, Cell]]:
    """The two models' cells, wherever both have figures."""
    found = {(cell.model, cell.place): cell for cell in cells if cell.status != "error"}
    return [(cell, found[rival, at]) for (name, at), cell in found.items() if name == model and (rival, at) in found]


_NAME = re.compile(r"([^/]+)/([^/]+)/(?:task:(.*)|agents:(\d+)/beliefs:(\d+)/story:(\d+))/min_time:[^/]*/manual_time")


def read_benchmark_json(path: Path) -> list[Cell]:
    cells = []
    for run in json.loads(path.read_text(encoding="utf-8"))["benchmarks"]:
        name = _NAME.fullmatch(run["name"])
        if not name:
            raise ValueError(f"{path} has a cell with the strange name {run['name']}")
        status = run.get("label", "error")
        agents, beliefs, story = (int(size or 0) for size in name.groups()[3:])
        peak, nodes, worlds = (int(run.get(counter, 0)) for counter in ("peak_bytes", "nodes", "worlds"))
        answer = f"{run['answer']:.0f}" if status == "done" else ""
        figures = (status, run["real_time"], peak, nodes, worlds, answer)
        cells.append(Cell(name[1], name[2], name[3] or "", agents, beliefs, story, *figures))
    return cells


def write_csv(cells: list[Cell], path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(field.name for field in fields(Cell))
        writer.writerows(map(csv_cell, astuple(cell)) for cell in cells)
