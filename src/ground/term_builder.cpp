#include "ground/term_builder.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "intrigue/ground/evaluate.hpp"

namespace intrigue {

bool TermBuilder::Same::operator()(Stored a, Stored b) const {
  if (a.hash != b.hash) return false;
  const Term& x = (*code)[a.id];
  const Term& y = (*code)[b.id];
  return x.op == y.op && x.mind == y.mind && x.fluent == y.fluent && x.payload == y.payload &&
         std::ranges::equal(code->operands(x), code->operands(y));
}

TermBuilder::TermBuilder(const Problem& problem, Code& code, const IdVector<FluentId, Fluent>* fluents)
    : problem_(problem), code_(code), fluents_(fluents), stored_(0, Hash{}, Same{&code}) {
  code_.minds.add({});
  store({.payload = Value::boolean(false).bits()});
  store({.payload = Value::boolean(true).bits()});
}

TermId TermBuilder::store(Term term, std::span<const TermId> operands) {
  term.first = static_cast<std::uint32_t>(code_.operand_pool.size());
  term.count = static_cast<std::uint32_t>(operands.size());
  term.depth = code_.minds[term.mind].depth;
  for (const TermId operand : operands) {
    term.depth = std::max(term.depth, code_[operand].depth);
    code_.operand_pool.push_back(operand);
  }
  const std::size_t hash = absl::HashOf(term.op, term.mind, term.fluent, term.payload,
                                        absl::MakeConstSpan(code_.operand_pool).subspan(term.first));
  const auto [stored, is_new] = stored_.insert({code_.terms.add(term), static_cast<std::uint32_t>(hash)});
  if (!is_new) {
    code_.terms.pop_back();
    code_.operand_pool.resize(term.first);
  }
  return stored->id;
}

TermId TermBuilder::constant(Value value) {
  if (value.is_boolean()) return value.is_true() ? always : never;
  return store({.payload = value.bits()});
}

TermId TermBuilder::read(FluentId fluent, MindId mind) {
  const Slot slot = fluents_ != nullptr ? (*fluents_)[fluent].slot : Slot{};
  return store({.op = TermOp::read, .mind = mind, .fluent = fluent, .slot = slot});
}

TermId TermBuilder::compound(TermOp op, std::span<const TermId> operands, std::uint64_t payload) {
  return store({.op = op, .payload = payload}, operands);
}

TermId TermBuilder::among(Term test, std::uint64_t codes) {
  if (codes == 0) return never;
  if (static_cast<std::size_t>(std::popcount(codes)) == (*fluents_)[test.fluent].domain.size()) return always;
  test.op = TermOp::among;
  test.payload = codes;
  return store(test);
}

bool TermBuilder::is_small_read(TermId id) const {
  if (fluents_ == nullptr || code_[id].op != TermOp::read) return false;
  const Fluent& fluent = (*fluents_)[code_[id].fluent];
  return !fluent.wide() && fluent.domain.size() <= 64;
}

template <class Test>
TermId TermBuilder::tabulate(TermId read, const Test& test) {
  const std::vector<Value>& domain = (*fluents_)[code_[read].fluent].domain;
  std::uint64_t codes = 0;
  for (std::size_t code = 0; code < domain.size(); ++code) {
    if (test(domain[code])) codes |= std::uint64_t{1} << code;
  }
  return among(code_[read], codes);
}

TermId TermBuilder::junction(TermOp op, std::span<const TermId> operands) {
  const TermId decisive = op == TermOp::all ? never : always;
  const TermId neutral = op == TermOp::all ? always : never;
  Terms flat;
  for (const TermId operand : operands) {
    const Term& term = code_[operand];
    if (operand == decisive) return decisive;
    if (term.op == op) {
      flat.insert(flat.end(), code_.operands(term).begin(), code_.operands(term).end());
    } else if (operand != neutral) {
      flat.push_back(operand);
    }
  }
  // Tests of one fluent merge. Looking only a little way back keeps a very long junction linear.
  constexpr std::ptrdiff_t lookback = 32;
  Terms kept;
  for (const TermId operand : flat) {
    const Term term = code_[operand];
    auto* const twin = std::find_if(kept.end() - std::min(lookback, std::ssize(kept)), kept.end(), [&](TermId id) {
      const Term& other = code_[id];
      return id == operand || (term.op == TermOp::among && other.op == TermOp::among && other.fluent == term.fluent &&
                               other.mind == term.mind);
    });
    if (twin == kept.end()) {
      kept.push_back(operand);
    } else if (*twin != operand) {
      const std::uint64_t codes = code_[*twin].payload;
      *twin = among(term, op == TermOp::all ? codes & term.payload : codes | term.payload);
      if (*twin == decisive) return decisive;
    }
  }
  if (kept.empty()) return neutral;
  return kept.size() == 1 ? kept[0] : compound(op, kept);
}

TermId TermBuilder::both(TermId a, TermId b) { return a == always ? b : junction(TermOp::all, std::array{a, b}); }

TermId TermBuilder::binary(TermOp op, TermId left, TermId right) {
  const bool left_known = code_[left].op == TermOp::constant;
  const bool right_known = code_[right].op == TermOp::constant;
  const Value a = code_[left].constant();
  const Value b = code_[right].constant();
  if (op >= TermOp::add) {
    // A division by zero is left in, to be reported if it is ever reached.
    if (left_known && right_known && !divides_by_zero(op, b)) return constant(calculate(op, a, b));
  } else if (left_known && right_known) {
    return compare(op, a, b) ? always : never;
  } else if (right_known && is_small_read(left)) {
    return tabulate(left, [&](Value value) { return compare(op, value, b); });
  } else if (left_known && is_small_read(right)) {
    return tabulate(right, [&](Value value) { return compare(op, a, value); });
  } else if (left_known && (op == TermOp::equal || op == TermOp::not_equal)) {
    std::swap(left, right);
  }
  return compound(op, std::array{left, right});
}

TermId TermBuilder::type_test(TermOp op, TermId operand, TypeId type) {
  const auto test = [&](Value value) { return test_type(problem_, op, value, index(type)); };
  if (code_[operand].op == TermOp::constant) return test(code_[operand].constant()) ? always : never;
  return is_small_read(operand) ? tabulate(operand, test) : compound(op, std::array{operand}, index(type));
}

TermId TermBuilder::choose(std::span<const TermId> operands) {
  Terms kept;
  for (std::size_t at = 0; at < operands.size(); at += 2) {
    if (operands[at] == never) continue;
    if (operands[at] == always && kept.empty()) return operands[at + 1];
    kept.insert(kept.end(), {operands[at], operands[at + 1]});
    if (operands[at] == always) break;
  }
  return kept.empty() ? constant(no_value) : compound(TermOp::choose, kept);
}

MindId TermBuilder::extend(MindId mind, CharacterId who) {
  if (const auto known = extensions_.find(std::pair{mind, who}); known != extensions_.end()) return known->second;
  const Mind outer = code_.minds[mind];
  const MindId longer =
      code_.minds.add(mind == here ? Mind{who, here, 1} : Mind{outer.first, extend(outer.rest, who), outer.depth + 1});
  extensions_.emplace(std::pair{mind, who}, longer);
  return longer;
}

}  // namespace intrigue
