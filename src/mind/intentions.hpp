// mind/intentions.hpp: commitment, after Farrell (2018): characters keep to what they have set out to do.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/node_hash_map.h>
#include <absl/functional/function_ref.h>

#include <optional>
#include <tuple>
#include <vector>

#include "intrigue/search/workshop.hpp"

namespace intrigue {

/// A value for each of a character's `stakes`, as its bits; `no_value` for those that a plan leaves alone.
using Outcome = std::vector<std::uint64_t>;
/// For each character, ascending. None means that they are free.
using Intentions = IdVector<CharacterId, std::vector<Outcome>>;

/// The fluents in a character's utility, each once, as terms that read them.
[[nodiscard]] std::vector<const Term*> stakes(const GroundProblem& problem, CharacterId who);
[[nodiscard]] std::string name_of_stake(const GroundProblem& problem, const Term& stake);

class IntentionKeeper final : public Commitment {
 public:
  explicit IntentionKeeper(Workshop& shop);

  Answer follow(Moment from, ActionId action, Moment& to, Horizon horizon, Account* account) override {
    return pass(from, action, to, horizon, account, false);
  }
  /// For what has happened already, so that the answer is never `no`: whoever broke with their intentions starts
  /// afresh. The action may be `no_action`.
  Answer witness(Moment from, ActionId action, Moment& to, Horizon horizon, Account* account) {
    return pass(from, action, to, horizon, account, true);
  }

  IntentionsId intern(const Intentions& intentions);
  [[nodiscard]] const Intentions& operator[](IntentionsId id) const { return *intentions_[id]; }

  void forget() override { openings_ = {}; }
  [[nodiscard]] std::size_t bytes() const override { return bytes_; }

 private:
  /// Where a plan ends. `state` has a value for every stake.
  struct Ending {
    Outcome state;
    double utility;
    std::vector<ActionId> later_steps;
  };
  /// The distinct endings found so far of the minimal plans that one action opens.
  struct Opening {
    Inquiry inquiry;
    std::vector<Ending> endings;
  };
  /// One character, and what they believe.
  struct Outlook {
    CharacterId who;
    WorldId mind;
    Horizon horizon;
  };
  using Visit = absl::FunctionRef<bool(const Ending&)>;

  Answer pass(Moment from, ActionId action, Moment& to, Horizon horizon, Account* account, bool is_done);
  /// The intentions that fit a step. Empty if none does.
  std::vector<Outcome> fitting(const Choice& choice, const std::vector<Outcome>& held, const Outcome& result,
                               Account* account);
  /// Frees or turns a character who now believes `outlook.mind`, where they had counted on `foreseen`.
  void review(const Outlook& outlook, WorldId foreseen, std::vector<Outcome>& held, Account* account);
  /// The utility of some plan to one of the intentions.
  std::optional<double> prospect(const Outlook& outlook, const std::vector<Outcome>& held);
  std::vector<Outcome> better_chances(const Outlook& outlook, WorldId foreseen, const std::vector<Outcome>& held);

  /// These stop when `visit` returns false, or the meter refuses. False if `visit` stopped them.
  bool for_each_ending(Choice choice, Visit visit);
  bool for_each_ending(const Outlook& outlook, Visit visit);
  /// Visits the first steps, anyone's, that may open a plan.
  bool for_each_first_step(const Outlook& outlook, absl::FunctionRef<bool(const Choice&)> visit);
  bool others_agree(const Choice& choice);
  Ending ending_of(const Choice& choice, std::vector<ActionId> later_steps);
  Outcome state_of(CharacterId who, WorldId mind);
  [[nodiscard]] std::vector<std::string> in_words(CharacterId who, const std::vector<Outcome>& outcomes) const;

  Workshop& shop_;
  IdVector<CharacterId, std::vector<const Term*>> stakes_;
  absl::node_hash_map<std::vector<std::vector<Outcome>>, std::pair<IntentionsId, Intentions>> intention_ids_;
  IdVector<IntentionsId, const Intentions*> intentions_;
  absl::node_hash_map<std::tuple<WorldId, ActionId, CharacterId, std::uint32_t, std::uint32_t>, Opening> openings_;
  std::size_t bytes_ = 0;
};

}  // namespace intrigue
