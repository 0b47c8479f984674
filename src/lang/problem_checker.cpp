#include "lang/problem_checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "lang/cast_checker.hpp"
#include "lang/desire_checker.hpp"
#include "lang/expression_checker.hpp"
#include "lang/temperament_checker.hpp"

namespace intrigue::lang {
namespace {

class ProblemChecker {
 public:
  ProblemChecker(const Syntax& syntax, Problem& problem, Report& report)
      : syntax_(syntax),
        problem_(problem),
        report_(report),
        symbols_(problem),
        checker_(symbols_, syntax.nodes, report) {}

  void run() {
    problem_.utilities.resize(problem_.character_count);
    for (const Statement& statement : syntax_.statements) {
      if (statement.kind == StatementKind::property) add_property(statement);
    }
    for (const Statement& statement : syntax_.statements) {
      if (statement.kind == StatementKind::action) add_event(statement, problem_.actions);
      if (statement.kind == StatementKind::trigger) add_event(statement, problem_.triggers);
      if (statement.kind == StatementKind::utility) add_utility(statement);
      if (statement.kind == StatementKind::initial) add_initial(statement.body);
    }
    check_desires(syntax_, checker_, problem_, report_);
    check_temperaments(syntax_, checker_, problem_, report_);
  }

 private:
  /// The signature, if all of it is sound. Brings one variable into scope for each parameter in any case.
  std::optional<Signature> open_signature(const Statement& statement) {
    report_.set_subject(statement.name.text);
    Signature signature;
    for (const ParameterSyntax& written : statement.parameters) {
      const Node& term = syntax_.nodes[written.term];
      if (written.type) {
        const std::optional<TypeId> type = symbols_.range(*written.type, report_);
        if (type) signature.push_back({term.name.text, *type, std::nullopt, {term.span.begin, written.type->span.end}});
        checker_.push_variable(term.name.text, type);
      } else {
        std::optional<Parameter> constant = constant_parameter(written.term);
        if (constant) signature.push_back(std::move(*constant));
        checker_.push_variable(constant ? std::string_view() : term.name.text, std::nullopt);
      }
    }
    if (signature.size() != statement.parameters.size()) return std::nullopt;
    return signature;
  }

  std::optional<Parameter> constant_parameter(NodeId term) {
    const std::optional<Expr> expr = checker_.value(term);
    if (!expr) return std::nullopt;
    if (expr->op != Op::constant || expr->value.is_unknown()) {
      return report_.error(expr->span, "a parameter without a type must be an entity, a number, True or False",
                           "To declare a variable, write name : type.");
    }
    return Parameter{to_string(problem_, expr->value), expr->type, expr->value, expr->span};
  }

  /// A value that both parameters take.
  [[nodiscard]] std::optional<Value> shared_value(const Parameter& a, const Parameter& b) const {
    const auto taken_by_b = [&](Value value) {
      return b.constant ? value == *b.constant : symbols_.has_type(value, b.type);
    };
    if (a.constant) return taken_by_b(*a.constant) ? a.constant : std::nullopt;
    if (b.constant) return shared_value(b, a);
    const std::vector<Value>& members = problem_.types[a.type].members;
    const auto found = std::ranges::find_if(members, taken_by_b);
    return found == members.end() ? std::nullopt : std::optional(*found);
  }

  /// Complains if a call could match both `signature` and an earlier one.
  void check_overlap(const Name& name, const Signature& signature, const Overloads& earlier) {
    std::vector<Value> call;
    const auto overlaps = [&](const Signature& other) {
      call.clear();
      return std::ranges::equal(signature, other, [&](const Parameter& a, const Parameter& b) {
        const std::optional<Value> value = shared_value(a, b);
        if (value) call.push_back(*value);
        return value.has_value();
      });
    };
    const std::optional<std::vector<Value>> constants = constants_of(signature);
    const Overloads::Entry* clash = constants ? earlier.exactly(*constants) : earlier.first(overlaps);
    if (clash == nullptr && constants) clash = earlier.first_with_variable(overlaps);
    if (clash == nullptr) return;
    std::string message = fmt::format("{} matches both this and the earlier {}",
                                      call_to_string(problem_, name.text, constants.value_or(call)),
                                      symbols_.signature(name.text, clash->signature));
    const char* const fix = "Rename one, or give them parameter types that share no entity.";
    const auto clashes_without_variable = [&](const Signature& other) {
      return overlaps(other) && constants_of(other);
    };
    if (constants || earlier.first(clashes_without_variable) != nullptr) {
      report_.error(name.span, std::move(message), fix);
    } else {
      report_.warn(name.span, std::move(message), fix);
    }
  }

  void add_property(const Statement& statement) {
    std::optional<Signature> signature = open_signature(statement);
    checker_.pop_variables(statement.parameters.size());
    const std::optional<TypeId> type = symbols_.type(statement.types.front(), report_);
    if (!signature || !type) return checker_.excuse_property(statement.name.text);
    if (const Overloads* earlier = symbols_.properties(statement.name.text))
      check_overlap(statement.name, *signature, *earlier);
    symbols_.add_property(problem_.properties.add({statement.name.text, std::move(*signature), *type, statement.span}));
  }

  void add_event(const Statement& statement, IdVector<EventId, Event>& events) {
    Event event{.name = statement.name.text, .span = statement.span};
    if (std::optional<Signature> signature = open_signature(statement)) {
      Overloads& earlier = events_[event.name];
      check_overlap(statement.name, *signature, earlier);
      earlier.add(*signature, events.size());
      event.parameters = std::move(*signature);
    }
    std::array<bool, 4> seen{};
    for (const Section& section : statement.sections) {
      const Name& keyword = section.keyword;
      if (statement.kind == StatementKind::trigger && section.kind >= SectionKind::consenting) {
        report_.error(keyword.span, fmt::format("a trigger has no \"{}\" section", keyword.text),
                      "Remove it, or make this an action.");
      } else if (std::exchange(seen[static_cast<std::size_t>(section.kind)], true)) {
        report_.warn(keyword.span, fmt::format("this \"{}\" section replaces the earlier one", keyword.text),
                     "Join the two, or remove one.");
      }
      add_section(section, event);
    }
    checker_.pop_variables(statement.parameters.size());
    events.add(std::move(event));
  }

  void add_section(const Section& section, Event& event) {
    switch (section.kind) {
      case SectionKind::precondition:
        event.precondition = checker_.value(section.body.front(), boolean_type).value_or(Expr{});
        break;
      case SectionKind::effect:
        event.effect = checker_.effect(section.body.front()).value_or(Expr{});
        break;
      case SectionKind::consenting:
        event.consenting = consenting(section);
        break;
      case SectionKind::observing:
        event.observing = observing(section).value_or(Expr{});
        break;
    }
  }

  std::vector<Expr> consenting(const Section& section) {
    std::vector<Expr> characters;
    for (const NodeId id : section.body) {
      std::optional<Expr> who = checker_.character(id);
      if (!who) continue;
      const auto same = [&](const Expr& other) {
        return other.op == who->op && other.slot == who->slot && other.value == who->value;
      };
      if (std::ranges::none_of(characters, same)) characters.push_back(std::move(*who));
    }
    return characters;
  }

  std::optional<Expr> observing(const Section& section) {
    const std::optional<TypeId> type = symbols_.type(section.type, report_);
    if (type && !symbols_.is_subtype(character_type, *type)) {
      report_.error(
          section.type.span, "the observer must range over all characters",
          fmt::format("Write observing({} : character), and narrow it in the condition.", section.variable.text));
    }
    checker_.push_variable(section.variable.text, type);
    std::optional<Expr> condition = checker_.value(section.body.front(), boolean_type);
    checker_.pop_variables(1);
    return condition;
  }

  /// Only a written `&` is split: the parts of `!(a | b)` happen together.
  void add_initial(NodeId id) {
    report_.set_subject("the initial state");
    if (const Node& node = syntax_.nodes[id]; node.op == Op::all) {
      for (const NodeId part : node.operands) add_initial(part);
    } else if (std::optional<Expr> effect = checker_.effect(id)) {
      problem_.initial.push_back(std::move(*effect));
    }
  }

  void add_utility(const Statement& statement) {
    report_.set_subject("a utility");
    std::optional<Expr> body = checker_.value(statement.body);
    if (body && body->type != boolean_type && !symbols_.fits(*body, number_type)) {
      report_.error(body->span,
                    fmt::format("this is {}, but a utility is a number or a boolean", symbols_.describe(*body)),
                    "Compare it with the value that is wanted, using ==.");
    }
    std::optional<Expr>* utility = &problem_.author_utility;
    if (statement.owner) {
      const std::optional<Expr> who = checker_.character(*statement.owner);
      if (!who) return;
      utility = &problem_.utilities[id_at<CharacterId>(index(who->value.as_entity()))];
    }
    if (utility->has_value()) {
      report_.warn(statement.span, "this utility replaces the earlier one", "Join the two, or remove one.");
    }
    *utility = std::move(body);
  }

  const Syntax& syntax_;
  Problem& problem_;
  Report& report_;
  Symbols symbols_;
  ExpressionChecker checker_;
  /// Actions and triggers together.
  NameMap<Overloads> events_;
};

}  // namespace

std::optional<Problem> check_problem(const Syntax& syntax, Report& report) {
  Problem problem;
  problem.strict = report.strict();
  problem.comments = syntax.comments;
  if (!check_cast(syntax, problem, report)) return std::nullopt;
  ProblemChecker(syntax, problem, report).run();
  if (report.failed()) return std::nullopt;
  return problem;
}

}  // namespace intrigue::lang
