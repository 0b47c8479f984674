// No expression here rolls the dice twice, so no compiler can reorder the rolls.
#include "reference/random_feud.hpp"

#include <string>
#include <utility>
#include <vector>

namespace intrigue::reference {
namespace {

using Names = std::vector<std::string>;

/// Removes one at random.
std::string draw(Dice& dice, Names& names) {
  std::string name = dice.pick(names);
  std::erase(names, name);
  return name;
}

std::string literal(Dice& dice, Names& facts, std::size_t chance_true) {
  const std::string sign = dice.percent(chance_true) ? "" : "!";
  return "(" + sign + draw(dice, facts) + ")";
}

/// Some actions serve their actor at the other's cost, and some undo what the action before them needs.
std::string action(Dice& dice, int number, Names cast, Names facts, std::string& needed) {
  const std::string actor = draw(dice, cast);
  const std::string other = draw(dice, cast);
  const bool is_joint = dice.percent(22);
  const std::string change = literal(dice, facts, 85);
  std::string text = "action a" + std::to_string(number) + "(" + actor;
  if (is_joint || dice.percent(30)) text += ", " + other;
  text += ") { precondition: (!" + change + ")";
  const std::string earlier = std::exchange(needed, literal(dice, facts, 45));
  if (dice.percent(75)) text += " & " + needed;
  text += "; effect: " + change;
  if (dice.percent(35)) text += " & " + literal(dice, facts, 50);
  if (dice.percent(40)) text += " & (if(" + earlier + ") (!" + earlier + "))";
  if (!is_joint && dice.percent(40)) text += " & (loser() = " + other + ")";
  if (dice.percent(8)) text += " & believes(" + other + ", " + literal(dice, facts, 50) + ")";
  if (dice.percent(93)) text += "; consenting: " + actor + (is_joint ? ", " + other : "");
  if (dice.percent(20)) text += "; observing(c : character): (c == " + actor + ") | " + literal(dice, facts, 70);
  return text + "; };\n";
}

}  // namespace

RandomProblem random_feud(std::uint64_t seed) {
  Dice dice(seed);
  Names cast{"Ann", "Bob"};
  if (dice.percent(35)) cast.emplace_back("Cal");
  Names facts{"p()", "q()", "r()", "s()", "t()"};
  std::string text = "property loser() : character;\n";
  for (const std::string& fact : facts) text += "property " + fact + " : boolean;\n";
  for (const std::string& who : cast) {
    text += "entity " + who + " : character;\n";
    text += "utility(" + who + "): ";
    text += "(if(loser() == " + who + ") -3 elseif(loser() != ?) 2 else 0)";
    for (const std::string& fact : facts) {
      text += " + (if(" + fact + ") " + dice.pick<std::string>({"-2", "-1", "0", "0", "0", "1", "1", "2"}) + " else 0)";
    }
    text += ";\n";
    if (dice.percent(25)) text += "believes(" + who + ", " + dice.pick(facts) + ");\n";
  }
  std::string needed = dice.pick(facts);
  for (int count = dice.between(5, 7); count > 0; --count) text += action(dice, count, cast, facts, needed);
  text += "utility(): " + draw(dice, facts);
  if (dice.percent(60)) text += " & " + draw(dice, facts);
  return {text + ";\n", false, {}};
}

}  // namespace intrigue::reference
