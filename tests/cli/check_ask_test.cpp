#include <doctest/doctest.h>

#include "cli/program.hpp"

namespace intrigue::testing {
namespace {

TEST_SUITE_BEGIN("cli");

TEST_CASE("check accepts a problem, and what plan prints for it") {
  CHECK(shell("intrigue check pie.story").says("The problem is valid"));
  for (const std::string format : {"line", "tree"}) {
    const Output run = shell("intrigue plan pie.story --format " + format + " | intrigue check pie.story -");
    CHECK(run.status == 0);
    CHECK(run.says("The story is valid: 2 steps"));
  }
}

TEST_CASE("check names the first step that fails") {
  const Output impossible = shell("intrigue check pie.story -", "rain()\n\nbuy(Zoë, Baker)\n");
  CHECK(impossible.status == 1);
  CHECK(impossible.says("not valid at step 2, buy(Zoë, Baker) (<stdin>:3)"));

  const Output unexplained = shell("intrigue check pie.story -", "sing(Baker) leave(Zoë) buy(Zoë, Baker)");
  CHECK(unexplained.status == 1);
  CHECK(unexplained.says("not valid at step 1, sing(Baker)"));
}

TEST_CASE("check says what to do with plan's text") {
  CHECK(shell("intrigue plan pie.story | intrigue check pie.story -").warns("--format line"));
}

TEST_CASE("a story that stops short of the goal is not valid") {
  CHECK(shell("intrigue check pie.story -", "leave(Zoë)").status == 1);
}

TEST_CASE("a needless step is a note, not a failure") {
  const Output run = shell("intrigue check pie.story -", "leave(Zoë) rain() buy(Zoë, Baker)");
  CHECK(run.status == 0);
  CHECK(run.says("also valid without step 2, rain()"));
}

TEST_CASE("check finds endless triggers without a story") {
  const Output run = shell("intrigue check -", R"(property on() : boolean; utility(): on();
    trigger light() { precondition: !on(); effect: on(); }; trigger douse() { precondition: on(); effect: !on(); };)");
  CHECK(run.status == 2);
  CHECK(run.warns("trigger"));
}

TEST_CASE("ask reads the world and any mind, before or after a story") {
  CHECK(shell("intrigue ask pie.story 'coins() + 2.5'").out == "2.5\n");
  CHECK(shell("intrigue ask pie.story '-1 + coins()'").out == "-1\n");
  CHECK(shell("intrigue ask pie.story --after - 'out()'", "leave(Zoë)").out == "True\n");
  const std::string in_mind = "intrigue ask pie.story --after - 'believes(Zoë, believes(Baker, out() & !wet()))'";
  CHECK(shell(in_mind, "rain() leave(Zoë)").out == "True\n");
  CHECK(shell(in_mind, "rain()").out == "False\n");
}

TEST_CASE("ask points at a step that cannot be taken") {
  const Output run = shell("intrigue ask pie.story --after - 'out()'", "leave(Zoë)\nleave(Zoë)\n");
  CHECK(run.status == 2);
  CHECK(run.out == "");
  CHECK(run.warns("<stdin>:2:1: error: step 2"));
}

TEST_SUITE_END();

}  // namespace
}  // namespace intrigue::testing
