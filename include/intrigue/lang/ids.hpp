// lang/ids.hpp: typed ids, and the table that they index.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

namespace intrigue {

enum class TypeId : std::uint32_t {};
enum class EntityId : std::uint32_t {};
enum class PropertyId : std::uint32_t {};
enum class EventId : std::uint32_t {};
/// Characters come first in entity order, so a character and its entity have the same number.
enum class CharacterId : std::uint32_t {};

template <class Id>
  requires std::is_enum_v<Id>
[[nodiscard]] constexpr std::uint32_t index(Id id) {
  return static_cast<std::uint32_t>(id);
}

template <class Id>
[[nodiscard]] constexpr Id id_at(std::size_t position) {
  return static_cast<Id>(position);
}

/// A vector that only its own kind of id can index.
template <class Id, class T>
class IdVector : public std::vector<T> {
 public:
  using std::vector<T>::vector;

  T& operator[](Id id) { return this->data()[index(id)]; }
  const T& operator[](Id id) const { return this->data()[index(id)]; }

  Id add(T item) {
    this->push_back(std::move(item));
    return id_at<Id>(this->size() - 1);
  }
};

}  // namespace intrigue
