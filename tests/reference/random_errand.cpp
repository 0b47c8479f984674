// No expression here rolls the dice twice, so no compiler can reorder the rolls.
#include "reference/random_errand.hpp"

#include <fmt/core.h>

#include <string>

namespace intrigue::reference {
namespace {

constexpr const char* village = R"(
entity Ann : character; entity Bob : character;
entity A : place; entity B : place; entity C : place; entity D : place; entity E : place;
property at() : place; property path(from : place, to : place) : boolean;
property shut() : boolean; property serving() : boolean; property fed() : boolean; property paid() : boolean;
path(A, B) & path(B, C) & path(C, D) & path(D, E);
)";

/// A switch that the author, Ann or Bob may throw, perhaps unseen.
std::string lever(Dice& dice, const std::string& name, const std::string& change) {
  std::string text = fmt::format("action {}() {{ precondition: (!({})); effect: {};", name, change, change);
  text += dice.pick<std::string>({"", "", " consenting: Bob;", " consenting: Bob;", " consenting: Ann;"});
  if (dice.percent(25)) text += " observing(c : character): (c == Bob) | (at() == C);";
  return text + " };\n";
}

/// Adds a term to a utility. Some read the other character's mind.
std::string wish(Dice& dice, const std::string& other, std::string condition, int low, int high) {
  if (dice.percent(6)) condition = fmt::format("believes({}, {})", other, condition);
  return fmt::format(" + (if({}) {} else 0)", condition, dice.between(low, high));
}

}  // namespace

RandomProblem random_errand(std::uint64_t seed) {
  Dice dice(seed);
  const auto place = [&] { return dice.pick<std::string>({"A", "B", "C", "D", "E"}); };
  std::string text = village;
  text += "at() = " + dice.pick<std::string>({"B", "C", "C", "C", "D"}) + ";\n";
  for (const std::string fact : {"shut()", "believes(Ann, shut())", "believes(Ann, !shut())",
                                 "believes(Ann, serving())", "believes(Ann, believes(Bob, serving()))"}) {
    if (dice.percent(15)) text += fact + ";\n";
  }
  text += fmt::format(R"(action walk(from : place, to : place) {{
  precondition: (at() == from) & (path(from, to) | path(to, from)) & ((to != {}) | (!shut()));
  effect: at() = to; consenting: Ann;)",
                      place());
  text += dice.percent(25) ? " observing(c : character): (c == Ann) | (to == C); };\n" : " };\n";
  text += lever(dice, "ring", "serving()");
  text += lever(dice, "shut", "shut()");
  if (dice.percent(50)) text += lever(dice, "open", "!shut()");
  text += "action dine() { precondition: serving() & (!fed()) & (at() == " + place() + "); effect: fed(); ";
  text += dice.percent(40) ? "consenting: Ann, Bob; };\n" : "consenting: Ann; };\n";
  text += "action pay() { precondition: (!paid()) & " + dice.pick<std::string>({"fed()", "shut()", "serving()"});
  text += "; effect: paid(); consenting: Bob; };\nutility(Ann): 0";
  text += wish(dice, "Bob", "at() == A", 1, 2);
  text += wish(dice, "Bob", "at() == E", 1, 2);
  text += wish(dice, "Bob", "fed()", 1, 4);
  text += ";\nutility(Bob): 0";
  text += wish(dice, "Ann", "paid()", 1, 2);
  text += wish(dice, "Ann", "fed()", -1, 3);
  text += wish(dice, "Ann", "at() == " + place(), 0, 2);
  text += ";\nutility(): " + dice.pick<std::string>({"(at() == A)", "(at() == E)", "(at() == B)", "fed()"});
  if (dice.percent(60)) text += " & " + dice.pick<std::string>({"paid()", "shut()", "serving()"});
  return {text + ";\n", false, {}};
}

}  // namespace intrigue::reference
