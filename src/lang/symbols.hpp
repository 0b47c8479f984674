// lang/symbols.hpp: what the names of a problem refer to.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <string>
#include <vector>

#include "lang/overloads.hpp"
#include "lang/report.hpp"
#include "lang/syntax.hpp"

namespace intrigue::lang {

template <class T>
using NameMap = absl::flat_hash_map<std::string, T>;

/// An index of a problem whose types and entities are final. The problem must outlive it.
class Symbols {
 public:
  explicit Symbols(const Problem& problem);

  [[nodiscard]] const Problem& problem() const { return problem_; }

  /// Makes a property usable that was added to the problem after this was built.
  void add_property(PropertyId id);

  [[nodiscard]] std::optional<TypeId> type(const Name& name, Report& report) const;
  /// As `type`, for a variable to range over.
  [[nodiscard]] std::optional<TypeId> range(const Name& name, Report& report) const;
  [[nodiscard]] std::optional<EntityId> entity(const std::string& name) const;
  /// Null if no property has this name.
  [[nodiscard]] const Overloads* properties(const std::string& name) const;

  /// Whether `type` is `ancestor` or descends from it.
  [[nodiscard]] bool is_subtype(TypeId type, TypeId ancestor) const {
    return ancestry_[index(type) * problem_.types.size() + index(ancestor)];
  }
  [[nodiscard]] bool has_type(Value value, TypeId type) const;
  /// Whether, going by declared types, every value of `expr` belongs to `type`.
  [[nodiscard]] bool fits(const Expr& expr, TypeId type) const;
  [[nodiscard]] bool covers(const Parameter& parameter, const Expr& argument) const;
  /// The signature that a use with these arguments means, or null.
  [[nodiscard]] const Overloads::Entry* pick(const Overloads& overloads, const std::vector<Expr>& arguments) const;

  /// `at(c : character, Home)`.
  [[nodiscard]] std::string signature(const std::string& name, const Signature& parameters) const;
  /// `a number`, `of type place` and so on: what follows "this is".
  [[nodiscard]] std::string describe(TypeId type) const;
  [[nodiscard]] std::string describe(const Expr& expr) const;

 private:
  const Problem& problem_;
  NameMap<TypeId> types_;
  NameMap<EntityId> entities_;
  NameMap<Overloads> properties_;
  std::vector<bool> ancestry_;
};

/// `type` and all that it descends from, each once, even if the parents form a cycle.
[[nodiscard]] std::vector<TypeId> ancestors(const Problem& problem, TypeId type);

}  // namespace intrigue::lang
