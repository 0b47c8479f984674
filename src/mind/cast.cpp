#include "mind/cast.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace intrigue {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Empty at first.
struct Interval {
  double low = infinity;
  double high = -infinity;

  /// `?` is left out.
  void include(double number) {
    low = std::fmin(low, number);
    high = std::fmax(high, number);
  }
};

Interval interval_of(const GroundProblem& problem, TermId id) {
  const Term& term = problem.code[id];
  const std::span<const TermId> operands = problem.code.operands(term);
  Interval result;
  if (term.op == TermOp::constant) {
    result.include(term.constant().as_number());
  } else if (term.op == TermOp::read) {
    if (problem.fluents[term.fluent].wide()) return {-infinity, infinity};
    for (const Value value : problem.fluents[term.fluent].domain) result.include(value.as_number());
  } else if (term.op == TermOp::choose) {
    for (std::size_t at = 1; at < operands.size(); at += 2) {
      const Interval branch = interval_of(problem, operands[at]);
      result = {std::min(result.low, branch.low), std::max(result.high, branch.high)};
    }
  } else {
    const Interval a = interval_of(problem, operands[0]);
    const Interval b = interval_of(problem, operands[1]);
    if (term.op == TermOp::divide && b.low <= 0 && b.high >= 0) return {-infinity, infinity};
    for (const double x : {a.low, a.high}) {
      for (const double y : {b.low, b.high}) {
        result.include(calculate(term.op, Value::number(x), Value::number(y)).as_number());
      }
    }
  }
  return result;
}

bool is_in_range(double value) { return value >= -1 && value <= 1; }

std::optional<Diagnostic> apply(const Problem& problem, const MindOptions& options, Cast& cast) {
  const Diagnostic out_of_range{.message = "a trait or a liking must be from -1 to 1"};
  for (const auto& [name, trait, value] : options.traits) {
    const Result<CharacterId> who = find_character(problem, name);
    if (!who || !is_in_range(value)) return who ? out_of_range : who.diagnostics().front();
    cast.roles[*who].temperament.traits.at(static_cast<std::size_t>(trait)) = value;
  }
  for (const auto& [name, other_name, value] : options.likings) {
    const Result<CharacterId> who = find_character(problem, name);
    const Result<CharacterId> other = find_character(problem, other_name);
    if (!who || !other) return (who ? other : who).diagnostics().front();
    if (!is_in_range(value)) return out_of_range;
    if (*who == *other) return Diagnostic{.message = fmt::format("{} can like or dislike only others", name)};
    auto& likings = cast.roles[*who].temperament.likings;
    std::erase_if(likings, [&](const auto& liking) { return liking.first == *other; });
    likings.emplace_back(*other, value);
  }
  if (options.tolerance && !(*options.tolerance >= 0)) return Diagnostic{.message = "the tolerance must be 0 or more"};
  return {};
}

void complete(const GroundProblem& problem, const MindOptions& options, CharacterId who, Role& role) {
  Temperament& temperament = role.temperament;
  temperament.tolerance = options.tolerance.value_or(temperament.tolerance);
  role.is_choosy = temperament.tolerance < infinity && temperament.traits != Temperament().traits;
  const Interval utility = interval_of(problem, problem.utility(who));
  const double span = temperament.span.value_or(utility.high - utility.low);
  role.span = span > 0 && span < infinity ? span : 1;
  std::ranges::sort(temperament.likings);
  for (const auto& [other, liking] : temperament.likings) {
    if (liking != 0 && !options.ungated) role.regards.push_back({other, liking > 0 ? Way::up : Way::down});
  }
  for (std::uint32_t other = 0; options.ungated && other < problem.character_count(); ++other) {
    if (other == index(who)) continue;
    for (const Way way : {Way::up, Way::down}) role.regards.push_back({id_at<CharacterId>(other), way});
  }
}

}  // namespace

Result<Cast> make_cast(const GroundProblem& problem, const MindOptions& options) {
  Cast cast{.roles = {}, .scoring = options.scoring};
  for (const Temperament& temperament : problem.problem.temperaments) cast.roles.push_back({temperament});
  if (std::optional<Diagnostic> error = apply(problem.problem, options, cast)) return std::move(*error);
  for (std::size_t number = 0; Role & role : cast.roles) {
    complete(problem, options, id_at<CharacterId>(number++), role);
    cast.has_emotions = cast.has_emotions || !role.regards.empty();
    cast.has_personality = cast.has_personality || role.is_choosy;
  }
  cast.has_emotions = options.emotions.value_or(cast.has_emotions);
  return cast;
}

}  // namespace intrigue
