#include "intrigue/lang/builder.hpp"

#include <fmt/core.h>

#include "intrigue/lang/limits.hpp"
#include "lang/formula.hpp"
#include "lang/lexer.hpp"
#include "lang/problem_checker.hpp"
#include "lang/temperament_checker.hpp"
#include "lang/text.hpp"

namespace intrigue::build {

using lang::SectionKind;
using lang::StatementKind;

struct ProblemBuilder::Draft {
  explicit Draft(std::string name) : source{std::move(name), {}} {}

  /// Stories and questions are text, so what a problem declares must have a name that text can hold.
  lang::Name declared(const std::string& name) {
    if (!lang::is_name(name)) {
      report.error({}, fmt::format("\"{}\" cannot be a name", lang::printable(name)),
                   "A name starts with a letter, has no spaces or symbols, and is not True or False.");
    }
    return {lang::normalized(name)};
  }

  lang::NodeId add(const Formula& formula) {
    const Formula::Data& data = formula.data();
    if (data.depth > max_nesting) report.too_deep({});
    lang::Node node{data.op, data.value, {lang::normalized(data.name)}, {lang::normalized(data.type)}};
    const bool binds = data.op >= Op::forall && data.op <= Op::product;
    if (binds) require_variable(data);
    for (const Formula& operand : data.operands) node.operands.push_back(add(operand));
    return add_node(syntax.nodes, std::move(node));
  }

  void require_variable(const Formula::Data& binder) {
    if (!binder.name.empty() && !binder.type.empty()) return;
    report.error({}, "only a variable can be bound", "Make one with variable(name, type).");
  }

  /// Valid until the next statement is added.
  lang::Statement& declare(StatementKind kind, const std::string& name, const std::vector<Formula>& parameters,
                           const std::vector<std::string>& types) {
    lang::Statement& statement = syntax.statements.emplace_back(lang::Statement{.kind = kind, .name = declared(name)});
    for (const std::string& type : types) statement.types.push_back(declared(type));
    for (const Formula& parameter : parameters) {
      const Formula::Data& data = parameter.data();
      statement.parameters.push_back({add(parameter)});
      if (data.op == Op::variable && !data.type.empty()) statement.parameters.back().type = declared(data.type);
    }
    return statement;
  }

  lang::Statement& event(StatementKind kind, const std::string& name, const std::vector<Formula>& parameters,
                         const Formula& precondition, const Formula& effect) {
    lang::Statement& statement = declare(kind, name, parameters, {});
    statement.sections = {{.kind = SectionKind::precondition, .body = {add(precondition)}},
                          {.kind = SectionKind::effect, .body = {add(effect)}}};
    return statement;
  }

  void temperament(std::string_view word, const std::vector<Formula>& characters, double value) {
    declare(StatementKind::temperament, std::string(word), characters, {}).body = add(value);
  }

  Source source;
  lang::Report report{source, true};
  lang::Syntax syntax;
};

ProblemBuilder::ProblemBuilder(std::string name) : draft_(std::make_unique<Draft>(std::move(name))) {}
ProblemBuilder::ProblemBuilder(ProblemBuilder&& other) noexcept = default;
ProblemBuilder& ProblemBuilder::operator=(ProblemBuilder&& other) noexcept = default;
ProblemBuilder::~ProblemBuilder() = default;

void ProblemBuilder::type(const std::string& name, const std::vector<std::string>& parents) {
  draft_->declare(StatementKind::type, name, {}, parents);
}

Formula ProblemBuilder::entity(const std::string& name, const std::vector<std::string>& types) {
  draft_->declare(StatementKind::entity, name, {}, types.empty() ? std::vector<std::string>{"entity"} : types);
  return Formula({.op = Op::variable, .name = name});
}

Fluent ProblemBuilder::property(const std::string& name, const std::vector<Formula>& parameters,
                                const std::string& type) {
  draft_->declare(StatementKind::property, name, parameters, {type});
  return {name};
}

void ProblemBuilder::action(const std::string& name, const std::vector<Formula>& parameters,
                            const ActionSections& sections) {
  auto& written =
      draft_->event(StatementKind::action, name, parameters, sections.precondition, sections.effect).sections;
  written.push_back({.kind = SectionKind::consenting});
  for (const Formula& character : sections.consenting) written.back().body.push_back(draft_->add(character));
  if (!sections.observing) return;
  const Formula::Data& observer = sections.observing->observer.data();
  draft_->require_variable(observer);
  written.push_back({.kind = SectionKind::observing,
                     .body = {draft_->add(sections.observing->condition)},
                     .variable = {lang::normalized(observer.name)},
                     .type = {lang::normalized(observer.type)}});
}

void ProblemBuilder::trigger(const std::string& name, const std::vector<Formula>& parameters,
                             const Formula& precondition, const Formula& effect) {
  draft_->event(StatementKind::trigger, name, parameters, precondition, effect);
}

void ProblemBuilder::initially(const Formula& effect) {
  draft_->syntax.statements.push_back({.kind = StatementKind::initial, .body = draft_->add(effect)});
}

void ProblemBuilder::utility(const Formula& body) {
  draft_->syntax.statements.push_back({.kind = StatementKind::utility, .body = draft_->add(body)});
}

void ProblemBuilder::utility(const Formula& character, const Formula& body) {
  utility(body);
  draft_->syntax.statements.back().owner = draft_->add(character);
}

void ProblemBuilder::desire(const std::string& name, const Formula& character, const Formula& condition, int rank) {
  lang::Statement& statement = draft_->declare(StatementKind::desire, name, {}, {});
  statement.owner = draft_->add(character);
  statement.rank = draft_->add(rank);
  statement.body = draft_->add(condition);
}

void ProblemBuilder::trait(const Formula& character, Trait which, double value) {
  draft_->temperament(trait_names.at(static_cast<std::size_t>(which)), {character}, value);
}

void ProblemBuilder::likes(const Formula& character, const Formula& other, double value) {
  draft_->temperament(lang::likes_word, {character, other}, value);
}

void ProblemBuilder::tolerance(const Formula& character, double value) {
  draft_->temperament(lang::tolerance_word, {character}, value);
}

void ProblemBuilder::span(const Formula& character, double value) {
  draft_->temperament(lang::span_word, {character}, value);
}

Result<Problem> ProblemBuilder::build() const {
  lang::Report report = draft_->report;
  std::optional<Problem> problem = report.failed() ? std::nullopt : check_problem(draft_->syntax, report);
  if (problem) {
    problem->name = draft_->source.name;
    problem->source = draft_->source;
  }
  return report.finish(std::move(problem));
}

}  // namespace intrigue::build
