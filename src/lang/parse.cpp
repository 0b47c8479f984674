#include "intrigue/lang/parse.hpp"

#include <array>
#include <fstream>

#include "intrigue/lang/limits.hpp"
#include "lang/expression_checker.hpp"
#include "lang/expression_parser.hpp"
#include "lang/problem_checker.hpp"
#include "lang/statement_parser.hpp"

namespace intrigue {
namespace {

/// The file name without its folders or extension.
std::string stem(std::string_view path) {
  path.remove_prefix(path.find_last_of("/\\") + 1);
  return std::string(path.substr(0, path.rfind('.')));
}

}  // namespace

Result<Source> read_source(const std::filesystem::path& path) {
  const std::u8string name = path.u8string();
  Source source{{name.begin(), name.end()}, {}};
  const auto refuse = [&](std::string message, std::string suggestion) {
    return diagnose(Severity::error, source, {}, std::move(message), std::move(suggestion));
  };
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) return refuse("this is a folder", "Name a file.");
  if (error) return refuse("cannot open the file: " + error.message(), "Check the path.");
  std::ifstream file(path, std::ios::binary);
  std::array<char, 16384> block{};
  while (file) {
    file.read(block.data(), block.size());
    source.text.append(block.data(), static_cast<std::size_t>(file.gcount()));
    if (source.text.size() > max_source_bytes) return refuse(lang::too_large_message(), "");
  }
  if (!file.eof()) return refuse("cannot read the file", "Check its permissions.");
  return source;
}

Result<Problem> parse_problem(Source source) {
  lang::Report report(source, source.name.ends_with(".story"));
  const std::optional<lang::Syntax> syntax = lang::read_statements(report);
  std::optional<Problem> problem =
      syntax && !syntax->statements.empty() ? check_problem(*syntax, report) : std::nullopt;
  if (problem) {
    problem->name = stem(source.name);
    problem->source = std::move(source);
  }
  return report.finish(std::move(problem));
}

Result<Expr> parse_expression(const Problem& problem, const Source& source) {
  lang::Report report(source, true);
  lang::Syntax syntax;
  lang::Cursor cursor(report, syntax);
  const std::optional<lang::NodeId> root = lang::read_expression(cursor);
  if (!root || !cursor.expect(lang::TokenKind::end, "an operator")) return report.take();
  const lang::Symbols symbols(problem);
  return report.finish(lang::ExpressionChecker(symbols, syntax.nodes, report).value(*root));
}

}  // namespace intrigue
