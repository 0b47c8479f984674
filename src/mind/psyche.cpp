#include "intrigue/mind/psyche.hpp"

#include <fmt/core.h>

#include "intrigue/belief/obstacle.hpp"
#include "intrigue/search/report.hpp"
#include "mind/minds.hpp"
#include "search/ladder.hpp"

namespace intrigue {

class Psyche::State {
 public:
  State(GroundProblemPtr problem, const SearchOptions& options)
      : problem_(std::move(problem)), shop_(*problem_, options), before_(shop_.worlds.start()), now_(before_) {
    if (Result<Cast> cast = make_cast(*problem_, options.mind)) {
      auto minds = make_minds(shop_, std::move(*cast));
      minds_ = minds.get();
      shop_.model = std::move(minds);
    }
  }

  std::optional<Diagnostic> act(const ActionCall& call) {
    if (std::optional<Diagnostic> fault = shop_.fault()) return fault;
    const Result<ActionId> action = possible_action(shop_.worlds, now_, call);
    if (!action) return action.diagnostics().front();
    before_ = std::exchange(now_, shop_.worlds.next(now_, *action));
    return shop_.fault();
  }

  Result<std::vector<Emotion>> emotions(std::string_view name) {
    return ask<Emotion>(name, [&](const Standpoint& now) {
      return minds_->appraiser().emotions(now.in(shop_.worlds.belief(before_, now.who)), now.world, true);
    });
  }

  Result<std::vector<RatedPlan>> rank_plans(std::string_view name) {
    return ask<RatedPlan>(name, [&](const Standpoint& now) { return minds_->ranking(now); });
  }

  [[nodiscard]] Shortfall shortfall() const { return shop_.meter.shortfall(); }

 private:
  template <class T, class Question>
  Result<std::vector<T>> ask(std::string_view name, const Question& question) {
    if (std::optional<Diagnostic> fault = shop_.fault()) return std::move(*fault);
    const Result<CharacterId> who = find_character(problem_->problem, name);
    if (!who) return who.diagnostics();
    shop_.meter.begin_slice({});
    std::vector<T> answer = question({*who, shop_.worlds.belief(now_, *who), shop_.horizon(ladder(shop_).front())});
    shop_.meter.end_slice();
    if (std::optional<Diagnostic> fault = shop_.fault()) return std::move(*fault);
    if (shop_.meter.halted()) return Diagnostic{.message = "gave up: " + to_string(shop_.meter.shortfall())};
    return answer;
  }

  GroundProblemPtr problem_;
  Workshop shop_;
  /// The workshop's model, which is there even if no character needs it.
  Minds* minds_ = nullptr;
  WorldId before_;
  WorldId now_;
};

Psyche::Psyche(GroundProblemPtr problem, const SearchOptions& options)
    : state_(std::make_unique<State>(std::move(problem), options)) {}
Psyche::Psyche(Psyche&&) noexcept = default;
Psyche& Psyche::operator=(Psyche&&) noexcept = default;
Psyche::~Psyche() = default;

Shortfall Psyche::shortfall() const { return state_->shortfall(); }
std::optional<Diagnostic> Psyche::act(const ActionCall& call) { return state_->act(call); }
Result<std::vector<Emotion>> Psyche::emotions(std::string_view character) { return state_->emotions(character); }
Result<std::vector<RatedPlan>> Psyche::rank_plans(std::string_view character) { return state_->rank_plans(character); }

}  // namespace intrigue
