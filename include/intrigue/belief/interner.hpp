// belief/interner.hpp: stores each distinct array once, and numbers them in order of arrival.
#pragma once

#include <absl/container/flat_hash_set.h>
#include <absl/hash/hash.h>
#include <absl/strings/string_view.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "intrigue/lang/ids.hpp"

namespace intrigue {

/// What a vector or an Abseil table holds on the heap.
template <class Container>
[[nodiscard]] std::size_t bytes_of(const Container& container) {
  return container.capacity() * sizeof(typename Container::value_type);
}

/// Stored arrays never move, so pointers into them stay valid while the interner lives.
template <class Id, class T>
  requires std::has_unique_object_representations_v<T>
class Interner {
 public:
  /// The array's id, and whether it is new.
  std::pair<Id, bool> intern(std::span<const T> items) {
    const absl::string_view bytes(reinterpret_cast<const char*>(items.data()), items.size_bytes());
    const Probe probe{items, static_cast<std::uint32_t>(absl::HashOf(bytes)), arrays_.data()};
    bool is_new = false;
    const auto entry = entries_.lazy_emplace(probe, [&](const auto& construct) {
      is_new = true;
      construct(Entry{arrays_.add(copy(items)), probe.hash});
    });
    return {entry->id, is_new};
  }

  [[nodiscard]] std::span<const T> operator[](Id id) const { return arrays_[id]; }
  [[nodiscard]] std::size_t size() const { return arrays_.size(); }
  [[nodiscard]] std::size_t bytes() const { return stored_ * sizeof(T) + bytes_of(arrays_) + bytes_of(entries_); }

 private:
  struct Entry {
    Id id;
    std::uint32_t hash;
  };
  struct Probe {
    std::span<const T> items;
    std::uint32_t hash;
    const std::span<const T>* arrays;
  };
  struct Hash {
    using is_transparent = void;  // NOLINT(readability-identifier-naming)
    std::size_t operator()(const auto& key) const { return key.hash; }
  };
  struct Same {
    using is_transparent = void;  // NOLINT(readability-identifier-naming)
    bool operator()(const Entry& a, const Entry& b) const { return a.id == b.id; }
    bool operator()(const Entry& entry, const Probe& probe) const {
      // The predicate keeps this inline: arrays are too short to repay a call to memcmp.
      return entry.hash == probe.hash &&
             std::ranges::equal(probe.arrays[index(entry.id)], probe.items, std::equal_to());
    }
  };

  std::span<const T> copy(std::span<const T> items) {
    if (items.size() > room_.size()) {
      const std::size_t count = std::max(items.size(), std::clamp<std::size_t>(stored_, 64, 1U << 16U));
      room_ = {blocks_.emplace_back(std::make_unique_for_overwrite<T[]>(count)).get(), count};  // NOLINT(*-c-arrays)
      stored_ += count;
    }
    const std::span<T> place = room_.first(items.size());
    std::ranges::copy(items, place.begin());
    room_ = room_.subspan(items.size());
    return place;
  }

  absl::flat_hash_set<Entry, Hash, Same> entries_;
  IdVector<Id, std::span<const T>> arrays_;
  std::vector<std::unique_ptr<T[]>> blocks_;  // NOLINT(*-c-arrays)
  std::span<T> room_;
  std::size_t stored_ = 0;
};

}  // namespace intrigue
