// belief/edits.hpp: changes to beliefs, on their way inward to the minds that they set.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "intrigue/belief/interner.hpp"
#include "intrigue/ground/term.hpp"

namespace intrigue {

enum class WorldId : std::uint32_t {};
enum class EditsId : std::uint32_t {};
inline constexpr WorldId no_world{UINT32_MAX};
inline constexpr EditsId no_edits{0};

/// Sets a fluent in every chain made of any number of `repeat`, then one or more of each character of `rest`.
struct Edit {
  Word code;
  FluentId fluent;
  CharacterId repeat;
  MindId rest;
  /// The edit does not happen if this holds in `witness`. That is tested only once the edit arrives, so that making
  /// a world never needs a deeper one.
  TermId unless = never;
  WorldId witness = no_world;
  std::uint32_t padding = 0;

  [[nodiscard]] bool arrived() const { return rest == here; }
  friend bool operator==(const Edit&, const Edit&) = default;
};

using EditList = absl::InlinedVector<Edit, 8>;

/// Appends what `edit` asks of `who`'s beliefs.
inline void pass_inward(const Code& code, const Edit& edit, CharacterId who, EditList& out) {
  if (edit.repeat == who) out.push_back(edit);
  if (const Mind& mind = code.minds[edit.rest]; mind.first == who) {
    out.push_back(edit);
    out.back().repeat = who;
    out.back().rest = mind.rest;
  }
}

/// Lists of edits, made in order, each stored once.
class Edits {
 public:
  explicit Edits(const Code& code) : code_{{}, {}, code.minds} { lists_.intern({}); }

  /// The id, for edits only, of a chain that the problem need not mention.
  MindId chain(std::span<const CharacterId> characters) {
    MindId mind = here;
    for (auto who = characters.rbegin(); who != characters.rend(); ++who) {  // NOLINT(modernize-loop-convert)
      const auto known =
          std::ranges::find_if(code_.minds, [&](const Mind& m) { return m.first == *who && m.rest == mind; });
      mind = known != code_.minds.end() ? id_at<MindId>(static_cast<std::size_t>(known - code_.minds.begin()))
                                        : code_.minds.add({*who, mind, code_.minds[mind].depth + 1});
    }
    return mind;
  }

  [[nodiscard]] std::span<const Edit> operator[](EditsId id) const { return lists_[id]; }

  /// Drops the edits that later ones overwrite.
  EditsId intern(EditList list) {
    if (list.empty()) return no_edits;
    if (!std::ranges::is_sorted(list, {}, &Edit::fluent)) std::ranges::stable_sort(list, {}, &Edit::fluent);
    auto* kept = list.begin();
    for (auto* edit = list.begin(); edit != list.end(); ++edit) {
      auto* later = edit + 1;
      const auto same_fluent = [&] { return later != list.end() && later->fluent == edit->fluent; };
      while (same_fluent() && (later->repeat != edit->repeat || later->rest != edit->rest || later->unless != never)) {
        ++later;
      }
      if (!same_fluent()) *kept++ = *edit;
    }
    return lists_.intern({list.begin(), kept}).first;
  }

  EditsId then(EditsId first, EditsId second) {
    if (first == no_edits || first == second) return second;
    if (second == no_edits) return first;
    const auto [known, is_new] = sequences_.try_emplace(std::pair{first, second});
    if (is_new) {
      EditList list(lists_[first].begin(), lists_[first].end());
      list.insert(list.end(), lists_[second].begin(), lists_[second].end());
      known->second = intern(std::move(list));
    }
    return known->second;
  }

  /// What `edits` ask of `who`'s beliefs.
  EditsId inward(EditsId edits, CharacterId who) {
    EditList list;
    for (const Edit& edit : lists_[edits]) pass_inward(code_, edit, who, list);
    return std::ranges::equal(list, lists_[edits]) ? edits : intern(std::move(list));
  }

  [[nodiscard]] std::size_t bytes() const { return lists_.bytes() + bytes_of(sequences_); }

 private:
  /// Only its minds.
  Code code_;
  Interner<EditsId, Edit> lists_;
  absl::flat_hash_map<std::pair<EditsId, EditsId>, EditsId> sequences_;
};

}  // namespace intrigue
