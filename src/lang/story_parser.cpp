// lang/story_parser.cpp: reads the actions of a story.
#include <fmt/core.h>

#include <algorithm>

#include "intrigue/lang/parse.hpp"
#include "lang/cursor.hpp"
#include "lang/expression_checker.hpp"
#include "lang/text.hpp"

namespace intrigue {
namespace lang {
namespace {

class StoryParser {
 public:
  StoryParser(const Problem& problem, Report& report)
      : problem_(problem), symbols_(problem), cursor_(report, syntax_), checker_(symbols_, syntax_.nodes, report) {
    for (std::size_t i = 0; i < problem.actions.size(); ++i) {
      const Event& action = problem.actions[id_at<EventId>(i)];
      actions_[action.name].add(action.parameters, i);
    }
  }

  std::vector<ActionCall> run() {
    std::vector<ActionCall> story;
    if (cursor_.text() == "1.") {
      cursor_.report().error(cursor_.peek().span, "this is a numbered list, and a story is its actions alone",
                             "Remove the numbers and reasons, or plan with --format line.");
      return story;
    }
    while (!cursor_.at(TokenKind::end)) {
      if (cursor_.accept(TokenKind::comma) || cursor_.accept(TokenKind::semicolon)) continue;
      if (at_goal()) {
        skip_goal();
        continue;
      }
      const bool explanation = cursor_.at(TokenKind::bar) && cursor_.peek().starts_line;
      const std::optional<NodeId> call =
          explanation ? std::nullopt : cursor_.call("an action, such as walk(Tom, Home)");
      if (!call) {
        skip_line();
      } else if (std::optional<ActionCall> action = resolve(syntax_.nodes[*call])) {
        story.push_back(std::move(*action));
      }
    }
    return story;
  }

 private:
  /// An action may be called `goal` too.
  [[nodiscard]] bool at_goal() const {
    return cursor_.text() == "goal" && cursor_.at(TokenKind::open, 1) &&
           (cursor_.call_length() == 0 || !actions_.contains("goal"));
  }

  void skip_line() {
    cursor_.advance();
    while (!cursor_.at(TokenKind::end) && !cursor_.peek().starts_line) cursor_.advance();
  }

  void skip_goal() {
    const Span start = cursor_.peek().span;
    cursor_.advance(2);
    for (int depth = 1; depth > 0; cursor_.advance()) {
      if (cursor_.at(TokenKind::end)) {
        cursor_.report().error(start, "the \"(\" of this goal is never closed", "Add the missing \")\".");
        return;
      }
      if (cursor_.at(TokenKind::open)) ++depth;
      if (cursor_.at(TokenKind::close)) --depth;
    }
  }

  std::optional<ActionCall> resolve(const Node& call) {
    const auto candidates = actions_.find(call.name.text);
    if (candidates == actions_.end()) return unknown_action(call.name);
    const std::optional<std::vector<Expr>> arguments = checker_.arguments(call);
    if (!arguments) return std::nullopt;
    const Overloads::Entry* picked = symbols_.pick(candidates->second, *arguments);
    if (picked == nullptr) return checker_.mismatch(call, *arguments, candidates->second);
    ActionCall action{id_at<EventId>(picked->position), {}, call.span};
    for (const Expr& argument : *arguments) action.arguments.push_back(argument.value);
    return action;
  }

  std::nullopt_t unknown_action(const Name& name) {
    Speller speller(name.text);
    if (!cursor_.report().full()) {
      for (const Event& action : problem_.actions) speller.consider(action.name);
    }
    const bool trigger = std::ranges::find(problem_.triggers, name.text, &Event::name) != problem_.triggers.end();
    return cursor_.report().error(name.span, fmt::format("no action is called \"{}\"", name.text),
                                  trigger ? "That is a trigger, which fires by itself: leave it out."
                                          : speller.suggestion("Use an action that the problem declares."));
  }

  const Problem& problem_;
  Symbols symbols_;
  Syntax syntax_;
  Cursor cursor_;
  ExpressionChecker checker_;
  NameMap<Overloads> actions_;
};

}  // namespace
}  // namespace lang

Result<std::vector<ActionCall>> parse_story(const Problem& problem, const Source& source) {
  lang::Report report(source, true);
  return report.finish(std::optional(lang::StoryParser(problem, report).run()));
}

}  // namespace intrigue
