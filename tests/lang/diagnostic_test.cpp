#include <doctest/doctest.h>

#include "intrigue/lang/limits.hpp"

#include "lang/support.hpp"

namespace intrigue::lang_test {

TEST_CASE("a message gives the place, the line and a suggestion") {
  CHECK(errors("at(ann) = Hall;") ==
        "test.txt:2:4: error: no entity or variable is called \"ann\"\n"
        "  at(ann) = Hall;\n"
        "     ^~~\n"
        "  Did you mean \"Ann\"?\n");
}

TEST_CASE("columns count characters, and any line ending ends a line") {
  const Diagnostic place = diagnose(Severity::error, {"x", "a\r\nb\rZoë Zoë\r\n"}, {10, 14}, "");
  CHECK(std::tuple(place.line, place.column, place.length, place.source_line) == std::tuple(3, 5, 3, "Zoë Zoë"));
  CHECK(diagnose(Severity::error, {"x", "\uFEFFa"}, {3, 4}, "").column == 1);
}

TEST_CASE("only the relevant part of a very long line is shown") {
  const std::string text = errors(repeat("a(); ", 1000) + "oops(); " + repeat("b(); ", 1000));
  CHECK(text == Has{"a(); oops(); b();"});
  CHECK(text.size() < 500);
}

TEST_CASE("each kind of name has its did-you-mean") {
  CHECK(errors("a() = true;") == Has{"Did you mean \"True\"?"});
  CHECK(errors("At(Ann) = Hall;") == Has{"Did you mean \"at\"?"});
  CHECK(errors("property p(x : palce) : boolean;") == Has{"Did you mean \"place\"?"});
  CHECK(errors("action go(walker : character) { consenting: walkre; };") == Has{"Did you mean \"walker\"?"});
  CHECK(errors("action go() { effects: a(); };") == Has{"Did you mean \"effect\"?"});
  CHECK(errors("entty Cy : character;") == Has{"Did you mean \"entity\"?"});
  CHECK(errors("utilty(Ann): a();") == Has{"Did you mean \"utility\"?"});
}

TEST_CASE("habits from other languages are told the fix") {
  CHECK(errors("action go() { precondition: n() = 1; };") == Has{"To compare, write ==."});
  CHECK(errors("action go(x : place) { precondition: x = Hall; };") == Has{"write ==."});
  CHECK(errors("utility(): a() && b();") == Has{"Write a single &."});
  CHECK(errors("utility(): a() and b();") == Has{"Write & for"});
  CHECK(errors("utility(): a;") == Has{"A fluent needs brackets"});
  CHECK(errors("utility(): f(at(Ann));") == Has{"fluents do not nest"});
  CHECK(errors("a();;") == Has{"Remove the extra"});
  CHECK(errors("action go() { effect: a(); }\naction stop() {};") == Has{"Write };"});
  CHECK(errors("action go() { effect: a();\naction stop() {};") == Has{"never closed"});
}

TEST_CASE("one run reports the errors of every statement and section, in order") {
  const auto problem = with_cast(
      "action go() { precondition: a() +;\n"
      "  effect: nope(); };\n"
      "utility(Ann): 1 2;\n"
      "utility(Bob): at(Cy) == Hall;\n");
  std::vector<int> lines;
  for (const Diagnostic& diagnostic : problem.diagnostics()) lines.push_back(diagnostic.line);
  CHECK(lines == std::vector{2, 3, 4, 5});
}

TEST_CASE("a broken declaration is not echoed at each use") {
  CHECK(with_cast("entity Cy character; f(Cy) = 1;").diagnostics().size() == 1);
  CHECK(with_cast("property p(x : nope) : boolean; p(Ann);").diagnostics().size() == 1);
  CHECK(with_cast("action go(x : nope) { effect: at(x) = Hall; consenting: x; };").diagnostics().size() == 1);
}

TEST_CASE("errors past the limit are counted") {
  const auto problem = with_cast(repeat("nope();", max_diagnostics + 7));
  CHECK(problem.diagnostics().size() == max_diagnostics + 1);
  CHECK(problem.diagnostics().back().message == "7 more not shown");
}

TEST_CASE("a file that cannot be read says why") {
  CHECK(messages(read_source(INTRIGUE_SOURCE_DIR "/no-such-file")) == Has{"no-such-file: error: cannot open"});
  CHECK(messages(read_source(INTRIGUE_SOURCE_DIR)) == Has{"this is a folder"});
}

}  // namespace intrigue::lang_test
