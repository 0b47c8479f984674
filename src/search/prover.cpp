#include "search/prover.hpp"

#include <algorithm>

namespace intrigue {
namespace {

/// What a step gets before we look at what follows it, and in the first round.
constexpr std::uint64_t glance_allowance = 20;
constexpr std::uint64_t first_allowance = 200;
constexpr std::uint64_t largest_allowance = std::uint64_t{1} << 50U;

}  // namespace

Prover::Prover(Workshop& shop, Horizon horizon, Family& family)
    : shop_(shop), horizon_(horizon), family_(family), situations_(shop.worlds, horizon.reach + 1) {}

std::optional<Answer> Prover::find(std::uint32_t room, std::uint64_t patience) {
  while (!shop_.meter.must_pause()) {
    if (stack_.empty()) {
      if (outcome_ == Answer::unknown && allowance_ * 4 > patience) return outcome_;
      ++round_;
      allowance_ = outcome_ == Answer::unknown ? std::min(allowance_ * 4, largest_allowance) : first_allowance;
      outcome_ = enter(shop_.start, room).value_or(Answer::unknown);
    } else if (stack_.back().option == options_.size()) {
      leave(stack_.back().undecided ? Answer::unknown : Answer::no);
    } else if (!work()) {
      break;
    }
    if (stack_.empty() && outcome_ != Answer::unknown) return outcome_;
  }
  return {};
}

std::optional<Answer> Prover::enter(Moment moment, std::uint32_t room) {
  const auto [situation, is_new] = situations_.find(moment);
  if (is_new) records_.emplace_back();
  const Record& record = records_[situation];
  if (room < record.refuted) return Answer::no;
  if (record.round == round_ && room + 1 == record.undecided) return Answer::unknown;
  const auto first = static_cast<std::uint32_t>(options_.size());
  family_.list(moment.world, room, options_);
  shop_.meter.count_visit();
  shop_.meter.count_generated(options_.size() - first);
  stack_.push_back({situation, room, first, first});
  return {};
}

bool Prover::work() {
  Frame& frame = stack_.back();
  const Family::Option option = options_[frame.option];
  const Moment moment = situations_.moment(frame.situation);
  const auto explain = [&](std::uint64_t allowance) {
    const std::optional<Answer> answer =
        attempt_.run(shop_.meter, allowance, [&] { return shop_.step(moment, option.action, horizon_, frame.next); });
    frame.step = answer.value_or(Answer::unknown);
    return answer.has_value();
  };

  if (frame.stage == Stage::glance) {
    // Under commitment, what follows a step cannot be known before its reasons are.
    if (!explain(shop_.commitment ? allowance_ : glance_allowance)) return false;
    const bool may_descend = frame.step == Answer::yes || (frame.step == Answer::unknown && !shop_.commitment);
    if (may_descend && frame.step != Answer::yes) frame.next = {shop_.worlds.next(moment.world, option.action)};
    frame.rest = Answer::unknown;
    frame.stage = may_descend ? Stage::descend : Stage::settle;
  } else if (frame.stage == Stage::descend) {
    frame.stage = Stage::settle;
    if (shop_.meets_goal(option.after)) {
      frame.rest = Answer::yes;
    } else if (const std::optional<Answer> known = enter(frame.next, option.room)) {
      frame.rest = *known;
    }
  } else {
    if (frame.step == Answer::unknown && frame.rest != Answer::no && !explain(allowance_)) return false;
    if (frame.step == Answer::yes && frame.rest == Answer::yes) {
      frame.ending.push_back(option.action);
      leave(Answer::yes);
      return true;
    }
    if (frame.step != Answer::no && frame.rest != Answer::no) frame.undecided = true;
    frame.ending.clear();
    frame.stage = Stage::glance;
    ++frame.option;
  }
  return true;
}

void Prover::leave(Answer answer) {
  Frame frame = std::move(stack_.back());
  stack_.pop_back();
  options_.resize(frame.first_option);
  Record& record = records_[frame.situation];
  if (answer == Answer::no) {
    record.refuted = std::max(record.refuted, frame.room + 1);
  } else if (answer == Answer::unknown) {
    record = {record.refuted, frame.room + 1, round_};
  }
  if (stack_.empty()) {
    outcome_ = answer;
    story_.assign(frame.ending.rbegin(), frame.ending.rend());
  } else {
    stack_.back().rest = answer;
    stack_.back().ending = std::move(frame.ending);
  }
}

std::size_t Prover::bytes() const {
  return situations_.bytes() + bytes_of(records_) + bytes_of(stack_) + bytes_of(options_);
}

}  // namespace intrigue
