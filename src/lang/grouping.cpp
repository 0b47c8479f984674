// Sabre's grouping is not a precedence grammar: a run is cut at its loosest operator, and if a piece then cannot be
// read, at the next loosest. This follows that rule exactly. Runs that never fail a cut, as nearly all do, take
// linear time, because a search for an operator stops at the first and is not repeated in the pieces if there is none.
#include "lang/grouping.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <vector>

#include "intrigue/lang/limits.hpp"

namespace intrigue::lang {
namespace {

/// A set of infix operators, `else` and `elseif`.
using Marks = std::uint32_t;

constexpr Marks mark(Op op) { return Marks{4} << static_cast<unsigned>(op); }
constexpr Marks else_if_mark = 1;
constexpr Marks else_mark = 2;

Marks mark(const Item& item) {
  if (item.role == Role::infix) return mark(item.op);
  if (item.role == Role::else_if) return else_if_mark;
  return item.role == Role::otherwise ? else_mark : 0;
}

/// The items from `begin` up to `end`, among which nothing outside `marks` occurs.
struct Run {
  std::size_t begin;
  std::size_t end;
  Marks marks;

  [[nodiscard]] Run from(std::size_t position) const { return {position, end, marks}; }
  [[nodiscard]] Run before(std::size_t position) const { return {begin, position, marks}; }
};

constexpr std::array comparisons{Op::assign,     Op::equal,   Op::not_equal, Op::greater_equal,
                                 Op::less_equal, Op::greater, Op::less,      Op::is_a};
constexpr std::array arithmetic{Op::multiply, Op::divide, Op::add, Op::subtract};

class Grouper {
 public:
  Grouper(std::span<const Item> items, Nodes& nodes) : items_(items), nodes_(nodes) {}

  std::optional<NodeId> run(Report& report) {
    Run whole{0, items_.size(), 0};
    for (const Item& item : items_) whole.marks |= mark(item);
    const std::optional<NodeId> root = read(whole);
    if (too_deep_) return report.too_deep(span_of(whole));
    if (attempts_left_ == 0) {
      return report.error(span_of(whole), "this expression has too many possible groupings to try",
                          "Put brackets around each \"if\".");
    }
    return root ? root : explain_failure(whole, report);
  }

 private:
  using Operands = std::vector<NodeId>;

  [[nodiscard]] Span span_of(Run run) const { return {items_[run.begin].span.begin, items_[run.end - 1].span.end}; }
  [[nodiscard]] bool starts_with(Run run, Op op) const {
    return items_[run.begin].role == Role::prefix && items_[run.begin].op == op;
  }

  /// The position of the first `wanted`, or `run.end`, in which case `run` remembers that there is none.
  std::size_t find(Run& run, Marks wanted) const {
    if ((run.marks & wanted) == 0) return run.end;
    for (std::size_t at = run.begin; at < run.end; ++at) {
      if (mark(items_[at]) == wanted) return at;
    }
    run.marks &= ~wanted;
    return run.end;
  }
  [[nodiscard]] std::size_t find_after(Run run, std::size_t position, Marks wanted) const {
    Run rest = run.from(position + 1);
    return find(rest, wanted);
  }

  NodeId make(Op op, Run run, const Operands& operands) {
    const NodeId id = add_node(nodes_, {.op = op, .operands{operands.begin(), operands.end()}, .span = span_of(run)});
    too_deep_ = too_deep_ || nodes_[id].depth > max_nesting;
    return id;
  }

  std::optional<NodeId> read(Run run) {
    if (run.begin >= run.end) return std::nullopt;
    const Item& first = items_[run.begin];
    if (first.role != Role::operand && first.role != Role::prefix) return std::nullopt;
    if (run.end - run.begin == 1) return first.role == Role::operand ? std::optional(first.node) : std::nullopt;
    too_deep_ = too_deep_ || depth_ == max_nesting;
    if (too_deep_ || attempts_left_ == 0) return std::nullopt;
    --attempts_left_;

    const std::pair key(run.begin, run.end);
    if (!memo_.empty()) {
      if (const auto known = memo_.find(key); known != memo_.end()) return known->second;
    }
    ++depth_;
    const std::optional<NodeId> result = first_reading(run);
    --depth_;
    // No piece is read twice until one has failed.
    if (!result || !memo_.empty()) memo_.emplace(key, result);
    return result;
  }

  std::optional<NodeId> first_reading(Run run) {
    if (const auto node = list(run, Op::all)) return node;
    if (const auto node = list(run, Op::any)) return node;
    if (const auto node = prefixed(run, {Op::negate, Op::forall, Op::exists})) return node;
    if (const auto node = conditional(run)) return node;
    if (const auto node = binary(run, comparisons)) return node;
    if (const auto node = prefixed(run, {Op::sum, Op::product})) return node;
    return binary(run, arithmetic);
  }

  bool append(Run piece, Operands& operands) {
    const std::optional<NodeId> node = read(piece);
    if (node) operands.push_back(*node);
    return node.has_value();
  }

  std::optional<NodeId> list(Run& run, Op op) {
    std::size_t cut = find(run, mark(op));
    if (cut == run.end) return std::nullopt;
    Operands operands;
    // A spare operator at the end leaves no piece.
    for (std::size_t begin = run.begin; begin < run.end; begin = cut + 1, cut = find_after(run, cut, mark(op))) {
      if (!append({begin, cut, run.marks & ~mark(op)}, operands)) return std::nullopt;
    }
    return operands.size() < 2 ? std::nullopt : std::optional(make(op, run, operands));
  }

  std::optional<NodeId> prefixed(Run run, std::initializer_list<Op> ops) {
    Operands body;
    if (std::ranges::none_of(ops, [&](Op op) { return starts_with(run, op); })) return std::nullopt;
    if (!append(run.from(run.begin + 1), body)) return std::nullopt;
    const Item& head = items_[run.begin];
    const NodeId id = make(head.op, run, body);
    nodes_[id].name = nodes_[head.node].name;
    nodes_[id].type = nodes_[head.node].type;
    return id;
  }

  std::optional<NodeId> conditional(Run& run) {
    if (!starts_with(run, Op::choose)) return std::nullopt;
    Operands operands{items_[run.begin].node};
    std::size_t head = run.begin;
    for (std::size_t cut = find(run, else_if_mark); cut < run.end; cut = find_after(run, head, else_if_mark)) {
      if (!append({head + 1, cut, run.marks}, operands)) return std::nullopt;
      operands.push_back(items_[cut].node);
      head = cut;
    }
    const std::size_t otherwise = find_after(run, head, else_mark);
    if (find_after(run, otherwise, else_mark) < run.end) return std::nullopt;
    if (!append({head + 1, otherwise, run.marks}, operands)) return std::nullopt;
    if (otherwise < run.end && !append(run.from(otherwise + 1), operands)) return std::nullopt;
    return make(Op::choose, run, operands);
  }

  std::optional<NodeId> binary(Run& run, std::span<const Op> ops) {
    for (const Op op : ops) {
      const std::size_t cut = find(run, mark(op));
      if (cut == run.end || (op == Op::assign && !is_target(run.before(cut)))) continue;
      Operands operands;
      if (op == Op::is_a) {
        // The one item after a `:` is always a name.
        if (cut + 2 != run.end || !append(run.before(cut), operands)) continue;
        const NodeId id = make(op, run, operands);
        nodes_[id].type = nodes_[items_[cut + 1].node].name;
        return id;
      }
      if (append(run.before(cut), operands) && append(run.from(cut + 1), operands)) {
        return make(op, run, operands);
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_target(Run run) const {
    const Item& item = items_[run.begin];
    return run.end - run.begin == 1 && item.role == Role::operand && is_assignable(nodes_, item.node);
  }

  std::nullopt_t explain_failure(Run whole, Report& report) const {
    for (std::size_t at = 1; at < whole.end; ++at) {
      if (mark(items_[at]) == mark(Op::assign) && !is_target({at - 1, at, 0})) {
        return report.error(items_[at].span, "only a fluent, such as at(Ann), can be set with \"=\"",
                            "To compare two values, write ==.");
      }
    }
    for (std::size_t at = whole.end - 1; at > 0; --at) {
      if ((mark(items_[at]) & (else_mark | else_if_mark)) != 0) {
        return report.error(items_[at].span, "no \"if\" can take this branch",
                            "Write \"elseif\" for \"else if\", and put brackets around an inner \"if\" and around any "
                            "branch that has & or |.");
      }
    }
    if ((mark(items_.back()) & (mark(Op::all) | mark(Op::any))) != 0) {
      return report.error(items_.back().span, "nothing follows this operator", "Remove it, or add a second part.");
    }
    return report.error(span_of(whole), "these operators cannot be grouped", "Add brackets.");
  }

  std::span<const Item> items_;
  Nodes& nodes_;
  absl::flat_hash_map<std::pair<std::size_t, std::size_t>, std::optional<NodeId>> memo_;
  std::size_t depth_ = 0;
  /// Keeps the time for a hopeless run in proportion to its length.
  std::size_t attempts_left_ = 256 * items_.size();
  bool too_deep_ = false;
};

}  // namespace

std::optional<NodeId> group(std::span<const Item> items, Nodes& nodes, Report& report) {
  return Grouper(items, nodes).run(report);
}

}  // namespace intrigue::lang
