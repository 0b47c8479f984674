// search/prover.hpp: decides whether any of a bounded family of sequences is a story.
//
// One unexplained step refutes a sequence, and some are far cheaper to refute than others. So the family is walked in
// rounds, each allowing more effort for a step, and effort goes only to steps that may still lead to the goal.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "intrigue/search/situations.hpp"
#include "intrigue/search/workshop.hpp"

namespace intrigue {

/// A family of sequences. `room` says how much is still open: all that can follow with some room can with more.
class Family {
 public:
  struct Option {
    ActionId action;
    SurfaceId after;
    std::uint32_t room;
  };

  Family() = default;
  Family(const Family&) = delete;
  Family& operator=(const Family&) = delete;
  virtual ~Family() = default;

  /// Appends the steps that may come next. One that meets the goal ends a sequence.
  virtual void list(WorldId world, std::uint32_t room, std::vector<Option>& out) = 0;
};

class Prover {
 public:
  /// The family must outlive it.
  Prover(Workshop& shop, Horizon horizon, Family& family);

  /// Whether there is a story with this much room at the start. Gives nothing if the slice ended first: then call
  /// again with the same room. So too after `unknown`, which means that a step needs more effort than `patience`.
  std::optional<Answer> find(std::uint32_t room, std::uint64_t patience = Meter::unbounded);
  [[nodiscard]] const std::vector<ActionId>& story() const { return story_; }
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// What is known of a situation. Rooms are stored plus 1, so that 0 means none.
  struct Record {
    std::uint32_t refuted = 0;
    std::uint32_t undecided = 0;
    std::uint32_t round = 0;
  };
  enum class Stage : std::uint8_t { glance, descend, settle };
  struct Frame {
    SituationId situation;
    std::uint32_t room;
    std::uint32_t first_option;
    std::uint32_t option;
    Stage stage = Stage::glance;
    bool undecided = false;
    /// Of the current option: whether it is explained, and whether a story follows it.
    Answer step = Answer::unknown;
    Answer rest = Answer::unknown;
    std::vector<ActionId> ending{};
    /// Where the current option leads, once it is explained.
    Moment next{};
  };

  /// The answer if it is known. If not, a frame has been pushed.
  std::optional<Answer> enter(Moment moment, std::uint32_t room);
  /// Works on the top frame's option. False if the slice ended.
  bool work();
  void leave(Answer answer);

  Workshop& shop_;
  Horizon horizon_;
  Family& family_;
  Situations situations_;
  IdVector<SituationId, Record> records_;
  std::vector<Frame> stack_;
  std::vector<Family::Option> options_;
  Attempt attempt_;
  std::uint32_t round_ = 0;
  std::uint64_t allowance_ = 0;
  Answer outcome_ = Answer::no;
  std::vector<ActionId> story_;
};

}  // namespace intrigue
