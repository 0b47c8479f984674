// belief/valuations.hpp: the values of one world, stored once each, and what triggers make of them.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "intrigue/belief/edits.hpp"
#include "intrigue/belief/interner.hpp"
#include "intrigue/ground/evaluate.hpp"

namespace intrigue {

enum class ValuesId : std::uint32_t {};
inline constexpr ValuesId no_values{UINT32_MAX};

/// Triggers that fire this many times more than there are triggers, in one world, count as endless.
inline constexpr std::size_t most_firings = 100'000;
/// So do triggers that still apply after this many passes.
inline constexpr std::size_t most_passes = 2'000;

using WordBuffer = absl::InlinedVector<Word, 16>;

class Valuations {
 public:
  /// The outcome of running triggers on a world and on what one character believes there.
  struct Noticed {
    EditsId edits;
    ValuesId believed;
  };

  explicit Valuations(const GroundProblem& problem) : problem_(problem), edits_(problem.code) {}

  [[nodiscard]] const GroundProblem& problem() const { return problem_; }
  [[nodiscard]] const Word* operator[](ValuesId id) const { return arrays_[id].data(); }
  [[nodiscard]] WordBuffer copy(ValuesId id) const { return {arrays_[id].begin(), arrays_[id].end()}; }
  [[nodiscard]] std::size_t size() const { return arrays_.size(); }
  Edits& edits() { return edits_; }

  ValuesId intern(std::span<const Word> words) {
    const auto [id, is_new] = arrays_.intern(words);
    if (is_new) settled_.push_back(no_values);
    return id;
  }

  template <class Frames>
  [[nodiscard]] Evaluator<Frames> reader(const Code& code, const Word* words, Frames frames) {
    return {problem_, code, words, frames, divided_by_zero_};
  }
  /// For terms that read no belief.
  [[nodiscard]] Evaluator<SameInAllMinds> reader(ValuesId id) {
    return reader(problem_.code, (*this)[id], SameInAllMinds{(*this)[id]});
  }

  /// The values once the triggers that read no belief have run. Only where information flows inward. It is quicker
  /// if they differ little from `like`.
  ValuesId settled(ValuesId id, ValuesId like) { return settled_[id] != no_values ? settled_[id] : settle(id, like); }

  /// The values after an action and its triggers. Only where information flows inward.
  ValuesId after(ValuesId id, ActionId action) {
    WordBuffer words = copy(id);
    reader(id).apply(problem_.actions[action], words.data());
    return settled(intern(words), id);
  }

  /// Runs the triggers of a world that has `values`, as far as they concern `who`, who believes `believed`.
  Noticed notice(ValuesId values, CharacterId who, ValuesId believed) {
    if (problem_.mind_triggers[who].empty) return {no_edits, believed};
    const auto known = noticed_.find(std::tuple{values, who, believed});
    return known != noticed_.end() ? known->second : work_out_notice(values, who, believed);
  }

  /// `frames` holds the values of each of the group's minds in turn.
  std::optional<TriggerId> first_to_apply(const TriggerGroup& group, const Word* frames);
  /// Fires the group's triggers until none applies, changing `frames`. Returns what they did to beliefs.
  EditList fire(const TriggerGroup& group, std::span<Word> frames);

  /// After a fault, answers mean nothing, but every call still returns.
  [[nodiscard]] bool faulted() const { return divided_by_zero_ || !endless_.empty(); }
  [[nodiscard]] Diagnostic fault() const;
  /// Records the fault that the triggers fired most recently never stop.
  void blame_recent_triggers();

  [[nodiscard]] std::size_t bytes() const {
    return arrays_.bytes() + bytes_of(settled_) + bytes_of(noticed_) + edits_.bytes();
  }

 private:
  ValuesId settle(ValuesId id, ValuesId like);
  bool sets_off_trigger(ValuesId settled, ValuesId changed);
  Noticed work_out_notice(ValuesId values, CharacterId who, ValuesId believed);

  const GroundProblem& problem_;
  Interner<ValuesId, Word> arrays_;
  IdVector<ValuesId, ValuesId> settled_;
  Edits edits_;
  absl::flat_hash_map<std::tuple<ValuesId, CharacterId, ValuesId>, Noticed> noticed_;

  bool divided_by_zero_ = false;
  std::array<TriggerId, 32> recent_{};
  std::size_t fired_ = 0;
  std::vector<TriggerId> endless_;
};

}  // namespace intrigue
