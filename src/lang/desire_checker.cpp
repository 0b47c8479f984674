#include "lang/desire_checker.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <map>
#include <span>

namespace intrigue::lang {
namespace {

/// Past this a utility could not tell every two sets of desires apart.
constexpr std::uint64_t most_weight = std::uint64_t{1} << 53U;

std::optional<int> rank_of(const Statement& statement, const Nodes& nodes, Report& report) {
  if (!statement.rank) return 1;
  constexpr int highest = std::numeric_limits<int>::max();
  const Node& node = nodes[*statement.rank];
  const double rank = node.op == Op::constant && node.value.is_number() ? node.value.as_number() : -1;
  if (rank >= 0 && rank <= highest && rank == std::floor(rank)) return static_cast<int>(rank);
  return report.error(node.span, fmt::format("a rank is a whole number from 0 to {}", highest), desire_example);
}

Expr number(std::uint64_t value) { return {.type = number_type, .value = Value::number(static_cast<double>(value))}; }

Expr arithmetic(Op op, std::vector<Expr> operands, Span span) {
  return {.op = op, .type = number_type, .operands = std::move(operands), .span = span};
}

/// Balanced, so that any number of terms nest only a few levels deep.
Expr sum_of(std::span<const Expr> terms) {
  if (terms.size() == 1) return terms.front();
  const std::size_t half = terms.size() / 2;
  return arithmetic(Op::add, {sum_of(terms.first(half)), sum_of(terms.subspan(half))}, terms.front().span);
}

std::optional<Expr> utility_of(const std::vector<Desire>& desires, const std::string& owner, Report& report) {
  std::map<int, std::vector<const Desire*>> by_rank;
  for (const Desire& desire : desires) by_rank[desire.rank].push_back(&desire);
  std::vector<Expr> terms;
  std::uint64_t total = 0;
  for (const auto& [rank, equals] : by_rank) {
    const std::uint64_t weight = total + 1;
    for (const Desire* desire : equals) {
      total += weight;
      if (total > most_weight) {
        return report.error(desire->span, fmt::format("the weights of {}'s desires pass the limit of 2^53", owner),
                            "Each rank at least doubles the total, so use fewer ranks.");
      }
      terms.push_back(arithmetic(Op::choose, {desire->condition, number(weight), number(0)}, desire->span));
    }
  }
  return sum_of(terms);
}

}  // namespace

void check_desires(const Syntax& syntax, ExpressionChecker& checker, Problem& problem, Report& report) {
  problem.desires.resize(problem.character_count);
  absl::flat_hash_set<std::pair<CharacterId, std::string>> named;
  for (const Statement& statement : syntax.statements) {
    if (statement.kind != StatementKind::desire) continue;
    const Name& name = statement.name;
    report.set_subject(name.text);
    const std::optional<Expr> owner = checker.character(*statement.owner);
    const std::optional<int> rank = rank_of(statement, syntax.nodes, report);
    std::optional<Expr> condition = checker.value(statement.body, boolean_type);
    if (!owner || !rank || !condition) continue;
    const auto who = id_at<CharacterId>(index(owner->value.as_entity()));
    if (!named.emplace(who, name.text).second) {
      report.error(name.span,
                   fmt::format("{} already has a desire called \"{}\"", to_string(problem, owner->value), name.text),
                   "Rename one, or join their conditions.");
    }
    problem.desires[who].push_back({name.text, *rank, std::move(*condition), name.span});
  }
  report.set_subject("a desire");
  for (std::uint32_t at = 0; at < problem.character_count; ++at) {
    const auto who = id_at<CharacterId>(at);
    const std::vector<Desire>& desires = problem.desires[who];
    if (desires.empty()) continue;
    const std::string& owner = problem.entities[id_at<EntityId>(at)].name;
    if (problem.utilities[who]) {
      report.error(desires.front().span, fmt::format("{} has both a utility and desires", owner),
                   fmt::format("Desires make the utility. Remove utility({}), or write it as desires.", owner));
    }
    problem.utilities[who] = utility_of(desires, owner, report);
  }
}

}  // namespace intrigue::lang
