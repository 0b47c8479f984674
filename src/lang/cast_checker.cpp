#include "lang/cast_checker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "intrigue/lang/limits.hpp"
#include "lang/symbols.hpp"
#include "lang/text.hpp"

namespace intrigue::lang {
namespace {

bool contains(const std::vector<TypeId>& types, TypeId type) { return std::ranges::find(types, type) != types.end(); }

class CastChecker {
 public:
  CastChecker(Problem& problem, Report& report) : problem_(problem), report_(report) {}

  bool run(const Syntax& syntax) {
    for (const char* name : {"boolean", "number", "entity", "character"}) declare({name, {}});
    problem_.types[boolean_type].members = {Value::boolean(false), Value::boolean(true)};
    problem_.types[character_type].parents = {entity_type};
    for (const Statement& statement : syntax.statements) {
      if (statement.kind == StatementKind::type && !add_type(statement)) return false;
    }
    const std::size_t declared = problem_.types.size();
    for (const Statement& statement : syntax.statements) {
      if (statement.kind == StatementKind::entity && !add_entity(statement)) return false;
    }
    for (std::size_t i = index(character_type); i < problem_.types.size(); ++i) {
      Type& type = problem_.types[id_at<TypeId>(i)];
      if (type.parents.empty()) type.parents = {entity_type};
    }
    order_entities();
    warn_of_misspelt_types(syntax, declared);
    return true;
  }

 private:
  std::optional<TypeId> declare(const Name& name) {
    const auto [entry, added] = types_.try_emplace(name.text, id_at<TypeId>(types_.size()));
    if (types_.size() > max_types) {
      return report_.error(name.span, fmt::format("the problem has more types than the limit of {}", max_types));
    }
    if (added) problem_.types.add({.name = name.text, .span = name.span});
    return entry->second;
  }

  bool holds_entities(TypeId type, const Name& name) {
    if (type != boolean_type && type != number_type) return true;
    report_.error(name.span, fmt::format("\"{}\" has no entities, parents or subtypes", name.text),
                  fmt::format("To store a value, declare a property: property name() : {};", name.text));
    return false;
  }

  bool add_type(const Statement& statement) {
    const std::optional<TypeId> type = declare(statement.name);
    if (!type) return false;
    for (const Name& name : statement.types) {
      const std::optional<TypeId> parent = declare(name);
      if (!parent) return false;
      std::vector<TypeId>& parents = problem_.types[*type].parents;
      if (!holds_entities(*type, statement.name) || !holds_entities(*parent, name)) continue;
      if (*parent == *type || contains(parents, *parent)) continue;
      if (*type == entity_type || contains(ancestors(problem_, *parent), *type)) {
        report_.error(
            name.span,
            fmt::format("types form a cycle: \"{}\" already descends from \"{}\"", name.text, statement.name.text),
            "Remove this parent.");
      } else {
        parents.push_back(*parent);
      }
    }
    return true;
  }

  bool add_entity(const Statement& statement) {
    const auto [entry, added] = entities_.try_emplace(statement.name.text, id_at<EntityId>(entities_.size()));
    if (added) problem_.entities.add({.name = statement.name.text, .span = statement.name.span});
    std::vector<TypeId>& types = problem_.entities[entry->second].types;
    for (const Name& name : statement.types) {
      const std::optional<TypeId> type = declare(name);
      if (!type || !holds_entities(*type, name)) return false;
      if (!contains(types, *type)) types.push_back(*type);
    }
    return true;
  }

  /// Puts characters first, and lists each type's members.
  void order_entities() {
    IdVector<TypeId, std::vector<TypeId>> ancestry;
    while (ancestry.size() < problem_.types.size()) ancestry.add(ancestors(problem_, id_at<TypeId>(ancestry.size())));
    const auto others = std::ranges::stable_partition(problem_.entities, [&](const Entity& entity) {
      return std::ranges::any_of(entity.types, [&](TypeId type) { return contains(ancestry[type], character_type); });
    });
    problem_.character_count = static_cast<std::uint32_t>(problem_.entities.size() - others.size());
    for (std::size_t i = 0; i < problem_.entities.size(); ++i) {
      const Value member = Value::entity(id_at<EntityId>(i));
      for (const TypeId own : problem_.entities[member.as_entity()].types) {
        for (const TypeId type : ancestry[own]) {
          std::vector<Value>& members = problem_.types[type].members;
          if (members.empty() || members.back() != member) members.push_back(member);
        }
      }
    }
  }

  /// Which types are named anywhere but in `entity` statements.
  [[nodiscard]] std::vector<bool> used_types(const Syntax& syntax) const {
    std::vector<bool> used(problem_.types.size());
    const auto use = [&](const Name& name) {
      if (const auto found = types_.find(name.text); found != types_.end()) used[index(found->second)] = true;
    };
    for (const Node& node : syntax.nodes) {
      if (!node.type.text.empty()) use(node.type);
    }
    for (const Statement& statement : syntax.statements) {
      if (statement.kind == StatementKind::property) use(statement.types.front());
      for (const ParameterSyntax& parameter : statement.parameters) {
        if (parameter.type) use(*parameter.type);
      }
    }
    return used;
  }

  /// A type that only `entity` statements mention is suspect if it is spelt nearly like one that matters more.
  void warn_of_misspelt_types(const Syntax& syntax, std::size_t declared) {
    const auto& types = problem_.types;
    if (declared == types.size()) return;
    const std::vector<bool> used = used_types(syntax);
    for (std::size_t i = declared; i < types.size(); ++i) {
      if (used[i]) continue;
      const Type& suspect = types[id_at<TypeId>(i)];
      Speller speller(suspect.name);
      for (std::size_t j = index(entity_type); j < types.size(); ++j) {
        const Type& other = types[id_at<TypeId>(j)];
        if (j < declared || used[j] || other.members.size() > suspect.members.size()) speller.consider(other.name);
      }
      if (speller.best().empty()) continue;
      report_.warn(suspect.span, fmt::format("this makes a new type, \"{}\", that nothing uses", suspect.name),
                   fmt::format("{} If not, declare it: type {};", speller.suggestion(), suspect.name));
    }
  }

  Problem& problem_;
  Report& report_;
  NameMap<TypeId> types_;
  /// In file order, which `order_entities` then changes.
  NameMap<EntityId> entities_;
};

}  // namespace

bool check_cast(const Syntax& syntax, Problem& problem, Report& report) {
  return CastChecker(problem, report).run(syntax);
}

}  // namespace intrigue::lang
