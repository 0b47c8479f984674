"""Tests varied problems, load times and the plot. INTRIGUE_PROGRAM names the program that they run."""

import importlib.util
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

from load import per_tenfold  # noqa: E402
from planners import Run  # noqa: E402
from rewrite import permute_start, shuffle  # noqa: E402
from run import fault  # noqa: E402
from spread import disagree, report  # noqa: E402
from table import Row, markdown, write_csv  # noqa: E402
from tasks import read_tasks  # noqa: E402

PROGRAM = ["--intrigue", os.environ["INTRIGUE_PROGRAM"]]
CASES = ROOT / "tests/cases/tasks.csv"
ERRAND = """\ufeff// Zoé; walks {home
entity Zoé : character; entity Bo : character; entity Home : place; entity Inn : place;
property at(who : character) : place;
at(Zoé) = Home; /* ; */ at(Bo) = Inn;
action walk(who : character, to : place) { effect: at(who) = to; consenting: who; };
utility(): at(Zoé) == at(Bo);
utility(Zoé): at(Zoé) == Inn;
"""


class ScriptTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "errand.story").write_text(ERRAND, encoding="utf-8", newline="\r\n")
        header = "task,file,goal,author_limit,character_limit,epistemic_limit,shortest,sabre_method,sabre_heuristic"
        (self.folder / "in.csv").write_text(f"{header}\nerrand,errand.story,1,3,3,1,1,ef,rp\n")

    def script(self, name, *arguments, status=0):
        command = [sys.executable, ROOT / "bench" / name, *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout

    def vary_and_run(self, *arguments):
        """Also checks that the seed settles the bytes."""
        written = []
        for name in ("a", "b"):
            self.script("vary.py", *arguments, name, "--seed", "1")
            written.append({path.name: path.read_bytes() for path in (self.folder / name).iterdir()})
        self.assertEqual(*written)
        output = self.script("run.py", "a/tasks.csv", "--shortest", "--output", "out", *PROGRAM)
        return read_tasks(self.folder / "a/tasks.csv")[0], output

    def test_a_shuffle_keeps_the_answer_and_no_name(self):
        task, _ = self.vary_and_run("shuffle", "in.csv")
        self.assertEqual((task.solvable, task.listed_length, task.length_is_exact), (True, 1, True))
        self.assertNotRegex(task.problem.read_text(encoding="utf-8"), r"\b(Zoé|Home|place|at|walk|who)\b")

    def test_other_limits_reach_sabre_too(self):
        task, output = self.vary_and_run("limits", "in.csv")
        self.assertNotEqual(task.limits, ["1", "3", "3", "1"])
        self.assertEqual(task.sabre_flags[1::2], [*task.limits, "ef", "rp"])
        self.assertIn("gave up on 0 of 1 tasks", output)

    def test_another_start_has_no_known_answer(self):
        task, _ = self.vary_and_run("starts", *PROGRAM, "in.csv")
        self.assertIsNone(task.solvable)
        self.assertIn("at(Zoé) = Inn;\nat(Bo) = Home;", task.problem.read_text(encoding="utf-8"))

    def test_a_generated_problem_has_a_story(self):
        self.assertIn("1 of 1 solved", self.vary_and_run("generated", "--count", "1", *PROGRAM)[1])

    def test_a_folder_that_exists_is_left_alone(self):
        self.script("vary.py", "shuffle", "in.csv", ".", status=2)
        self.assertFalse((self.folder / "tasks.csv").exists())

    def test_the_spread_has_a_column_for_each_seed(self):
        self.assertIn("| original | seed 1 | seed 2 |\n", self.script("spread.py", "in.csv", "--seeds", "2", *PROGRAM))

    def test_each_series_grows_about_ten_times(self):
        lines = self.script("load.py", "growth", "--sizes", "2", "--repeat", "1", *PROGRAM).splitlines()[2:]
        actions = [int(line.split("|")[2]) for line in lines]
        self.assertEqual(len(actions), 6)
        for small, large in zip(actions[::2], actions[1::2], strict=True):
            self.assertAlmostEqual(large / small, 10, delta=1)

    @unittest.skipUnless(importlib.util.find_spec("matplotlib"), "needs matplotlib")
    def test_the_plot_repeats_and_marks_capped_runs(self):
        row = Row(read_tasks(CASES)[0], Run("found", 1, 2.0), Run("capped", None, 60_000.0))
        write_csv([row], self.folder / "out.csv")
        for name in ("a.svg", "b.svg"):
            self.script("plot.py", "out.csv", name)
        self.assertEqual((self.folder / "a.svg").read_bytes(), (self.folder / "b.svg").read_bytes())
        self.assertIn("lower bound", (self.folder / "a.svg").read_text())


class LogicTest(unittest.TestCase):
    def test_a_shuffle_keeps_the_orders_that_matter(self):
        chains = [
            ["p()", "!p()", "believes(A, p())"],
            ["trigger b() {}", "trigger a() {}", "action a(x : t) {}"],
            ["property f(x : t) : t", "property f(x : entity) : t"],
            ["utility(A): 1", "utility( A ) : 2"],
        ]
        statements = [statement for chain in chains for statement in chain] + ["entity A : t", "entity B : t"]
        shuffles = [shuffle(statements, Random(seed)) for seed in range(20)]
        for shuffled in shuffles:
            for chain in chains:
                self.assertEqual([statement for statement in shuffled if statement in chain], chain)
        self.assertEqual({s.index("entity A : t") < s.index("entity B : t") for s in shuffles}, {False, True})

    def test_values_of_other_types_or_properties_stay(self):
        statements = ["entity A : t", "entity B : u", "entity C : t", "f(A) = A", "f(B) = B", "g(A) = C"]
        for seed in range(10):
            self.assertEqual(permute_start(statements, Random(seed)), statements)

    def test_an_unknown_answer_fails_only_on_an_error(self):
        task = replace(read_tasks(CASES)[0], solvable=None, listed_length=None)
        rows = [Row(task, run) for run in (Run("found", 3), Run("none"), Run("capped"), Run("error", error="bad"))]
        self.assertEqual([fault(row, True) for row in rows], [None, None, None, "bad"])
        self.assertIn("gave up on 1 of 4", markdown(rows, []))

    def test_the_spread_compares_totals_and_answers(self):
        runs = [Run("found", 2, 3.0), Run("found", 3, 1.0), Run("capped", None, 9.0)]
        self.assertIn("is 5 times", report([("a", runs), ("b", [Run("none", None, 1.0)] * 3)]))
        self.assertEqual([disagree(runs, shortest) for shortest in (False, True)], [False, True])

    def test_growth_is_scaled_to_a_tenfold_step(self):
        self.assertAlmostEqual(per_tenfold(2, 800, growth=100), 20)
        self.assertIsNone(per_tenfold(-0.1, 5, growth=10))


if __name__ == "__main__":
    unittest.main()
