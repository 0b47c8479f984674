#include <doctest/doctest.h>

#include <locale>

#include "lang/support.hpp"

namespace intrigue::lang_test {

namespace {

std::string read(const std::string& text) {
  const auto problem = parse_problem({"test.story", text});
  return problem ? show(*problem) : messages(problem);
}

}  // namespace

TEST_CASE("a file as people save it reads as the clean one does") {
  const std::string clean = read("entity Zoë : character;\nproperty p(Zoë) : boolean;\n");
  CHECK(clean == Has{"character(Zoë)"});
  CHECK(read("\uFEFFentity Zoë : character;\nproperty p(Zoë) : boolean;\n") == clean);
  CHECK(read("entity Zoë : character; // one\r\n// two\rproperty p(Zoë) : boolean;\r\n") == clean);
  CHECK(read("entity\u00A0Zoë\u202F: character;\nproperty p(Zoë) : boolean;\n") == clean);
  CHECK(read("entity Zoe\u0308 : character;\nproperty p(Zoë) : boolean;\n") == clean);
  CHECK(read("entity Zoë : character; // caf\xE9\nproperty /* \xFF */ p(Zoë) : boolean;\n") == clean);
}

TEST_CASE("text in another encoding is refused by name") {
  using namespace std::string_literals;
  CHECK(read("\xFF\xFEt\0y\0"s) == Has{"UTF-16"});
  CHECK(read("\0t\0y"s) == Has{"UTF-16"});
  const auto latin = with_cast("entity Zo\xEB : character;");
  REQUIRE(latin.diagnostics().size() == 1);
  CHECK(latin.diagnostics().front().message == "byte 0xEB is not UTF-8 text");
  CHECK(latin.diagnostics().front().source_line == "entity Zo\uFFFD : character;");
}

TEST_CASE("what a word processor adds is named") {
  CHECK(errors("entity “Cy” : character;") == Has{"curly quotes"});
  CHECK(errors("n() = 2 – 1;") == Has{"not a minus sign"});
  CHECK(errors("entity O'Hara : character; f(O’Hara) = 1;") == Has{"Did you mean \"O'Hara\"?"});
  CHECK(errors("at(Ann) = Hall”;") == Has{"curly quotes"});
}

TEST_CASE("a file with no statement is an error") {
  CHECK(read("") == Has{"test.story:1:1: error: the problem is empty"});
  CHECK(read("\uFEFF// nothing\n") == Has{"the problem is empty"});
}

TEST_CASE("a comment must be closed") {
  CHECK(errors("/* a();") == Has{":2:1: error: this comment is never closed"});
  CHECK(errors("/*/ a(); /* */") == Has{"/*/ could open a comment"});
}

TEST_CASE("comments are kept, and do not nest") {
  const auto problem = with_cast("/* /* */ a(); // end");
  REQUIRE(problem->comments.size() == 2);
  CHECK(problem->source.text.substr(problem->comments[1].begin) == "// end");
  CHECK(problem->initial.size() == 1);
}

TEST_CASE("numbers have an optional sign and point, and nothing else") {
  CHECK(read_value("-1 + .5 + 5. + -.25") == "(-1 + (0.5 + (5 + -0.25)))");
  CHECK(read_value("n()-1") == Has{"write \"- 1\""});
  CHECK(read_value("-n()") == Has{"no unary minus"});
  CHECK(read_value("1e5") == Has{"no exponent"});
  CHECK(read_value(repeat("9", 400)) == Has{"does not fit"});
}

TEST_CASE("numbers print as they can be read") {
  CHECK(read_value("0.0000001") == "0.0000001");
  CHECK(read_value("1000000000000000000000") == "1000000000000000000000");
}

TEST_CASE("a host's decimal comma changes no number") {
  struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Comma));
  const std::string effect = read_effect("n() = n() + 0.25");
  std::locale::global(before);
  CHECK(effect == "(n() = (n() + 0.25))");
}

TEST_CASE("a name starts with a letter and runs to a space or a symbol") {
  CHECK(read("entity a.b'c? : t; entity 李 : t;") == Has{"t(a.b'c?, 李)"});
  CHECK(read("entity _a : t;") == Has{"cannot start a name"});
}

TEST_CASE("keywords are not reserved") {
  CHECK(warnings("entity sum : type; entity else : type; property if(x : type) : boolean; property type() : boolean;"
                 "property utility(x : character) : number; if(sum); type(); utility(Ann) = 1;"
                 "utility(): if(else) & sum != else;")
            .empty());
}

}  // namespace intrigue::lang_test
