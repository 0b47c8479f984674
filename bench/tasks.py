"""Reads and writes lists of benchmark tasks."""

import csv
import shlex
from dataclasses import dataclass, replace
from pathlib import Path

LIMIT_COLUMNS = ("goal", "author_limit", "character_limit", "epistemic_limit")
SABRE_LIMITS = ("-g", "-atl", "-ctl", "-el")


@dataclass(frozen=True)
class Task:
    name: str
    problem: Path
    goal: str
    author_limit: str
    character_limit: str
    epistemic_limit: str
    sabre_flags: list[str]
    # None if nobody knows.
    solvable: bool | None
    listed_length: int | None
    # A published length is only the shortest that anyone has found.
    length_is_exact: bool

    @property
    def limits(self) -> list[str]:
        return [self.goal, self.author_limit, self.character_limit, self.epistemic_limit]

    def with_limits(self, limits: list[str]) -> "Task":
        """Sabre keeps its other flags."""
        goal, author, character, epistemic = limits
        flags = self.sabre_flags
        others = [
            flag for before, flag in zip(["", *flags], flags, strict=False) if {before, flag}.isdisjoint(SABRE_LIMITS)
        ]
        task = replace(self, goal=goal, author_limit=author, character_limit=character, epistemic_limit=epistemic)
        return replace(task, sabre_flags=_sabre_limits(limits) + others)


def _sabre_limits(limits: list[str]) -> list[str]:
    return [word for pair in zip(SABRE_LIMITS, limits, strict=True) for word in pair]


def _task(row: dict[str, str], folder: Path) -> Task:
    goal, author, character, epistemic = limits = [row[column] for column in LIMIT_COLUMNS]
    flags = _sabre_limits(limits)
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
        solvable={"no": False, "unknown": None}.get(row.get("solvable", ""), True),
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


def write_tasks(tasks: list[Task], path: Path) -> None:
    """Each problem's path must be relative to the list."""
    length = "shortest" if all(task.length_is_exact for task in tasks) else "published_shortest"
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["task", "file", *LIMIT_COLUMNS, "solvable", length, "sabre_args"])
        for task in tasks:
            solvable = {True: "yes", False: "no", None: "unknown"}[task.solvable]
            flags = shlex.join(task.sabre_flags)
            writer.writerow([task.name, task.problem, *task.limits, solvable, task.listed_length, flags])
