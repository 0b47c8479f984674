"""Tests the comparison of belief models. INTRIGUE_BENCH names the program that it runs."""

import csv
import importlib.util
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "bench"))

from model_cells import Cell  # noqa: E402
from model_summary import crossover, faults, leads, loses  # noqa: E402
from sabre_graph import compare  # noqa: E402


def cell(model="history", status="done", ms=1.0, peak_bytes=100, story=3, worlds=1, answer="1"):
    return Cell("space", model, "", 8, 4, story, status, ms, peak_bytes, 1, worlds, answer)


class RunTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_models(self, *options, status=0):
        command = [sys.executable, ROOT / "bench/models.py", "--program", os.environ["INTRIGUE_BENCH"]]
        command += ["--output", self.folder, "--min-time", "1e-9", "--cap", "600", *options]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return list(csv.DictReader((self.folder / "models.csv").read_text(encoding="utf-8").splitlines()))

    def test_the_models_give_one_answer_to_each_workload(self):
        tasks = self.folder / "tasks.csv"
        header = "task,file,goal,author_limit,character_limit,epistemic_limit\n"
        tasks.write_text(f'{header}=é/b,"{ROOT}/tests/cases/lie.txt",1,5,5,-1\n', encoding="utf-8-sig")
        rows = self.run_models("--no-plots", "--tasks", tasks, "--filter", "agents:4/beliefs:2/|task:")
        self.assertEqual([row["status"] for row in rows], ["done"] * 24)
        self.assertEqual(len({(row["workload"], row["task"], row["answer"]) for row in rows}), 8)
        self.assertEqual({row["task"] for row in rows}, {"", "'=é/b"})
        self.assertEqual({row["answer"] for row in rows if row["workload"] == "search"}, {"1"})

    def test_a_capped_cell_is_a_bound_for_larger_ones(self):
        cells = "^space/plain-history/agents:8/beliefs:4/story:[189]/"
        rows = self.run_models("--no-plots", "--memory", "4", "--filter", cells)
        self.assertEqual([row["status"] for row in rows], ["done", "memory-cap", "skipped"])
        self.assertEqual([bool(row["answer"]) for row in rows], [True, False, False])
        self.assertEqual(rows[1]["peak_bytes"], rows[2]["peak_bytes"])

    def test_a_filter_that_matches_nothing_keeps_the_last_results(self):
        rows = self.run_models("--no-plots", "--filter", "^query/history/agents:2/beliefs:1/")
        self.run_models("--no-plots", "--filter", "nothing", status=2)
        self.assertEqual(self.run_models("--no-plots", "--reuse"), rows)

    @unittest.skipUnless(importlib.util.find_spec("matplotlib"), "needs matplotlib")
    def test_the_same_results_give_the_same_plots(self):
        self.run_models("--filter", "^query/.*/agents:2/")
        first = (self.folder / "time.svg").read_bytes()
        self.run_models("--reuse")
        self.assertEqual((self.folder / "time.svg").read_bytes(), first)


class SummaryTest(unittest.TestCase):
    def test_a_cap_makes_a_lead_a_bound(self):
        capped = cell(status="time-cap", ms=20.0, peak_bytes=50)
        self.assertEqual(leads((cell(), cell(ms=3.0, peak_bytes=200))), "3 / 2")
        self.assertEqual(leads((cell(), capped)), "≥20 / ≥0.5")
        self.assertEqual(leads((capped, cell())), "≤0.05 / ≤2")
        self.assertEqual(leads((capped, capped)), "? / ?")
        self.assertFalse(loses((cell(), capped), "memory"))
        self.assertTrue(loses((capped, cell()), "time"))

    def test_a_crossover_needs_each_model_to_be_ahead_in_turn(self):
        def found(*plain):
            series = [(cell(story=at, worlds=count), cell(story=at, worlds=10)) for at, count in enumerate(plain, 1)]
            return crossover(series, "worlds")

        self.assertEqual(found(2, 10, 11, 50), "at depth 3")
        self.assertEqual(found(2, 3), "none up to depth 2")
        self.assertEqual(found(10, 11), "none: never more, fewer from depth 2")

    def test_different_answers_are_a_fault(self):
        self.assertEqual(len(faults([cell(), cell("state-graph", answer="2")])), 1)
        self.assertEqual(faults([cell(), cell("state-graph", status="time-cap", answer="")]), [])

    def test_a_capped_sabre_gives_a_bound_and_other_counts_are_noticed(self):
        start = {"sequences": "1", "nodes": "1", "ms": "0.1"}
        step = {"sequences": "4", "nodes": "5", "ms": "2"}
        lines, agree = compare([start], [start, step], depth=1, cap_s=1)
        self.assertTrue(agree)
        self.assertIn("at least 500.0 times", lines[-1])
        self.assertFalse(compare([start, start], [start, step], depth=1, cap_s=1)[1])


if __name__ == "__main__":
    unittest.main()
