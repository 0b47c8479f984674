"""Tests desires, commitment and `intrigue play` through INTRIGUE_PROGRAM."""

import json
import os
import pty
import re
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INTRIGUE = Path(os.environ["INTRIGUE_PROGRAM"]).resolve()
TEAS = "two_teas.story"
TILLY = ["play", TEAS, "--as", "Tilly"]
TO_ORCHARD = "walk(Tilly, Green, Orchard)\n"
BEES = [TO_ORCHARD, "shout(Tilly)\n", "wait\n", "wait\n"]
CAKE = """
entity Ann : character;
entity Bob : character;
property ate() : boolean;
property burnt() : boolean;
action burn(Bob) { precondition: !burnt(); effect: burnt(); consenting: Bob; };
action eat(Ann) { precondition: !burnt() & !ate(); effect: ate(); consenting: Ann; };
action share(Bob, Ann) { effect: burnt(); consenting: Bob, Ann; };
utility(): ate();
"""


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copy(ROOT / "domains" / TEAS, self.folder)

    def intrigue(self, *arguments, text="", status=0):
        done = subprocess.run(
            [INTRIGUE, *arguments], input=text, cwd=self.folder, capture_output=True, encoding="utf-8", timeout=60
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def cake(self, more):
        (self.folder / "cake.story").write_text(CAKE + more)
        return "cake.story"


class DesireTest(ProgramTest):
    def reason(self, desires):
        story = json.loads(self.intrigue("plan", self.cake(desires), "--format", "json").stdout)["stories"][0]
        return story["steps"][0]["explanations"][0]

    def test_a_rank_outweighs_all_below_it(self):
        desires = "desire slim(Ann): !ate(); desire good(Ann): !ate(); desire calm(Ann) rank 0: True;"
        desires += "desire full(Ann) rank 7: ate();"
        reason = self.reason(desires)
        self.assertEqual((reason["utility_before"], reason["utility_after"]), (1 + 2 + 2, 1 + 6))
        self.assertEqual((reason["desires_met"], reason["desires_lost"]), (["full"], ["slim", "good"]))
        self.assertIn("Ann wants full, at the price of slim and good", self.intrigue("plan", "cake.story").stdout)

    def test_equal_ranks_weigh_the_same(self):
        self.intrigue("plan", self.cake("desire slim(Ann): !ate(); desire full(Ann) rank 1: ate();"), status=1)

    def test_no_word_is_reserved_and_characters_may_share_a_name(self):
        more = "property desire() : boolean; property rank() : boolean; desire(); rank();"
        more += "desire rank(Ann) rank 2: rank() & desire() & ate(); desire rank(Bob): ate();"
        self.assertEqual(self.reason(more)["desires_met"], ["rank"])

    def test_many_desires_and_the_most_ranks(self):
        self.assertEqual(self.reason("".join(f"desire d{n}(Ann): ate();" for n in range(1500)))["utility_after"], 1500)
        ranked = "".join(f"desire d{n}(Ann) rank {n}: ate();" for n in range(53))
        self.assertEqual(self.reason(ranked)["utility_after"], 2**53 - 1)

    def test_mistakes_are_named(self):
        for more, message in {
            "desire full(Ann): ate(); utility(Ann): 1;": "both a utility and desires",
            "desire full(Ann): ate(); desire full(Ann): burnt();": 'already has a desire called "full"',
            "desire full(Ann): 3;": "boolean",
            "desire full(Ann) rank 1.5: ate();": "whole number",
            "desire full(Ann) rank -1: ate();": "whole number",
            "desire full(Ann) rank Bob: ate();": "whole number",
            "desire full(Ann) rnak 2: ate();": "rank or",
            "desire full(Anne): ate();": "Ann",
            "desire full: ate();": "whose desire",
            "desire(Ann): ate();": "For example",
            "".join(f"desire d{n}(Ann) rank {n}: ate();" for n in range(54)): "2^53",
        }.items():
            with self.subTest(more[:60]):
                errors = self.intrigue("check", self.cake(more), status=2).stderr
                self.assertRegex(errors, r"^cake.story:10:\d+: error")
                self.assertIn(message, errors)


class CommitmentTest(ProgramTest):
    CHECK = ("check", TEAS, "-", "--character-limit", "5", "--epistemic-limit", "2")
    OUT, BACK = "walk(Vicar, Green, Lychgate) ", "walk(Vicar, Lychgate, Green) "

    def test_only_the_uncommitted_dither(self):
        story = self.OUT + self.BACK + "walk(Vicar, Green, Bridge) walk(Vicar, Bridge, Mill) take_tea(Vicar, Mill)"
        self.intrigue(*self.CHECK, text=story)
        self.intrigue(*self.CHECK, "--commitment", "--no-commitment", text=story)
        refusal = self.intrigue(*self.CHECK, "--commitment", text=story, status=1).stdout
        self.assertIn("at step 2", refusal)
        self.assertIn("Vicar is set on tea(Manor)", refusal)

    def test_a_change_of_mind_is_told_at_its_step(self):
        with (self.folder / TEAS).open("a") as problem:
            problem.write("at(Tilly) = Orchard;")
        story = self.OUT + "shout(Tilly)" + self.BACK + "walk(Vicar, Green, Orchard) hive_the_swarm(Vicar)"
        text = self.intrigue(*self.CHECK, "--commitment", text=story).stdout
        self.assertRegex(text, r"(?s)2\. shout.*Vicar changes their mind and gives up on tea\(Manor\).*3\. walk")
        result = json.loads(self.intrigue(*self.CHECK, "--commitment", "--format", "json", text=story).stdout)
        change = {"character": "Vicar", "abandoned": ["tea(Manor)"], "adopted": ["hived()"]}
        self.assertEqual([step["changes"] for step in result["story"]["steps"]], [[], [change], [], [], []])


class PlayTest(ProgramTest):
    def play(self, text, *options, status=0):
        return self.intrigue(*TILLY, *options, text=text, status=status)

    def cast(self, done):
        return re.findall(r"^\w+\(.*\)$", done.stdout, re.MULTILINE)

    def test_waiting_reaches_the_goal_and_ends_the_game(self):
        done = self.play("wait\n" * 3 + "nonsense\n")
        self.assertEqual(len(self.cast(done)), 3)
        self.assertTrue(done.stdout.endswith("The goal is reached. The end.\n"))
        self.assertEqual(done.stderr, "")

    def test_news_turns_the_vicar_round(self):
        done = self.play("".join(BEES))
        self.assertIn("Vicar changes their mind", done.stdout)
        self.assertEqual(self.cast(done)[-1], "hive_the_swarm(Vicar)")

    def test_questions(self):
        out = self.play(TO_ORCHARD + "thinks Vicar\nask at(Tilly)\nwhy\n").stdout
        self.assertIn("Vicar believes not swarming(); in truth, swarming().\nVicar is set on tea(", out)
        self.assertIn("\nOrchard\n", out)
        self.assertRegex(out, "Vicar wants (seed_cake|crumpets)")

    def test_numbers_byte_order_mark_and_crlf(self):
        first = re.search(r"1\. (.*)", self.play("").stdout)[1]
        self.assertEqual(self.play("\ufeff1\r\n\r\nWait\r\n").stdout, self.play(first + "\nwait").stdout)

    def test_a_bad_line_costs_nothing(self):
        lines = ["0", "99", "dance", "dance()", "shout(Tilly)", "walk(Vicar, Green, Bridge)", "undo", "why", "ask"]
        lines += ["ask at(", "thinks Nobody", "wait a bit", "save no/such/folder", f"save {TEAS}", "save ."]
        done = self.play("\n".join([*lines, "wait"]))
        self.assertEqual(done.stdout, self.play("wait").stdout)
        self.assertEqual(done.stderr.count("error:"), len(lines), done.stderr)

    def test_undo_takes_back_the_answer_too(self):
        self.play(TO_ORCHARD + "shout(Tilly)\nwhy\nwait\nundo\nundo\nwait\n", "--save", "undone")
        self.play(TO_ORCHARD + "wait\n", "--save", "straight")
        self.assertEqual((self.folder / "undone").read_text(), (self.folder / "straight").read_text())

    def test_loading_at_every_turn_changes_nothing(self):
        whole = self.cast(self.play("".join(BEES), "--save", "whole"))
        self.play("", "--save", "parts")
        parts = [step for move in BEES for step in self.cast(self.play(move, "--load", "parts", "--save", "parts"))]
        self.assertEqual(parts, whole)
        self.assertEqual((self.folder / "parts").read_text(), (self.folder / "whole").read_text())

    def test_other_files_survive(self):
        self.play("wait\nsave\nquit\nwait\nsave\n")
        older = (self.folder / "two_teas.save").read_text()
        self.assertEqual(older.count("\nwait\n"), 1)
        self.assertIn("Saved to two_teas-2.save", self.play("save\n").stdout)
        self.play("", "--save", "two_teas.save")
        self.assertEqual((self.folder / "two_teas.save.bak").read_text(), older)
        self.play("", "--save", TEAS, status=2)
        self.assertEqual((self.folder / TEAS).read_text(), (ROOT / "domains" / TEAS).read_text())

    def test_bad_arguments(self):
        self.intrigue("play", TEAS, "--as", "Nobody", status=2)
        self.intrigue("play", "-", "--as", "Tilly", status=2)
        self.play("", "--load", "missing", status=2)
        self.play("", "--save", "no/such/folder", status=2)

    def test_no_ending_and_unwilling_partners(self):
        problem = self.cake("desire full(Ann): ate();")
        done = self.intrigue("play", problem, "--as", "Bob", text="share(Bob, Ann)\nburn(Bob)\nundo\nwait\n")
        self.assertIn("not known to be willing", done.stderr)
        self.assertRegex(done.stdout, "(?s)No ending can be reached.*An ending is within reach.*goal is reached")

    def test_the_game_goes_on_past_the_goal_while_a_better_ending_is_open(self):
        problem = self.folder / self.cake("desire full(Ann): ate();")
        problem.write_text(problem.read_text().replace("(): ate()", "(): if(!ate()) 0 elseif(burnt()) 2 else 1"))
        out = self.intrigue("play", problem, "--as", "Bob", text="wait\nburn(Bob)\n").stdout
        self.assertRegex(out, r"(?s)eat\(Ann\).*goal is reached, but.*You: burn\(Bob\).*The end")

    def test_the_goal_is_reached_though_a_better_ending_cannot_be_ruled_out(self):
        endless = (ROOT / "tests/cli/problems/endless.story").read_text().replace("utility(): a() > b();", "")
        endless += "entity Ann : character; utility(): if(a() > b()) 2 else 1;"
        (self.folder / "endless.story").write_text(endless)
        out = self.intrigue("play", "endless.story", "--as", "Ann", "--goal", "1", "--memory-limit", "1").stdout
        self.assertIn("The end", out)

    def test_giving_up_is_not_called_no_ending(self):
        endless = (ROOT / "tests/cli/problems/endless.story").read_text()
        (self.folder / "endless.story").write_text(endless + "entity Ann : character;")
        out = self.intrigue("play", "endless.story", "--as", "Ann", "--memory-limit", "16").stdout
        self.assertIn("there may be one", out)
        self.assertNotIn("No ending", out)

    def test_ctrl_c_on_a_terminal_saves_the_game(self):
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        pipes = {"stdin": terminal, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([INTRIGUE, *TILLY], cwd=self.folder, **pipes) as game:
            os.write(keyboard, TO_ORCHARD.encode())
            shown = b""
            while shown.count(b"> ") < 2 and (byte := game.stdout.read(1)):
                shown += byte
            game.send_signal(signal.SIGINT)
            self.assertEqual(game.wait(60), 3)
        self.assertTrue(self.play("ask at(Tilly)", "--load", "two_teas.save").stdout.endswith("\nOrchard\n"))


class GuideTest(ProgramTest):
    def test_the_guide_shows_what_its_commands_print(self):
        (self.folder / "domains").symlink_to(ROOT / "domains")
        environment = os.environ | {"PATH": f"{INTRIGUE.parent}:{os.environ['PATH']}"}
        blocks = re.findall(r"```console\n\$ (.*?)\n(.*?)```", (ROOT / "docs/live-play.md").read_text(), re.DOTALL)
        self.assertTrue(blocks)
        for command, shown in blocks:
            done = subprocess.run(command, shell=True, cwd=self.folder, env=environment, capture_output=True, text=True)
            self.assertEqual((done.stdout, done.stderr), (shown, ""))


if __name__ == "__main__":
    unittest.main()
