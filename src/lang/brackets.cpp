#include "lang/brackets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "lang/text.hpp"

namespace intrigue::lang {
namespace {

bool is_list(Op op) { return op == Op::all || op == Op::any; }

/// Whether operand `position` is written outside all brackets, both its own and those of `parent`.
bool is_bare(const Nodes& nodes, const Node& parent, std::size_t position) {
  if (parent.op == Op::fluent || parent.op == Op::believes) return false;
  if (parent.op == Op::choose && !is_branch(position, parent.operands.size())) return false;
  return !is_bracketed(nodes[parent.operands[position]]);
}

bool has_bare_if(const Nodes& nodes, const Node& node) {
  if (node.op == Op::choose) return true;
  for (std::size_t i = 0; i < node.operands.size(); ++i) {
    if (is_bare(nodes, node, i) && has_bare_if(nodes, nodes[node.operands[i]])) return true;
  }
  return false;
}

/// Whether its text ends in the branch of an `if` that has no `else`.
bool ends_in_open_if(const Nodes& nodes, const Node& node) {
  const std::size_t count = node.operands.size();
  if (node.op == Op::choose && count % 2 == 0) return true;
  return count > 0 && node.op != Op::is_a && is_bare(nodes, node, count - 1) &&
         ends_in_open_if(nodes, nodes[node.operands.back()]);
}

/// Why bare operand `position` needs brackets; empty if it does not.
std::string_view surprise(const Nodes& nodes, const Node& parent, std::size_t position) {
  const Node& child = nodes[parent.operands[position]];
  const bool last = position + 1 == parent.operands.size();
  if (parent.op == Op::all && child.op == Op::any) return "| binds more tightly than &";
  if (is_list(parent.op) && !last && ends_in_open_if(nodes, child)) return "the branch of this \"if\" stops at & or |";
  if ((parent.op == Op::multiply || parent.op == Op::divide) && (child.op == Op::add || child.op == Op::subtract)) {
    return "+ and - bind more tightly than * and /";
  }
  if (parent.op == child.op && child.op == Op::subtract) return "a chain of - groups to the right";
  if (parent.op == child.op && child.op == Op::divide) return "a chain of / groups to the right";
  if (parent.op == Op::choose) {
    if (is_list(child.op)) return "here a branch of \"if\" runs on past & or |";
    if (!last && has_bare_if(nodes, child)) return "the next \"else\" or \"elseif\" belongs to the outer \"if\"";
  }
  return {};
}

class BracketFinder {
 public:
  BracketFinder(const Syntax& syntax, Report& report) : syntax_(syntax), report_(report) {}

  /// Looks at one level of brackets, and through `visit` at those inside it.
  void check(const Node& root) {
    Finding finding;
    visit(root, finding);
    if (finding.brackets.empty()) return;
    report_.warn(finding.first, std::string(finding.reason),
                 fmt::format("It is read as {}. Write those brackets, or the ones you mean.", with_brackets(finding)));
  }

 private:
  struct Finding {
    std::string_view reason;
    Span first;
    /// Covers the parents of everything that needs brackets.
    Span shown;
    std::vector<std::pair<std::uint32_t, char>> brackets;
  };

  void visit(const Node& node, Finding& finding) {
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      const Node& child = syntax_.nodes[node.operands[i]];
      if (child.operands.empty() || child.op == Op::fluent) continue;
      if (!is_bare(syntax_.nodes, node, i)) {
        check(child);
        continue;
      }
      const std::string_view reason = surprise(syntax_.nodes, node, i);
      if (!reason.empty()) {
        if (finding.brackets.empty()) finding = {reason, child.span, node.span, {}};
        finding.shown = {std::min(finding.shown.begin, node.span.begin), std::max(finding.shown.end, node.span.end)};
        finding.brackets.emplace_back(child.span.begin, '(');
      }
      visit(child, finding);
      if (!reason.empty()) finding.brackets.emplace_back(child.span.end, ')');
    }
  }

  [[nodiscard]] std::string with_brackets(const Finding& finding) const {
    std::string text;
    std::uint32_t at = finding.shown.begin;
    for (const auto& [position, bracket] : finding.brackets) {
      text += shortened(one_line({at, position}), 120) + bracket;
      at = position;
    }
    return shortened(text + shortened(one_line({at, finding.shown.end}), 120), 600);
  }

  /// Without comments or runs of spaces.
  [[nodiscard]] std::string one_line(Span span) const {
    const std::string_view source = report_.source().text;
    std::string text;
    auto comment = std::ranges::lower_bound(syntax_.comments, span.begin, {}, &Span::begin);
    for (; comment != syntax_.comments.end() && comment->begin < span.end; ++comment) {
      text += printable(source.substr(span.begin, comment->begin - span.begin)) + ' ';
      span.begin = comment->end;
    }
    text += printable(source.substr(span.begin, span.end - span.begin));
    text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }), text.end());
    return text;
  }

  static std::string shortened(std::string text, int width) {
    const int length = count_characters(text);
    if (length <= width) return text;
    const int half = width / 2;
    return fmt::format("{} ... {}", slice_characters(text, 0, half), slice_characters(text, length - half, half));
  }

  const Syntax& syntax_;
  Report& report_;
};

}  // namespace

void warn_of_missing_brackets(const Syntax& syntax, NodeId root, Report& report) {
  BracketFinder(syntax, report).check(syntax.nodes[root]);
}

}  // namespace intrigue::lang
