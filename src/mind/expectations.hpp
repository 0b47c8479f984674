// mind/expectations.hpp: what a character hopes and fears: the plans, anyone's, that they can see coming.
//
// A plan is *expected* if it fits the outlook, can run in their beliefs, and has each step plainly explained for all
// its consenters. There are too many to list, so each question is its own search, pruned by its own estimate.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "intrigue/search/workshop.hpp"

namespace intrigue {

/// A character, a world that they believe in, and how far they look from it.
struct Standpoint {
  CharacterId who;
  WorldId world;
  Horizon horizon;

  [[nodiscard]] Standpoint in(WorldId other) const { return {who, other, horizon}; }
};

/// Any result means nothing if the meter has refused; asking again resumes the work.
class Expectations {
 public:
  enum class ProspectId : std::uint32_t {};
  static constexpr ProspectId no_prospect{UINT32_MAX};

  explicit Expectations(Workshop& shop) : shop_(shop), threatened_(shop.problem.character_count()) {}

  /// The expected plan that ends highest above the present utility (`up`), or lowest below it (`down`). One that ends
  /// lower counts only if its last step lowers the utility without the character's consent.
  ProspectId furthest(const Standpoint& from, Way way);
  /// Such a plan that ends at just this utility, which is not the present one.
  ProspectId ending_at(const Standpoint& from, double utility);
  /// The fewest steps, up to `most`, of an expected plan to this utility or better; 0 if they have it.
  std::optional<std::uint32_t> distance(const Standpoint& from, double utility, std::uint32_t most);
  /// False only if nobody else can ever lower their utility.
  bool is_threatened(CharacterId who);

  [[nodiscard]] double utility(ProspectId prospect) const { return searches_[prospect].utility; }
  [[nodiscard]] std::vector<ActionId> steps(ProspectId prospect) const;

  void forget();
  [[nodiscard]] std::size_t bytes() const { return bytes_of(searches_) + bytes_of(search_ids_) + bytes_of(furthest_); }

 private:
  struct Question {
    TargetId target;
    /// The plan must end at the target's bound itself.
    bool exact;
    std::uint32_t reach;
  };
  /// For one question, world, budget and length. Once it has succeeded, it is a prospect.
  struct Search {
    std::uint32_t cursor = 0;
    Answer answer = Answer::unknown;
    ActionId action = no_action;
    ProspectId rest = no_prospect;
    double utility = 0;
  };

  /// A shortest plan of at most `most` steps.
  ProspectId shortest(const Standpoint& from, const Target& target, bool exact, std::uint32_t most);
  /// A plan of at most `length` steps, of which the first is explained with `budget`.
  ProspectId find(const Question& question, WorldId world, std::uint32_t budget, std::uint32_t length);
  void try_step(const Question& question, WorldId world, MoveId move, std::uint32_t budget, std::uint32_t length,
                Search& search);

  Workshop& shop_;
  IdVector<CharacterId, std::optional<bool>> threatened_;
  IdVector<ProspectId, Search> searches_;
  absl::flat_hash_map<std::tuple<WorldId, TargetId, std::uint32_t>, ProspectId> search_ids_;
  absl::flat_hash_map<std::tuple<WorldId, CharacterId, std::uint32_t>, ProspectId> furthest_;
};

}  // namespace intrigue
