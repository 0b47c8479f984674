// lang/overloads.hpp: the signatures that share one name.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include <cstddef>
#include <optional>
#include <vector>

#include "intrigue/lang/problem.hpp"

namespace intrigue::lang {

using Signature = std::vector<Parameter>;

/// Its values, if it has no variable.
[[nodiscard]] std::optional<std::vector<Value>> constants_of(const Signature& signature);

/// A generated problem may give one name thousands of signatures without variables, so those are found by hashing.
class Overloads {
 public:
  struct Entry {
    Signature signature;
    /// Of the property or the event, in its table.
    std::size_t position;
  };
  using Test = absl::FunctionRef<bool(const Signature&)>;

  void add(const Signature& signature, std::size_t position);

  [[nodiscard]] const std::vector<Entry>& all() const { return entries_; }
  /// The signature that is exactly these constants, or null.
  [[nodiscard]] const Entry* exactly(const std::vector<Value>& constants) const;
  /// The first signature that has a variable and passes, or null.
  [[nodiscard]] const Entry* first_with_variable(Test test) const;
  [[nodiscard]] const Entry* first(Test test) const;

 private:
  std::vector<Entry> entries_;
  std::vector<std::size_t> with_variables_;
  absl::flat_hash_map<std::vector<Value>, std::size_t> by_constants_;
};

}  // namespace intrigue::lang
