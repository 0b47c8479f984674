"""Reads a list of benchmark tasks."""

import csv
import shlex
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Task:
    name: str
    problem: Path
    goal: str
    author_limit: str
    character_limit: str
    epistemic_limit: str
    sabre_flags: list[str]
    solvable: bool
    listed_length: int | None
    # A published length is only the shortest that anyone has found.
    length_is_exact: bool


def _task(row: dict[str, str], folder: Path) -> Task:
    goal, author, character, epistemic = (
        row[column] for column in ("goal", "author_limit", "character_limit", "epistemic_limit")
    )
    flags = ["-g", goal, "-atl", author, "-ctl", character, "-el", epistemic]
    if row.get("sabre_args"):
        flags = shlex.split(row["sabre_args"])
    elif row.get("sabre_method"):
        flags += ["-m", row["sabre_method"], "-h", row["sabre_heuristic"]]
    length = row.get("shortest") or row.get("published_shortest")
    return Task(
        name=row["task"],
        problem=folder / "problems" / f"{row['problem']}.txt" if "problem" in row else folder / row["file"],
        goal=goal,
        author_limit=author,
        character_limit=character,
        epistemic_limit=epistemic,
        sabre_flags=flags,
        solvable=row.get("solvable") != "no",
        listed_length=int(length) if length else None,
        length_is_exact="shortest" in row,
    )


def read_tasks(path: Path) -> list[Task]:
    """Problem files are found relative to the list."""
    with path.open(newline="", encoding="utf-8-sig") as file:
        try:
            return [_task(row, path.resolve().parent) for row in csv.DictReader(file, restval="")]
        except KeyError as column:
            raise ValueError(f"{path} has no column {column}") from None
