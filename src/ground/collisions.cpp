#include "ground/collisions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace intrigue {
namespace {

/// Whether two conditions are plainly each other's opposite, in whole or in one conjunct.
bool opposed(const Code& code, TermId a, TermId b) {
  const Term& x = code[a];
  const Term& y = code[b];
  const auto against = [&](TermId other) { return [&, other](TermId part) { return opposed(code, part, other); }; };
  if (x.op == TermOp::any) return std::ranges::all_of(code.operands(x), against(b));
  if (y.op == TermOp::any) return std::ranges::all_of(code.operands(y), against(a));
  if (x.op == TermOp::all) return std::ranges::any_of(code.operands(x), against(b));
  if (y.op == TermOp::all) return std::ranges::any_of(code.operands(y), against(a));
  if (x.op == TermOp::among && y.op == TermOp::among) {
    return x.fluent == y.fluent && x.mind == y.mind && (x.payload & y.payload) == 0;
  }
  if (x.op > y.op) return opposed(code, b, a);
  const auto p = code.operands(x);
  const auto q = code.operands(y);
  if (x.op == TermOp::is_a && y.op == TermOp::is_not_a) return p[0] == q[0] && x.payload == y.payload;
  if (x.op == TermOp::equal && y.op == TermOp::not_equal) return p[0] == q[0] && p[1] == q[1];
  if (x.op == TermOp::equal && y.op == TermOp::equal) {
    return p[0] == q[0] && p[1] != q[1] && code[p[1]].op == TermOp::constant && code[q[1]].op == TermOp::constant;
  }
  return x.op == TermOp::less && (y.op == TermOp::less || y.op == TermOp::less_equal) && p[0] == q[1] && p[1] == q[0];
}

}  // namespace

std::vector<Diagnostic> find_collisions(const Problem& problem, TermBuilder& builder,
                                        std::vector<WrittenAssignment>& writes, absl::FunctionRef<std::string()> event,
                                        TermId precondition) {
  const Code& code = builder.code();
  std::ranges::stable_sort(writes, {}, [&](const WrittenAssignment& write) {
    return std::tie(code.minds[write.mind].depth, write.mind, write.key);
  });
  std::vector<Diagnostic> found;
  for (auto a = writes.begin(); a != writes.end() && found.empty(); ++a) {
    for (auto b = a + 1; b != writes.end() && b->mind == a->mind && b->key == a->key; ++b) {
      if (a->value == b->value) continue;
      const bool certain = !a->conditional && !b->conditional;
      if (!certain && (builder.both(precondition, builder.both(a->guard, b->guard)) == never ||
                       opposed(code, a->guard, b->guard))) {
        continue;
      }
      found.push_back(diagnose(
          certain || problem.strict ? Severity::error : Severity::warning, problem.source, b->span,
          fmt::format("{} {} {} two different values at once{}", event(), certain ? "gives" : "may give",
                      fluent_name(problem, code, a->key, a->mind), certain ? "" : ", and then the lowest wins"),
          certain ? "Remove one assignment, or add a precondition that keeps the two arguments apart."
                  : "Use \"elseif\" or \"else\", so that only one of the assignments applies."));
      break;
    }
  }
  return found;
}

}  // namespace intrigue
