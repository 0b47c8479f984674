#include "mind/minds.hpp"

#include "mind/chooser.hpp"

namespace intrigue {
namespace {

/// The effort for what one character expects at one step of a finished story. It halves whenever it is not enough.
constexpr std::uint64_t first_allowance = 4000;
constexpr std::uint64_t least_allowance = 125;

class AllMinds final : public Minds {
 public:
  AllMinds(Workshop& shop, Cast cast)
      : shop_(shop),
        cast_(std::move(cast)),
        appraiser_(shop, cast_),
        by_utility_(appraiser_, nullptr),
        by_emotion_(appraiser_, cast_.has_personality ? &by_utility_ : shop.plain.get()) {}

  Consent& consent() override { return cast_.has_emotions ? static_cast<Consent&>(by_emotion_) : by_utility_; }
  [[nodiscard]] bool has_emotions() const override { return cast_.has_emotions; }
  Appraiser& appraiser() override { return appraiser_; }
  std::vector<RatedPlan> ranking(const Standpoint& at) override {
    return cast_.has_emotions ? by_emotion_.ranking(at) : by_utility_.ranking(at);
  }

  std::optional<Feelings> feelings(CharacterId who, WorldId before, WorldId after, Horizon horizon) override {
    const std::tuple key{who, before, after};
    if (const auto known = felt_.find(key); known != felt_.end()) return known->second;
    Feelings felt{shop_.problem.name(who)};
    const std::optional<Answer> finished = attempt_.run(shop_.meter, allowance_, [&] {
      felt.emotions = appraiser_.emotions({who, before, horizon}, after, true);
      return shop_.meter.refused() ? Answer::unknown : Answer::yes;
    });
    // The story is good even if the budget runs out here.
    if (!finished && !shop_.meter.halted()) return {};
    felt.complete = finished == Answer::yes;
    if (!felt.complete) {
      felt.emotions = appraiser_.emotions({who, before, horizon}, after, false);
      allowance_ = std::max(allowance_ / 2, least_allowance);
    }
    return felt_[key] = std::move(felt);
  }

  void forget() override {
    by_emotion_.forget();
    by_utility_.forget();
    appraiser_.expectations().forget();
  }
  [[nodiscard]] std::size_t bytes() const override {
    return by_emotion_.bytes() + by_utility_.bytes() + appraiser_.expectations().bytes();
  }

 private:
  Workshop& shop_;
  Cast cast_;
  Appraiser appraiser_;
  Chooser<ChoosyReasons> by_utility_;
  Chooser<EmotionalReasons> by_emotion_;
  /// A story is appraised under one horizon.
  absl::flat_hash_map<std::tuple<CharacterId, WorldId, WorldId>, Feelings> felt_;
  std::uint64_t allowance_ = first_allowance;
  Attempt attempt_;
};

}  // namespace

std::unique_ptr<Minds> make_minds(Workshop& shop, Cast cast) {
  return std::make_unique<AllMinds>(shop, std::move(cast));
}

Result<std::unique_ptr<CharacterModel>> make_character_model(Workshop& shop, const MindOptions& options) {
  Result<Cast> cast = make_cast(shop.problem, options);
  if (!cast) return cast.diagnostics();
  if (!cast->has_emotions && !cast->has_personality) return std::unique_ptr<CharacterModel>();
  return std::unique_ptr<CharacterModel>(make_minds(shop, std::move(*cast)));
}

}  // namespace intrigue
