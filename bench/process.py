"""Runs one process and measures it."""

import os
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass


@dataclass(frozen=True)
class Finished:
    killed: bool
    status: int
    output: str
    errors: str
    wall_ms: float
    peak_mb: float | None


@contextmanager
def one_core() -> Iterator[None]:
    """Pins this process, and so those that it starts."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def measure(command: list[str], kill_after_s: float) -> Finished:
    """GNU time starts the command, since a direct child's peak memory would count this interpreter's too."""
    with tempfile.NamedTemporaryFile("r") as usage:
        killed = threading.Event()

        def kill() -> None:
            killed.set()
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

        start = time.perf_counter()
        process = subprocess.Popen(
            ["time", "--quiet", "--format=%M", f"--output={usage.name}", *command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
        # A timer, because waiting with a timeout polls, which would blur short runs.
        timer = threading.Timer(kill_after_s, kill)
        timer.start()
        try:
            output, errors = process.communicate()
            wall_ms = (time.perf_counter() - start) * 1000
        finally:
            timer.cancel()
            if process.returncode is None:
                kill()
        peak_kb = usage.read().strip()
    peak_mb = int(peak_kb) / 1024 if peak_kb else None
    return Finished(killed.is_set(), process.wait(), output, errors, wall_ms, peak_mb)
