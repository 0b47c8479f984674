"""Runs a task on Intrigue or on Sabre."""

import json
import re
import statistics
import subprocess
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from process import Finished, measure, one_core
from tasks import Task

Answer = Literal["found", "none", "capped", "error"]

# Each planner stops itself at the cap. One that has not ended this much later is killed.
GRACE_S = 30
UNIT_MS = {"d": 86_400_000, "h": 3_600_000, "m": 60_000, "s": 1_000, "ms": 1}


@dataclass(frozen=True)
class Run:
    answer: Answer
    length: int | None = None
    search_ms: float | None = None
    process_ms: float | None = None
    peak_mb: float | None = None
    error: str = ""


def _capped(finished: Finished, cap_s: float) -> Run:
    return Run("capped", search_ms=cap_s * 1000, process_ms=cap_s * 1000, peak_mb=finished.peak_mb)


def _failed(finished: Finished) -> Run:
    return Run("error", error=finished.errors.strip() or f"exit status {finished.status}")


@dataclass(frozen=True)
class Intrigue:
    program: Path
    flags: list[str]
    cap_s: float

    def run(self, task: Task, repeat: int) -> Run:
        """The median of each figure. A run that gives no answer is not repeated."""
        runs = []
        for _ in range(repeat):
            runs.append(self._run_once(task))
            if runs[-1].answer in ("capped", "error"):
                return runs[-1]
        return replace(
            runs[0],
            search_ms=statistics.median(run.search_ms or 0 for run in runs),
            process_ms=statistics.median(run.process_ms or 0 for run in runs),
            peak_mb=statistics.median(run.peak_mb or 0 for run in runs),
        )

    def tree(self, task: Task) -> str:
        return self._plan(task, "tree").output

    def generate(self, **options: int) -> str:
        """The text of a generated problem."""
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
        finished = measure([str(self.program), "generate", *flags], self.cap_s + GRACE_S)
        if finished.status != 0:
            raise ValueError(_failed(finished).error)
        return finished.output

    def _plan(self, task: Task, output_format: str) -> Finished:
        command = [str(self.program), "plan", str(task.problem), "--format", output_format, *self.flags]
        command += ["--goal", task.goal, "--author-limit", task.author_limit]
        command += ["--character-limit", task.character_limit, "--epistemic-limit", task.epistemic_limit]
        command += ["--time-limit", str(round(self.cap_s * 1000))]
        with one_core():
            return measure(command, self.cap_s + GRACE_S)

    def _run_once(self, task: Task) -> Run:
        finished = self._plan(task, "json")
        if finished.killed or finished.status == 3:
            return _capped(finished, self.cap_s)
        if finished.status not in (0, 1) or not finished.output:
            return _failed(finished)
        result = json.loads(finished.output)
        length = len(result["stories"][0]["steps"]) if result["stories"] else None
        return Run(result["status"], length, result["stats"]["search_ms"], finished.wall_ms, finished.peak_mb)


def read_sabre_result(output: str) -> tuple[str, int, str] | None:
    """The message, the search time in milliseconds and the story."""
    result = re.search(r"^Result: (.*)\n(?:  .*\n)*?  time: +(\w+)\n?((?s:.*))", output, re.MULTILINE)
    if result is None:
        return None
    message, time, tree = result.groups()
    return message, sum(int(count) * UNIT_MS[unit] for count, unit in re.findall(r"(\d+)(ms|[dhms])", time)), tree


def read_sabre_output(finished: Finished, cap_s: float) -> Run:
    """Sabre's exit status is always 0, so the answer is in the last block that `-v` prints."""
    if finished.killed or "OutOfMemoryError" in finished.errors:
        return _capped(finished, cap_s)
    result = read_sabre_result(finished.output)
    if result is None:
        return _failed(finished)
    message, search_ms, tree = result
    if search_ms >= cap_s * 1000 or message.endswith("limit reached.") or message == "Out of memory.":
        return _capped(finished, cap_s)
    # It prints whole milliseconds, and a ratio needs more than 0.
    run = Run("none", None, max(search_ms, 0.5), finished.wall_ms, finished.peak_mb)
    if message != "Success!":
        return run
    steps = [line for line in tree.splitlines() if line and not line.startswith("|")]
    return replace(run, answer="found", length=len(steps) - 1)


@dataclass(frozen=True)
class Sabre:
    java: str
    jar: Path
    cap_s: float

    def run(self, task: Task) -> Run:
        command = [self.java, "-jar", str(self.jar), "-p", str(task.problem), *task.sabre_flags]
        command += ["-tl", str(round(self.cap_s * 1000)), "-v"]
        return read_sabre_output(measure(command, self.cap_s + GRACE_S), self.cap_s)

    def judge(self, judge: Path, task: Task, tree: str) -> str:
        """The verdict of Sabre's own validator: `valid`, or what is wrong."""
        with tempfile.NamedTemporaryFile("w", encoding="utf-8") as story:
            story.write(tree)
            story.flush()
            command = [self.java, "-cp", str(self.jar), str(judge), str(task.problem), story.name]
            judged = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
            verdict = judged.stdout.removeprefix(f"{story.name}: ").strip()
        return verdict or "no verdict: " + judged.stderr.strip().partition("\n")[0]
