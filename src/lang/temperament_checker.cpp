#include "lang/temperament_checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace intrigue::lang {
namespace {

using Characters = std::vector<CharacterId>;

/// The character whose temperament it is, then any whom they like.
std::optional<Characters> characters_of(const Statement& statement, ExpressionChecker& checker, Report& report) {
  const std::string& word = statement.name.text;
  const bool is_liking = word == likes_word;
  if (statement.parameters.size() != (is_liking ? 2U : 1U)) {
    return report.error(statement.name.span,
                        fmt::format("\"{}\" takes {}", word, is_liking ? "two characters" : "one character"),
                        temperament_example(word));
  }
  Characters characters;
  for (const ParameterSyntax& parameter : statement.parameters) {
    const std::optional<Expr> who = checker.character(parameter.term);
    if (!who) return std::nullopt;
    if (!who->value.is_entity()) return report.error(who->span, "this must be a character", temperament_example(word));
    characters.push_back(id_at<CharacterId>(index(who->value.as_entity())));
  }
  if (is_liking && characters[0] == characters[1]) {
    return report.error(statement.span, "a character can like or dislike only others",
                        "What they want for themselves belongs in their utility.");
  }
  return characters;
}

std::optional<double> number_of(std::string_view word, const Node& body, Report& report) {
  const double number = body.op == Op::constant && body.value.is_number() ? body.value.as_number() : std::nan("");
  const char* range = "from -1 to 1";
  bool fits = std::abs(number) <= 1;
  if (word == tolerance_word) {
    range = "that is 0 or more";
    fits = number >= 0;
  } else if (word == span_word) {
    range = "above 0";
    fits = number > 0 && std::isfinite(number);
  }
  if (fits) return number;
  return report.error(body.span,
                      fmt::format("\"{}\" takes a {}number {}", word, std::isnan(number) ? "plain " : "", range),
                      temperament_example(word));
}

void store(std::string_view word, CharacterId other, double number, Temperament& temperament) {
  if (word == likes_word) {
    std::erase_if(temperament.likings, [&](const auto& liking) { return liking.first == other; });
    temperament.likings.emplace_back(other, number);
  } else if (word == tolerance_word) {
    temperament.tolerance = number;
  } else if (word == span_word) {
    temperament.span = number;
  } else {
    temperament.traits.at(static_cast<std::size_t>(std::ranges::find(trait_names, word) - trait_names.begin())) =
        number;
  }
}

}  // namespace

bool is_temperament_word(std::string_view word) { return std::ranges::count(temperament_words, word) > 0; }

std::string temperament_example(std::string_view word) {
  return fmt::format("For example: {}({}): {};", word, word == likes_word ? "Ann, Bob" : "Ann",
                     word == span_word ? "4" : "0.5");
}

void check_temperaments(const Syntax& syntax, ExpressionChecker& checker, Problem& problem, Report& report) {
  problem.temperaments.resize(problem.character_count);
  absl::flat_hash_set<std::pair<std::string, Characters>> given;
  for (const Statement& statement : syntax.statements) {
    if (statement.kind != StatementKind::temperament) continue;
    const std::string& word = statement.name.text;
    report.set_subject("a temperament");
    const std::optional<Characters> who = characters_of(statement, checker, report);
    const std::optional<double> number = number_of(word, syntax.nodes[statement.body], report);
    if (!who || !number) continue;
    if (!given.emplace(word, *who).second) {
      report.warn(statement.span, fmt::format("this \"{}\" replaces the earlier one", word), "Remove one of the two.");
    }
    store(word, who->back(), *number, problem.temperaments[who->front()]);
  }
}

}  // namespace intrigue::lang
