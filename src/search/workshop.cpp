#include "intrigue/search/workshop.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "search/plain_consent.hpp"

namespace intrigue {

Workshop::Workshop(const GroundProblem& ground, const SearchOptions& options, const BeliefGraph* outset)
    : problem(ground),
      limits(options.limits),
      meter(
          options.budget, [this] { return bytes(); }, [this] { return worlds.faulted(); }),
      worlds(ground, options.beliefs, outset),
      surfaces(worlds),
      estimator(worlds, meter),
      plain(make_plain_consent(*this)),
      player_waits(options.player_waits),
      start{worlds.start()},
      starting_utility(worlds.utility(worlds.start(), nobody)),
      goal(options.goal.value_or((starting_utility > 0 ? std::floor(starting_utility) : starting_utility) + 1)),
      least_utility(std::max(goal, std::nextafter(starting_utility, std::numeric_limits<double>::infinity()))) {
  Result<std::unique_ptr<CharacterModel>> made = make_character_model(*this, options.mind);
  if (made) {
    model = std::move(*made);
  } else {
    bad_options = made.diagnostics().front();
  }
  if (options.mind.commitment.value_or(false)) commitment = make_commitment(*this);
  if (options.player.empty()) return;
  if (const Result<CharacterId> who = find_character(ground.problem, options.player)) {
    player = *who;
  } else {
    bad_options = who.diagnostics().front();
  }
}

Answer Workshop::step(Moment from, ActionId action, Horizon within, Moment& to) {
  const Answer agreed = agree(consent(), worlds, from.world, action, player, within);
  if (agreed != Answer::yes) return agreed;
  to = {worlds.next(from.world, action)};
  return commitment ? commitment->follow(from, action, to, within, nullptr) : agreed;
}

TargetId Workshop::author_target(Horizon within) {
  const Company company = within.without_outlook().reach == 0 ? Company::hasty : Company::patient;
  return estimator.intern({nobody, least_utility, model && model->has_emotions() ? Company::emotional : company,
                           Way::up, player, player_waits && player != nobody});
}

std::uint32_t Workshop::distance_after(TargetId target, WorldId world, MoveId move) {
  const SurfaceId after = surfaces.after(surfaces.of(world), move);
  if (meets_goal(after)) return 0;
  const Estimate estimate = estimator.reads_beliefs(target)
                                ? estimator.estimate(target, worlds.next(world, surfaces.action(move)))
                                : estimator.estimate(target, surfaces.values(after));
  return std::max(estimate.steps, 1U);
}

void Workshop::forget() {
  if (commitment) commitment->forget();
  if (model) model->forget();
  plain->forget();
  estimator.forget();
}

std::size_t Workshop::bytes() const {
  return worlds.bytes() + surfaces.bytes() + estimator.bytes() + plain->bytes() + (model ? model->bytes() : 0) +
         (commitment ? commitment->bytes() : 0) + (more_bytes ? more_bytes() : 0);
}

std::optional<Diagnostic> Workshop::fault() const {
  if (worlds.faulted()) return worlds.fault();
  if (!std::isfinite(starting_utility)) {
    return diagnose(Severity::error, problem.problem.source, problem.problem.author_utility->span,
                    fmt::format("the author's utility starts as {}, so no story can raise it",
                                to_string(problem.problem, Value::number(starting_utility))),
                    "Give every number that it reads a starting value.");
  }
  if (std::isnan(goal)) return Diagnostic{.message = "the goal is not a number"};
  if (std::min({limits.author, limits.character, limits.epistemic}) < no_limit) {
    return Diagnostic{.message = "a limit is negative", .suggestion = "Use -1 for no limit."};
  }
  if (std::max(limits.character, limits.epistemic) > largest_limit) {
    return Diagnostic{.message = fmt::format("the character and epistemic limits can be at most {}", largest_limit)};
  }
  return bad_options;
}

}  // namespace intrigue
