#include "ground/event_index.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace intrigue {
namespace {

/// Fewer events than this are not worth a test in front of them, and tests nest no deeper than this.
constexpr std::size_t least_group = 4;
constexpr int most_tests = 3;

struct Filed {
  /// Nothing for an event that needs no single fact.
  std::optional<std::pair<FluentId, Word>> fact;
  std::uint32_t event;
  /// The other conjuncts that are safe to test out of turn.
  absl::InlinedVector<TermId, 6> tests{};
  TermId chosen = always;
};

bool is_plain_test(const Code& code, const Term& term) {
  if (term.op == TermOp::among) return true;
  return (term.op == TermOp::equal || term.op == TermOp::not_equal) &&
         std::ranges::all_of(code.operands(term), [&](TermId side) { return code[side].count == 0; });
}

/// Chooses the fact that is likely to hold least often: one of many values, or false at the start.
Filed file(const GroundProblem& problem, std::uint32_t event, TermId precondition) {
  Filed filed{{}, event};
  std::size_t best_rarity = 0;
  TermId best = always;
  for (const TermId conjunct : problem.code.conjuncts(precondition)) {
    if (is_plain_test(problem.code, problem.code[conjunct])) filed.tests.push_back(conjunct);
    const auto fact = single_fact(problem, conjunct);
    if (!fact || problem.fluents[fact->first].wide()) continue;
    const Fluent& fluent = problem.fluents[fact->first];
    const bool holds_at_start = fluent.slot.get(problem.initial.values[0].data()) == fact->second;
    const std::size_t rarity = fluent.domain.size() > 2 ? fluent.domain.size() : holds_at_start ? 1 : 4;
    if (rarity > best_rarity) std::tie(filed.fact, best_rarity, best) = std::tuple{fact, rarity, conjunct};
  }
  filed.tests.erase(std::remove(filed.tests.begin(), filed.tests.end(), best), filed.tests.end());
  return filed;
}

/// Puts each event behind the test that it shares with most others, preferring tests that read no belief.
void add_entries(const Code& code, std::span<Filed> events, int tests_left, std::vector<EventIndex::Entry>& out) {
  if (tests_left == 0 || events.size() < least_group) {
    for (const Filed& filed : events) out.push_back({always, filed.event});
    return;
  }
  absl::flat_hash_map<TermId, std::size_t> shares;
  for (const Filed& filed : events) {
    for (const TermId test : filed.tests) ++shares[test];
  }
  const auto merit = [&](TermId test) {
    return std::tuple{shares[test] >= least_group, code[test].depth == 0, shares[test]};
  };
  for (Filed& filed : events) {
    auto* const best = std::ranges::max_element(filed.tests, {}, merit);
    filed.chosen = best == filed.tests.end() ? always : *best;
    if (best != filed.tests.end()) filed.tests.erase(best);
  }
  std::ranges::stable_sort(events, {}, &Filed::chosen);
  while (!events.empty()) {
    const TermId test = events[0].chosen;
    const std::span<Filed> group(events.begin(), std::ranges::upper_bound(events, test, {}, &Filed::chosen));
    events = events.subspan(group.size());
    if (test == always || group.size() < least_group) {
      add_entries(code, group, 0, out);
      continue;
    }
    const std::size_t guard = out.size();
    out.push_back({test, 0});
    add_entries(code, group, tests_left - 1, out);
    out[guard].number = static_cast<std::uint32_t>(out.size() - guard - 1);
  }
}

}  // namespace

std::optional<std::pair<FluentId, Word>> single_fact(const GroundProblem& problem, TermId condition) {
  const Term& term = problem.code[condition];
  if (term.depth > 0) return {};
  if (term.op == TermOp::among && std::has_single_bit(term.payload)) {
    return std::pair{term.fluent, static_cast<Word>(std::countr_zero(term.payload))};
  }
  if (term.op != TermOp::equal) return {};
  const Term& left = problem.code[problem.code.operands(term)[0]];
  const Term& right = problem.code[problem.code.operands(term)[1]];
  if (left.op != TermOp::read || right.op != TermOp::constant) return {};
  const Fluent& fluent = problem.fluents[left.fluent];
  if (!fluent.wide() && !std::binary_search(fluent.domain.begin(), fluent.domain.end(), right.constant())) return {};
  return std::pair{left.fluent, fluent.encode(right.constant())};
}

EventIndex make_index(const GroundProblem& problem, absl::FunctionRef<TermId(std::uint32_t)> precondition,
                      std::span<const std::uint32_t> events) {
  std::vector<Filed> all;
  all.reserve(events.size());
  for (const std::uint32_t event : events) all.push_back(file(problem, event, precondition(event)));
  std::ranges::stable_sort(all, {}, &Filed::fact);

  EventIndex result{.keys = {}, .bucket_starts = {0}, .entries = {}};
  std::span<Filed> left(all);
  const auto add_bucket = [&](const decltype(Filed::fact)& fact) {
    const std::span<Filed> bucket(left.begin(), std::ranges::upper_bound(left, fact, {}, &Filed::fact));
    left = left.subspan(bucket.size());
    add_entries(problem.code, bucket, most_tests, result.entries);
    result.bucket_starts.push_back(static_cast<std::uint32_t>(result.entries.size()));
  };
  add_bucket({});
  while (!left.empty()) {
    const FluentId id = left[0].fact->first;  // NOLINT(bugprone-unchecked-optional-access): those without came first.
    const Fluent& fluent = problem.fluents[id];
    result.keys.push_back({fluent.slot, static_cast<std::uint32_t>(result.bucket_starts.size() - 1)});
    for (Word code = 0; code < fluent.domain.size(); ++code) add_bucket(std::pair{id, code});
  }
  return result;
}

}  // namespace intrigue
