// search/estimator.hpp: lower bounds on the steps that it takes to reach a utility.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "intrigue/belief/worlds.hpp"
#include "intrigue/ground/causes.hpp"
#include "intrigue/search/meter.hpp"

namespace intrigue {

enum class TargetId : std::uint32_t {};

/// What other people can be expected to consent to: only what pays off at once, steps of longer plans too, or anything.
enum class Company : std::uint8_t { hasty, patient, emotional };

/// A utility of `bound` or further that `way` for `who`, who is `nobody` for the author.
struct Target {
  CharacterId who = nobody;
  double bound = 0;
  Company company = Company::patient;
  Way way = Way::up;
  /// One who needs no reasons; or with `player_waits`, takes no step.
  CharacterId player = nobody;
  bool player_waits = false;
};

/// Strictly past a utility. Nothing if no utility is.
[[nodiscard]] inline std::optional<Target> beyond(CharacterId who, double utility, Way way, Company company) {
  const double end = static_cast<int>(way) * std::numeric_limits<double>::infinity();
  if (std::isnan(utility) || utility == end) return {};
  return Target{who, std::nextafter(utility, end), company, way};
}

/// For a world that does not meet the target yet.
struct Estimate {
  static constexpr std::uint32_t unreachable = 1U << 30U;

  std::uint32_t steps = unreachable;
  /// Ascending. Any other action brings the target no nearer than `steps`.
  std::span<const ActionId> helpful{};
  /// Any action may help. `steps` is then at least 1.
  bool vague = false;

  /// A lower bound on the steps that remain after `action`.
  [[nodiscard]] std::uint32_t after(ActionId action) const {
    return vague || std::ranges::binary_search(helpful, action) ? steps - 1 : steps;
  }
};

class Estimator {
 public:
  Estimator(Worlds& worlds, Meter& meter);
  Estimator(const Estimator&) = delete;
  Estimator& operator=(const Estimator&) = delete;
  ~Estimator();

  TargetId intern(const Target& target);
  [[nodiscard]] const Target& operator[](TargetId id) const { return targets_[id]; }

  /// False only if the action can be no step of a plan for the target, because someone would never consent.
  bool allows(const Target& target, ActionId action) {
    const auto& consenting = causes_.problem().actions[action].consenting;
    if (consenting.empty()) return target.who == nobody;
    return std::ranges::all_of(consenting, [&](CharacterId other) {
      if (other == target.player) return !target.player_waits;
      if (other == target.who || target.company == Company::emotional) return true;
      return target.company == Company::hasty ? causes_.may_gain(other, action) : causes_.may_ever_gain(other);
    });
  }

  /// Results stay valid until `forget`.
  Estimate estimate(TargetId target, ValuesId values) { return estimate(target, values, no_world); }
  /// For the author, this also counts what characters must first be brought to believe.
  Estimate estimate(TargetId target, WorldId world) { return estimate(target, worlds_.values(world), world); }
  /// Whether those two can differ.
  bool reads_beliefs(TargetId target);
  /// Whose beliefs make the difference, ascending.
  std::vector<CharacterId> believers(TargetId target);
  /// False only if no sequence made of `actions` reaches the target.
  bool may_reach(TargetId target, ValuesId values, std::span<const ActionId> actions);

  Causes& causes() { return causes_; }
  void forget();
  [[nodiscard]] std::size_t bytes() const;

 private:
  class Table;
  Table& table(TargetId target);
  Estimate estimate(TargetId target, ValuesId values, WorldId world);

  Worlds& worlds_;
  Meter& meter_;
  Causes causes_;
  IdVector<TargetId, Target> targets_;
  absl::flat_hash_map<std::tuple<CharacterId, double, Company, Way, CharacterId, bool>, TargetId> target_ids_;
  IdVector<TargetId, std::unique_ptr<Table>> tables_;
  enum class ListId : std::uint32_t {};
  Interner<ListId, ActionId> lists_;
};

}  // namespace intrigue
