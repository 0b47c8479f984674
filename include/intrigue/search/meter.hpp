// search/meter.hpp: counts a search's work, and says when it must stop.
//
// A search is suspended by returning from every call and resumed by making the same calls again: finished work is in
// the memos, and unfinished entries keep a cursor. Only new work is counted, so the count does not depend on slicing.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <utility>

#include "intrigue/search/options.hpp"

namespace intrigue {

/// `unknown` means that the meter stopped the work.
enum class Answer : std::uint8_t { no, yes, unknown };

class Meter {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr std::uint64_t unbounded = UINT64_MAX;

  /// `measure` gives the bytes in use, and `broken` whether the problem has faulted.
  Meter(const Budget& budget, std::function<std::size_t()> measure, std::function<bool()> broken)
      : budget_(budget), measure_(std::move(measure)), broken_(std::move(broken)) {}

  void begin_slice(Slice slice);
  void end_slice();

  [[nodiscard]] std::uint64_t effort() const { return effort_; }
  /// Counts a piece of work that will never be done again.
  void tick() {
    ++effort_;
    poll();
  }
  /// For work that may be repeated on resuming. It can exhaust the budget but is not counted.
  void poll() {
    if (++polls_ % polls_per_look == 0 || is_hurried_) look();
  }

  /// Refuses new work once the effort reaches `effort`.
  void cap_at(std::uint64_t effort) {
    cap_ = effort;
    refused_ = false;
  }
  /// Ask before starting or resuming a piece of work, and return if refused.
  bool may_work() {
    if (effort_ >= cap_ || must_pause()) refused_ = true;
    return !refused_;
  }
  /// For the middle of a long piece of work. It refuses only for the slice's sake, and only where `may_work` will let
  /// the next slice come back to the same place.
  bool may_go_on() { return !must_pause() || effort_ >= cap_ || may_work(); }
  /// Whether work has been refused since the last `cap_at`, so that a result may be incomplete.
  [[nodiscard]] bool refused() const { return refused_; }
  [[nodiscard]] bool must_pause() const { return effort_ >= pause_at_; }
  [[nodiscard]] bool halted() const { return halted_; }

  /// Ends the search for good.
  void halt(Shortfall shortfall);
  [[nodiscard]] Shortfall shortfall() const { return shortfall_; }

  void count_visit();
  void count_generated(std::uint64_t nodes);
  void count_explanation() { ++stats_.explanations; }
  /// In all slices. Ask during one.
  [[nodiscard]] std::chrono::nanoseconds elapsed() const { return stats_.time + (Clock::now() - slice_start_); }
  [[nodiscard]] const SearchStats& stats() const { return stats_; }

 private:
  static constexpr std::uint32_t polls_per_look = 16;
  static constexpr std::uint32_t polls_per_weighing = 256;

  void look();
  void weigh();

  Budget budget_;
  std::function<std::size_t()> measure_;
  std::function<bool()> broken_;
  std::uint64_t effort_ = 0;
  std::uint64_t cap_ = unbounded;
  std::uint64_t pause_at_ = unbounded;
  std::uint32_t polls_ = 0;
  /// The slice is so short that the clock is read at every poll.
  bool is_hurried_ = false;
  bool refused_ = false;
  bool halted_ = false;
  Shortfall shortfall_ = Shortfall::none;
  Clock::time_point slice_start_;
  std::chrono::microseconds slice_time_{0};
  SearchStats stats_;
};

/// A question that may take a set effort, over any number of slices.
class Attempt {
 public:
  /// `ask` returns an `Answer`. Gives nothing if the slice ended first: then call again with the same question.
  template <class Ask>
  std::optional<Answer> run(Meter& meter, std::uint64_t allowance, const Ask& ask) {
    if (!ends_at_) ends_at_ = allowance == Meter::unbounded ? allowance : meter.effort() + allowance;
    meter.cap_at(*ends_at_);
    const Answer answer = ask();
    meter.cap_at(Meter::unbounded);
    if (meter.halted() || (answer == Answer::unknown && meter.effort() < *ends_at_)) return {};
    ends_at_.reset();
    return answer;
  }

 private:
  std::optional<std::uint64_t> ends_at_;
};

}  // namespace intrigue
