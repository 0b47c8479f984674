#include "intrigue/search/check.hpp"

#include <fmt/core.h>

#include <tuple>

#include "intrigue/belief/obstacle.hpp"
#include "intrigue/search/report.hpp"
#include "search/ladder.hpp"
#include "search/narrate.hpp"
#include "search/trimmer.hpp"

namespace intrigue {
namespace {

class Checker {
 public:
  Checker(const GroundProblem& problem, const std::vector<ActionCall>& calls, const SearchOptions& options)
      : shop_(problem, options), calls_(calls), appraises_(options.mind.appraise) {}

  CheckResult run() && {
    shop_.meter.begin_slice({});
    result_.limits = shop_.limits;
    result_.goal = shop_.goal;
    if (!shop_.fault()) judge();
    result_.error = shop_.fault();
    if (result_.error) result_.verdict = Verdict::error;
    if (result_.verdict == Verdict::gave_up) result_.shortfall = shop_.meter.shortfall();
    shop_.meter.end_slice();
    result_.stats = shop_.meter.stats();
    return std::move(result_);
  }

 private:
  static constexpr std::uint64_t first_allowance = 100'000;

  void fail(Verdict verdict, std::size_t step, std::string reason) {
    result_.verdict = verdict;
    result_.step = step;
    result_.reason = std::move(reason);
  }

  void judge() {
    std::vector<Limits> rungs = ladder(shop_);
    result_.limits = rungs[0];
    find_plain_flaw();
    if (shop_.meter.halted()) return fail(Verdict::gave_up, 0, {});
    // With limits left out, only a flaw that no limits could mend is certain.
    const bool decisive = covers_everything(shop_, rungs);
    if (result_.verdict == Verdict::too_long || (result_.verdict != Verdict::valid && !decisive)) return;
    const CheckResult plain = result_;

    for (std::uint64_t allowance = first_allowance; !rungs.empty() && !shop_.meter.halted(); allowance *= 2) {
      for (std::size_t at = 0; at < rungs.size() && (allowance >> at) >= first_allowance;) {
        const Limits limits = rungs[at];
        const std::optional<Answer> explained =
            Attempt().run(shop_.meter, allowance >> at, [&] { return explain_steps(limits); });
        if (explained == Answer::yes) {
          result_ = plain;
          result_.limits = limits;
          return plain.verdict == Verdict::valid ? accept() : void();
        }
        if (explained == Answer::no) {
          rungs.erase(rungs.begin() + static_cast<std::ptrdiff_t>(at));
        } else {
          ++at;
        }
      }
    }
    if (rungs.empty() && decisive) return;
    shop_.meter.halt(Shortfall::limits);
    result_.verdict = Verdict::gave_up;
  }

  /// Follows the story as far as the first flaw that takes no search to see.
  void find_plain_flaw() {
    const int most = shop_.limits.author;
    if (most != no_limit && std::ssize(calls_) > most) {
      return fail(Verdict::too_long, 0,
                  fmt::format("It has {} steps, and the author limit is {}.", calls_.size(), most));
    }
    const Horizon horizon = widest_horizon(shop_, shop_.limits);
    worlds_.push_back(shop_.worlds.start());
    for (const ActionCall& call : calls_) {
      const WorldId world = worlds_.back();
      if (const std::optional<std::string> why = obstacle(shop_.worlds, world, call)) {
        return fail(Verdict::impossible_step, steps_.size(), fmt::format("It cannot happen: {}.", *why));
      }
      const ActionId action = *shop_.problem.find(call);
      for (const CharacterId who : shop_.problem.actions[action].consenting) {
        if (who != shop_.player &&
            !shop_.consent().may_consent({shop_.worlds.belief(world, who), action, who, horizon})) {
          return fail(Verdict::unexplained_step, steps_.size(), no_reason(steps_.size(), who, shop_.limits));
        }
      }
      steps_.push_back(action);
      worlds_.push_back(shop_.worlds.next(world, action));
      shop_.meter.tick();
      if (shop_.meter.halted()) return;
    }
    const double utility = shop_.worlds.utility(worlds_.back(), nobody);
    if (utility >= shop_.least_utility) return;
    const std::string ending = to_string(shop_.problem.problem, Value::number(utility));
    fail(Verdict::goal_missed, 0,
         utility >= shop_.goal
             ? fmt::format("The author's utility ends at {}, no higher than it began.", ending)
             : fmt::format("The author's utility ends at {}, and the goal is {}.", ending, shop_.goal));
  }

  /// Notes the first step that is unexplained, unless a lower rung has got as far.
  Answer explain_steps(const Limits& limits) {
    Moment moment = shop_.start;
    for (std::size_t at = 0; at < steps_.size(); ++at) {
      for (const CharacterId who : shop_.problem.actions[steps_[at]].consenting) {
        if (who == shop_.player) continue;
        const WorldId mind = shop_.worlds.belief(worlds_[at], who);
        const Choice choice{mind, steps_[at], who, shop_.horizon(limits)};
        const Answer answer = shop_.consent().consents(choice);
        if (answer == Answer::no && (!furthest_ || at > *furthest_)) {
          const std::optional<Preference> objection = shop_.consent().objection(choice);
          if (shop_.meter.refused()) return Answer::unknown;
          furthest_ = at;
          result_.limits = limits;
          fail(Verdict::unexplained_step, at,
               objection ? out_of_character(shop_.problem.name(who), *objection) : no_reason(at, who, limits));
        }
        if (answer != Answer::yes) return answer;
      }
      if (const Answer kept = keeps_to_intentions(at, limits, moment); kept != Answer::yes) return kept;
    }
    return Answer::yes;
  }

  /// If so, moves `moment` past the step.
  Answer keeps_to_intentions(std::size_t step, const Limits& limits, Moment& moment) {
    if (!shop_.commitment) return Answer::yes;
    Commitment::Account account;
    const Moment before = std::exchange(moment, {worlds_[step + 1]});
    const Answer kept = shop_.commitment->follow(before, steps_[step], moment, shop_.horizon(limits), &account);
    if (kept == Answer::no && (!furthest_ || step > *furthest_)) {
      furthest_ = step;
      result_.limits = limits;
      fail(Verdict::unexplained_step, step, std::move(account.objection));
    }
    return kept;
  }

  std::string no_reason(std::size_t step, CharacterId who, const Limits& limits) {
    const std::string& name = shop_.problem.name(who);
    if (const auto why = obstacle(shop_.worlds, shop_.worlds.belief(worlds_[step], who), calls_[step])) {
      return fmt::format("{} does not believe that it can happen: in {}'s mind, {}.", name, name, *why);
    }
    std::string within;
    if (limits.character != no_limit) within = fmt::format(" within character limit {}", limits.character);
    if (limits.epistemic != no_limit) {
      within += fmt::format(" {} epistemic limit {}", within.empty() ? "within" : "and", limits.epistemic);
    }
    return fmt::format("{} has no reason to consent: no plan{} needs it and leaves {} better off{}.", name, within,
                       name,
                       shop_.model && shop_.model->has_emotions() ? ", relieved, or glad of another's fortune" : "");
  }

  void accept() {
    const Horizon horizon = shop_.horizon(result_.limits);
    std::optional<Story> story = narrate(shop_, horizon, shop_.start, steps_);
    if (!story) return fail(Verdict::gave_up, 0, {});
    result_.story = std::move(*story);
    Trimmer trimmer(shop_, horizon, steps_);
    shop_.more_bytes = [&] { return trimmer.bytes(); };
    result_.needless_steps_known = trimmer.advance().has_value();
    shop_.more_bytes = nullptr;
    if (appraises_) std::ignore = appraise(shop_, horizon, steps_, result_.story);
    auto kept = trimmer.story().begin();
    for (std::size_t at = 0; at < steps_.size(); ++at) {
      if (kept != trimmer.story().end() && *kept == steps_[at]) {
        ++kept;
      } else {
        result_.needless_steps.push_back(at);
      }
    }
  }

  Workshop shop_;
  const std::vector<ActionCall>& calls_;
  bool appraises_;
  /// The steps before the first plain flaw, and the world before each.
  std::vector<ActionId> steps_;
  std::vector<WorldId> worlds_;
  std::optional<std::size_t> furthest_;
  CheckResult result_;
};

}  // namespace

CheckResult check_story(const GroundProblemPtr& problem, const std::vector<ActionCall>& story,
                        const SearchOptions& options) {
  return Checker(*problem, story, options).run();
}

}  // namespace intrigue
