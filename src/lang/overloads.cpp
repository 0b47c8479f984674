#include "lang/overloads.hpp"

#include <algorithm>

namespace intrigue::lang {

std::optional<std::vector<Value>> constants_of(const Signature& signature) {
  std::vector<Value> values;
  for (const Parameter& parameter : signature) {
    if (!parameter.constant) return std::nullopt;
    values.push_back(*parameter.constant);
  }
  return values;
}

void Overloads::add(const Signature& signature, std::size_t position) {
  if (std::optional<std::vector<Value>> constants = constants_of(signature)) {
    by_constants_.emplace(std::move(*constants), entries_.size());
  } else {
    with_variables_.push_back(entries_.size());
  }
  entries_.push_back({signature, position});
}

const Overloads::Entry* Overloads::exactly(const std::vector<Value>& constants) const {
  const auto found = by_constants_.find(constants);
  return found == by_constants_.end() ? nullptr : &entries_[found->second];
}

const Overloads::Entry* Overloads::first_with_variable(Test test) const {
  const auto found = std::ranges::find_if(with_variables_, [&](std::size_t i) { return test(entries_[i].signature); });
  return found == with_variables_.end() ? nullptr : &entries_[*found];
}

const Overloads::Entry* Overloads::first(Test test) const {
  const auto found = std::ranges::find_if(entries_, test, &Entry::signature);
  return found == entries_.end() ? nullptr : &*found;
}

}  // namespace intrigue::lang
