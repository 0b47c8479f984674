"""Tests intrigue-sweep, which stands beside INTRIGUE_PROGRAM. INTRIGUE_MPIRUN is empty if it was built without MPI."""

import csv
import json
import os
import pty
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INTRIGUE = Path(os.environ["INTRIGUE_PROGRAM"]).resolve()
SWEEP = INTRIGUE.with_name("intrigue-sweep")
MPIRUN = os.environ.get("INTRIGUE_MPIRUN", "")
TWO_RANKS = [MPIRUN, "--allow-run-as-root", "--oversubscribe", "-np", "2", "--mca", "pml", "ob1"]
TWO_RANKS += ["--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo"]
needs_mpi = unittest.skipUnless(MPIRUN, "SKIPPED: built without Open MPI, so sweeps under mpirun are not tested")

PIE = {"problems": ["pie.story"]}
MIXED = {
    "problems": [{"file": "pie.story", "author_limit": [1, 2]}, {"generate": {"agents": [3, 4], "seed": 1}}],
    "workload": ["plan", "shortest", "space"],
    "depth": [1, 2],
    "beliefs": ["history", "state-graph"],
}
# Two cells that end at once, then two that do not end.
STUCK = {"problems": ["pie.story", "endless.story"], "seed": [1, 2], "time_limit": 0}


class SweepTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "tests/cli/problems", self.folder, dirs_exist_ok=True)
        self.output = self.folder / "out.csv"

    def command(self, grid, jobs=2, launcher=()):
        path = self.folder / "grid.json"
        path.write_text(grid if isinstance(grid, str) else json.dumps(grid), encoding="utf-8-sig")
        return [*launcher, SWEEP, path, "--output", self.output, "--jobs", str(jobs)]

    def sweep(self, grid, status=0, **options):
        done = subprocess.run(self.command(grid, **options), capture_output=True, text=True, check=False, timeout=120)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def rows(self):
        return list(csv.DictReader(self.output.read_text(encoding="utf-8").splitlines()))

    def answers(self):
        return [row | {"ms": "", "bytes": ""} for row in self.rows()]

    def start_stuck(self, **options):
        process = subprocess.Popen(self.command(STUCK, **options), stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        while not self.output.exists() or self.output.read_bytes().count(b"\n") < 3:
            self.assertIsNone(process.poll())
            time.sleep(0.01)
        return process

    def check_resumes(self, **options):
        before = self.rows()
        self.assertEqual([row["problem"] for row in before], ["pie.story"] * 2)
        with self.output.open("a") as file:
            file.write("endless.story,12")
        shutil.copy(self.folder / "pie.story", self.folder / "endless.story")
        self.assertIn("2 run, 2 kept", self.sweep(STUCK, **options).stdout)
        self.assertEqual(self.rows()[:2], sorted(before, key=lambda row: row["seed"]))
        self.assertEqual([row["status"] for row in self.rows()], ["found"] * 4)

    def test_rows_come_in_grid_order_with_their_results(self):
        self.assertEqual(self.sweep(MIXED).stderr, "")
        rows = self.rows()
        self.assertEqual(len(rows), 12 + 2 * 8)
        self.assertEqual(
            [(row["workload"], row["author_limit"], row["status"], row["length"]) for row in rows[:10:2]],
            [
                ("plan", "1", "none", ""),
                ("plan", "2", "found", "2"),
                ("shortest", "1", "none", ""),
                ("shortest", "2", "found", "2"),
                ("space", "", "complete", ""),
            ],
        )
        self.assertEqual({row["status"] for row in rows[12:]}, {"found", "complete"})
        self.assertEqual([row["generate_agents"] for row in rows[12:]], ["3"] * 8 + ["4"] * 8)

    def test_counts_are_those_of_the_generate_and_space_commands(self):
        problem = {"generate": {"agents": 3, "wrong_beliefs": [[2, 1]], "seed": 5}}
        self.sweep({"problems": [problem], "workload": "space", "character_limit": 3, "epistemic_limit": 1})
        text = subprocess.check_output([INTRIGUE, "generate", "--agents=3", "--wrong-beliefs=2,1", "--seed=5"])
        space = [INTRIGUE, "space", "-", "--depth=3", "--character-limit=3", "--epistemic-limit=1", "--format=csv"]
        expected = list(csv.DictReader(subprocess.check_output(space, input=text).decode().splitlines()))[-1]
        for column in ["depth", "sequences", "explained", "goals", "nodes", "worlds"]:
            self.assertEqual(self.rows()[0][column], expected[column])

    def test_emotion_and_personality_are_axes(self):
        shutil.copy(ROOT / "domains/toms_tale.story", self.folder)
        tale = {"problems": ["toms_tale.story"], "workload": "space", "depth": 2, "character_limit": 4}
        self.sweep(tale | {"emotions": [False, True], "personality": [None, ["Tom:A=1", "Bandit:C=1"]]})
        rows = self.rows()
        self.assertEqual([row["personality"] for row in rows], ["", "Tom:A=1 Bandit:C=1"] * 2)
        plain, _, emotional, choosy = (int(row["explained"]) for row in rows)
        self.assertLess(plain, emotional)
        self.assertLess(choosy, emotional)
        self.assertIn("Tom:O=0.5", self.sweep(tale | {"personality": "Tom:O=2"}, 2).stderr)

    def check_same_as_one_job(self, **options):
        self.sweep(MIXED, jobs=1)
        expected = self.answers()
        self.output.unlink()
        self.sweep(MIXED, **options)
        self.assertEqual(self.answers(), expected)

    def test_threads_change_no_answer(self):
        self.check_same_as_one_job(jobs=5)

    @needs_mpi
    def test_two_ranks_change_no_answer(self):
        self.check_same_as_one_job(launcher=TWO_RANKS)

    def test_a_cell_out_of_budget_is_recorded_as_given_up(self):
        budgets = [{"time_limit": 20}, {"time_limit": 0, "memory_limit": 1}]
        self.sweep({"problems": [{"file": "endless.story"} | budget for budget in budgets]})
        outcomes = [(row["status"], row["shortfall"]) for row in self.rows()]
        self.assertEqual(outcomes, [("gave_up", "time"), ("gave_up", "memory")])

    def test_a_killed_sweep_resumes(self):
        process = self.start_stuck()
        process.kill()
        process.wait()
        self.check_resumes()

    def test_interrupted_cells_are_not_recorded(self):
        process = self.start_stuck()
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 3)
        self.check_resumes()

    @needs_mpi
    def test_two_ranks_resume(self):
        process = self.start_stuck(jobs=1, launcher=TWO_RANKS)
        process.terminate()
        process.wait()
        self.check_resumes(jobs=1, launcher=TWO_RANKS)

    @needs_mpi
    def test_bad_input_ends_both_ranks(self):
        self.assertIn("absent.story", self.sweep({"problems": ["absent.story"]}, 2, launcher=TWO_RANKS).stderr)

    def test_two_sweeps_cannot_share_a_file(self):
        self.start_stuck()
        self.assertIn("another sweep", self.sweep(PIE, 2).stderr)

    def test_an_edited_problem_runs_again_and_its_old_row_stays(self):
        self.sweep(PIE)
        old = self.rows()
        with (self.folder / "pie.story").open("a") as file:
            file.write("// Edited.\n")
        self.assertIn("1 run, 0 kept", self.sweep(PIE).stdout)
        self.assertEqual(self.rows()[1:], old)

    def test_an_odd_file_name_stays_text_and_resumes(self):
        name = '=Zoë, "pie".story'
        shutil.copy(self.folder / "pie.story", self.folder / name)
        self.sweep({"problems": [name]})
        self.output.write_bytes(b"\xef\xbb\xbf" + self.output.read_bytes().replace(b"\n", b"\r\n"))
        self.assertIn("0 run, 1 kept", self.sweep({"problems": [name]}).stdout)
        self.assertEqual([row["problem"] for row in self.rows()], ["./" + name])

    def test_other_files_are_left_alone(self):
        self.sweep(PIE)
        for text in ["notes", "a,b\n1,2", self.output.read_text() + "my note\n"]:
            self.output.write_text(text)
            self.assertIn("left alone", self.sweep(PIE, 2).stderr)
            self.assertEqual(self.output.read_text(), text)

    def test_bad_input_is_refused_before_any_work(self):
        (self.folder / "bad.story").write_text("utility(): missing();")
        for grid, complaint in [
            ("{", "not JSON"),
            ("[]", '"problems"'),
            ('{"seed": 1, "seed": 2}', "twice"),
            (PIE | {"seeds": [1]}, 'no key "seeds"'),
            (PIE | {"seed": []}, "empty"),
            (PIE | {"beliefs": ["history", "graph"]}, "state-graph"),
            (PIE | {"seed": list(range(400)), "goal": list(range(400))}, "100000 cells"),
            ({"problems": [3]}, "not a problem"),
            ({"problems": [{"generate": {"agent": 3}}]}, 'no key "agent"'),
            ({"problems": [{"generate": {"agents": [4, 1]}}]}, "agents=1"),
            ({"problems": ["pie.story", "bad.story"]}, "bad.story:1"),
        ]:
            with self.subTest(complaint):
                self.assertIn(complaint, self.sweep(grid, 2).stderr)
                self.assertFalse(self.output.exists())

    def test_a_terminal_shows_progress(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        subprocess.run(self.command(PIE), stdout=subprocess.DEVNULL, stderr=terminal, check=True)
        self.assertIn(b"of 1 cells", os.read(screen, 4096))


if __name__ == "__main__":
    unittest.main()
