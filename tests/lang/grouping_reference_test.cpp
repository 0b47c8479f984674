// Compares the parser's grouping with the rule itself, applied with no memo and no short cut.
#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <span>

#include "lang/expression_parser.hpp"

namespace intrigue::lang {
namespace {

using Words = std::span<const std::string>;
/// An operator's number and its operands in brackets; empty if the words cannot be read.
using Reading = std::string;

Reading read_plainly(Words words);

Reading combine(Op op, const std::vector<Words>& pieces) {
  Reading text = std::to_string(static_cast<int>(op)) + '(';
  for (const Words piece : pieces) {
    const Reading part = read_plainly(piece);
    if (part.empty()) return {};
    text += part + ' ';
  }
  return text + ')';
}

std::vector<Words> cut_at_every(Words words, const std::string& word) {
  std::vector<Words> pieces;
  for (auto at = std::ranges::find(words, word); at != words.end(); at = std::ranges::find(words, word)) {
    pieces.emplace_back(words.begin(), at);
    words = Words(at + 1, words.end());
  }
  pieces.push_back(words);
  return pieces;
}

Reading read_conditional(Words words) {
  static const std::vector<std::string> test{"f()"};
  std::vector<Words> branches = cut_at_every(words.subspan(1), "elseif(f())");
  const std::vector<Words> last = cut_at_every(branches.back(), "else");
  if (last.size() > 2) return {};
  branches.back() = last.front();
  std::vector<Words> pieces;
  for (const Words branch : branches) pieces.insert(pieces.end(), {test, branch});
  if (last.size() == 2) pieces.push_back(last.back());
  return combine(Op::choose, pieces);
}

Reading read_form(Words words, const std::string& word, Op op) {
  if (op == Op::choose) return words.front() == word ? read_conditional(words) : "";
  if (word == "!" || word.ends_with(')')) return words.front() == word ? combine(op, {words.subspan(1)}) : "";
  std::vector<Words> pieces = cut_at_every(words, word);
  if (pieces.size() < 2 || (op == Op::assign && pieces.front().size() != 1)) return {};
  if (op != Op::all && op != Op::any) pieces = {pieces.front(), words.subspan(pieces.front().size() + 1)};
  return combine(op, pieces);
}

Reading read_plainly(Words words) {
  static const std::vector<std::pair<std::string, Op>> loosest_first{
      {"&", Op::all},    {"|", Op::any},    {"!", Op::negate},  {"if(f())", Op::choose}, {"exists(v : t)", Op::exists},
      {"=", Op::assign}, {"==", Op::equal}, {"<", Op::less},    {"sum(v : t)", Op::sum}, {"*", Op::multiply},
      {"/", Op::divide}, {"+", Op::add},    {"-", Op::subtract}};
  if (words.empty()) return {};
  if (words.size() == 1) return words.front() == "f()" ? combine(Op::fluent, {}) : "";
  for (const auto& [word, op] : loosest_first) {
    if (Reading reading = read_form(words, word, op); !reading.empty()) return reading;
  }
  return {};
}

Reading reading_of(const Nodes& nodes, NodeId id) {
  Reading text = std::to_string(static_cast<int>(nodes[id].op)) + '(';
  for (const NodeId operand : nodes[id].operands) text += reading_of(nodes, operand) + ' ';
  return text + ')';
}

}  // namespace

TEST_CASE("random runs of operators group as the plain rule says") {
  const std::vector<std::string> prefixes{"if(f())", "if(f())", "if(f())", "!", "exists(v : t)", "sum(v : t)"};
  const std::vector<std::string> joints{"&", "|", "=", "==", "<", "*", "/", "+", "-", "else", "else", "elseif(f())"};
  std::mt19937 random(2);
  int readable = 0;
  for (int round = 0; round < 3000; ++round) {
    std::vector<std::string> words;
    for (auto left = 1 + random() % 7; left > 0; --left) {
      while (random() % 5 < 2) words.push_back(prefixes[random() % prefixes.size()]);
      words.emplace_back("f()");
      if (left > 1) words.push_back(joints[random() % joints.size()]);
    }
    Source source;
    for (const std::string& word : words) source.text += word + ' ';
    Report report(source, false);
    Syntax syntax;
    Cursor cursor(report, syntax);
    const std::optional<NodeId> root = read_expression(cursor);
    CHECK_MESSAGE((root ? reading_of(syntax.nodes, *root) : "") == read_plainly(words), source.text);
    readable += root ? 1 : 0;
  }
  CHECK(readable > 1000);
}

}  // namespace intrigue::lang
