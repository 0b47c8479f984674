"""Tests the benchmark runner. INTRIGUE_PROGRAM names the program that it runs."""

import csv
import os
import subprocess
import sys
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "bench"))

from minds import temperaments  # noqa: E402
from planners import Run, read_sabre_output  # noqa: E402
from process import Finished, measure  # noqa: E402
from table import Row, markdown  # noqa: E402
from tasks import read_tasks  # noqa: E402

HEADER = "task,file,goal,author_limit,character_limit,epistemic_limit,solvable,shortest\n"
LIE = ROOT / "tests/cases/lie.txt"


def run_bench(row):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "tasks.csv").write_text(HEADER + row, encoding="utf-8-sig")
        command = [sys.executable, ROOT / "bench/run.py", folder / "tasks.csv", "--output", folder / "out"]
        command += ["--shortest", "--repeat", "2", "--intrigue", os.environ["INTRIGUE_PROGRAM"]]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        return done, next(csv.DictReader((folder / "out.csv").read_text().splitlines()))


def sabre_says(message, time, story=""):
    output = f"Search:\n  time limit: 1m\nResult: {message}\n  solution: true\n  time:     {time}\n{story}"
    return read_sabre_output(Finished(False, 0, output, "", 5000.0, 80.0), cap_s=90)


def run_minds(*words):
    command = [sys.executable, ROOT / "bench/minds.py", *words, "--intrigue", os.environ["INTRIGUE_PROGRAM"]]
    return subprocess.check_output(command, text=True).splitlines()


class MindsTest(unittest.TestCase):
    def test_emotion_widens_the_space_and_personality_narrows_it(self):
        rows = csv.DictReader(run_minds("space", "--depth", "3", "--personalities", "Tom:A=1,E=1"))
        counts = {row["model"]: int(row["explained"]) for row in rows if row["depth"] == "3"}
        self.assertLess(counts["plain"], counts["emotions"])
        self.assertLess(counts["emotions + Tom:A=1,E=1"], counts["emotions"])

    def test_each_task_runs_under_every_model(self):
        lines = run_minds("tasks", ROOT / "tests/cases/tasks.csv", "--only", "lie", "--seed", "1")
        self.assertIn("| finished" + " | 1 of 1" * 5 + " |", lines)

    def test_every_character_gets_seeded_values_that_are_not_zero(self):
        likings, traits = temperaments(list("XYZ"), Random(1))
        self.assertEqual((likings, traits), temperaments(list("XYZ"), Random(1)))
        values = [float(part.rpartition("=")[2]) for flag in likings + traits for part in flag.split(",")]
        self.assertEqual(len(values), 3 * (2 + 5))
        self.assertTrue(all(0 < abs(value) <= 1 for value in values))


class BenchTest(unittest.TestCase):
    def test_a_solved_task_is_tabled_with_its_name_kept_as_text(self):
        done, row = run_bench(f'=a|b,"{LIE}",1,5,5,3,yes,2\n')
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual((row["task"], row["result"], row["length"]), ("'=a|b", "found", "2"))
        self.assertIn(r"| =a\|b | 2 | found | 2 |", done.stdout)

    def test_an_answer_that_differs_from_the_list_fails_the_run(self):
        for listed, complaint in [("yes,1", "list has 1"), ("yes,3", "list has 3"), ("no,", "expected none")]:
            done, _ = run_bench(f'lie,"{LIE}",1,5,5,3,{listed}\n')
            self.assertEqual(done.returncode, 1)
            self.assertIn(complaint, done.stderr)

    def test_peak_memory_is_the_childs_own(self):
        self.assertLess(measure(["true"], 60).peak_mb, 8)
        self.assertGreater(measure([sys.executable, "-c", "b'x' * 2**27"], 60).peak_mb, 128)

    def test_a_process_that_overruns_is_killed(self):
        self.assertTrue(measure(["sleep", "600"], 0.05).killed)

    def test_sabres_story_and_time_are_read(self):
        run = sabre_says("Success!", "1m1s500ms", "a()\n| b()\n| goal(Ann, p())\nb()\ngoal(q())\n")
        self.assertEqual((run.answer, run.length, run.search_ms), ("found", 2, 61_500))

    def test_a_lesser_story_from_sabre_is_not_a_solution(self):
        self.assertEqual(sabre_says("Suboptimal solution found.", "3ms", "a()\ngoal(q())\n").answer, "none")
        late = sabre_says("Suboptimal solution found.", "1m30s2ms", "a()\ngoal(q())\n")
        self.assertEqual((late.answer, late.search_ms), ("capped", 90_000))

    def test_the_speed_up_is_a_geometric_mean(self):
        task = read_tasks(ROOT / "tests/cases/tasks.csv")[0]
        run = Run("found", 1, 2.0, 3.0, 4.0)
        rows = [Row(task, run, replace(run, search_ms=ms)) for ms in (20.0, 2000.0)]
        self.assertIn("100 times, as a geometric mean over 2 tasks", markdown(rows, []))


if __name__ == "__main__":
    unittest.main()
