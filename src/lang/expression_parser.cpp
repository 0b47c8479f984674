#include "lang/expression_parser.hpp"

#include <absl/container/inlined_vector.h>

#include <array>

#include "intrigue/lang/limits.hpp"
#include "lang/brackets.hpp"
#include "lang/grouping.hpp"

namespace intrigue::lang {
namespace {

std::optional<Op> infix(TokenKind kind) {
  constexpr std::array ops{Op::all,           Op::any,        Op::assign,  Op::equal,   Op::not_equal,
                           Op::greater_equal, Op::less_equal, Op::greater, Op::less,    Op::is_a,
                           Op::multiply,      Op::divide,     Op::add,     Op::subtract};
  if (kind < TokenKind::ampersand || kind > TokenKind::minus) return std::nullopt;
  return ops[static_cast<std::size_t>(kind) - static_cast<std::size_t>(TokenKind::ampersand)];
}

std::optional<Op> binding_form(std::string_view word) {
  if (word == "forall") return Op::forall;
  if (word == "exists") return Op::exists;
  if (word == "sum") return Op::sum;
  if (word == "product") return Op::product;
  return std::nullopt;
}

/// Checks that operands and operators alternate, and leaves it to `group` to say which takes which.
class ExpressionParser {
 public:
  explicit ExpressionParser(Cursor& cursor) : cursor_(cursor), nodes_(cursor.syntax().nodes) {}

  std::optional<NodeId> expression() {
    if (depth_ == max_nesting) return cursor_.report().too_deep(cursor_.previous().span);
    const std::size_t first = items_.size();
    ++depth_;
    if (!read_items()) return std::nullopt;
    --depth_;
    const std::optional<NodeId> root = group(std::span(items_).subspan(first), nodes_, cursor_.report());
    items_.resize(first);
    return root;
  }

 private:
  using enum TokenKind;

  [[nodiscard]] bool at_operand(std::size_t ahead = 0) const {
    return cursor_.at_term(ahead) || cursor_.at(open, ahead) || cursor_.at(bang, ahead);
  }
  [[nodiscard]] bool at_else_if() const { return cursor_.text() == "elseif" && cursor_.at(open, 1); }

  /// Whether the `&` or `|` just read is a spare one that ends its list.
  [[nodiscard]] bool ends_list(Op op) const {
    if (op != Op::all && op != Op::any) return false;
    return cursor_.at(close) || cursor_.at(close_brace) || cursor_.at(semicolon) || cursor_.at(end) || at_else_if() ||
           (cursor_.text() == "else" && at_operand(1)) || (op == Op::any && cursor_.at(ampersand));
  }

  bool push(Role role, Op op, std::optional<NodeId> node, Span first) {
    if (node) items_.push_back({role, op, *node, cursor_.since(first)});
    return node.has_value();
  }

  bool read_items() {
    bool ok = prefixes_and_operand();
    while (ok) {
      const Span first = cursor_.peek().span;
      if (const std::optional<Op> op = infix(cursor_.peek().kind)) {
        cursor_.advance();
        push(Role::infix, *op, NodeId{}, first);
        ok = op == Op::is_a ? type_name() : ends_list(*op) || prefixes_and_operand();
      } else if (at_else_if()) {
        ok = test(Role::else_if) && prefixes_and_operand();
      } else if (cursor_.text() == "else") {
        cursor_.advance();
        ok = push(Role::otherwise, {}, NodeId{}, first) && prefixes_and_operand();
      } else {
        break;
      }
    }
    return ok;
  }

  bool type_name() {
    const Span first = cursor_.peek().span;
    return push(Role::operand, {}, cursor_.at(name) ? cursor_.term("") : cursor_.unexpected("a type"), first);
  }

  bool test(Role role) {
    const Span first = cursor_.peek().span;
    cursor_.advance(2);
    return push(role, Op::choose, closed_expression(), first);
  }

  bool prefixes_and_operand() {
    for (bool ok = true; ok;) {
      const Span first = cursor_.peek().span;
      const std::string_view word = cursor_.at(open, 1) ? cursor_.text() : "";
      if (cursor_.accept(bang)) {
        ok = push(Role::prefix, Op::negate, nodes_.add({}), first);
      } else if (const std::optional<Op> op = binding_form(word); op && cursor_.at(colon, 3)) {
        ok = push(Role::prefix, *op, binder(), first);
      } else if (word == "if" && at_operand(cursor_.call_length())) {  // Otherwise a property is called `if`.
        ok = test(Role::prefix);
      } else {
        return push(Role::operand, {}, operand(), first);
      }
    }
    return false;
  }

  std::optional<NodeId> binder() {
    cursor_.advance();
    const NodeId id = nodes_.add({});
    return cursor_.binder(nodes_[id].name, nodes_[id].type) ? std::optional(id) : std::nullopt;
  }

  std::optional<NodeId> operand() {
    const Span first = cursor_.peek().span;
    if (cursor_.accept(open)) {
      const std::optional<NodeId> inner = closed_expression();
      if (inner) nodes_[*inner].outer = cursor_.since(first);
      return inner;
    }
    if (cursor_.at(minus)) return cursor_.unexpected("a value", "There is no unary minus: write -1, or 0 - x.");
    if (!cursor_.at(name) || !cursor_.at(open, 1)) return cursor_.term("a value or a condition");
    if (cursor_.text() == "believes" && cursor_.at(name, 2) && cursor_.at(comma, 3)) return belief();
    return cursor_.call("a property");
  }

  std::optional<NodeId> belief() {
    const Span first = cursor_.peek().span;
    cursor_.advance(2);
    const std::optional<NodeId> who = cursor_.term("a character");
    cursor_.advance();
    const std::optional<NodeId> body = closed_expression();
    if (!who || !body) return std::nullopt;
    if (nodes_[*body].depth >= max_nesting) return cursor_.report().too_deep(first);
    return add_node(nodes_, {.op = Op::believes, .operands = {*who, *body}, .span = cursor_.since(first)});
  }

  /// An expression and the `)` after it.
  std::optional<NodeId> closed_expression() {
    const std::optional<NodeId> inner = expression();
    return inner && cursor_.expect(close, "an operator or \")\"") ? inner : std::nullopt;
  }

  Cursor& cursor_;
  Nodes& nodes_;
  /// The items of every bracket that is still open, innermost last.
  absl::InlinedVector<Item, 32> items_;
  std::size_t depth_ = 0;
};

}  // namespace

std::optional<NodeId> read_expression(Cursor& cursor) {
  const std::optional<NodeId> root = ExpressionParser(cursor).expression();
  if (root) warn_of_missing_brackets(cursor.syntax(), *root, cursor.report());
  return root;
}

}  // namespace intrigue::lang
