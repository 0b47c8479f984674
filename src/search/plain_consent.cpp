#include "search/plain_consent.hpp"

#include "intrigue/search/explainer.hpp"

namespace intrigue {
namespace {

class PlainConsent final : public Consent {
 public:
  explicit PlainConsent(Workshop& shop)
      : explainer_(shop.worlds, shop.surfaces, shop.meter, {shop.surfaces, shop.estimator}) {}

  Answer consents(const Choice& choice) override { return explainer_.consents(plain(choice)); }
  bool may_consent(const Choice& choice) override { return explainer_.may_consent(plain(choice)); }
  std::vector<ActionId> expected(const Choice& choice) override {
    return explainer_.steps(explainer_.explain(plain(choice)).plan);
  }
  Answer next_plan(Inquiry& inquiry, const Choice& choice, std::vector<ActionId>& plan) override {
    const Answer answer = explainer_.next_reason(inquiry, plain(choice));
    plan = explainer_.steps(inquiry.plan);
    return answer;
  }
  std::optional<Grounds> grounds(const Choice& choice) override {
    const auto reason = explainer_.explain(plain(choice));
    return reason.answer == Answer::yes ? std::optional(Grounds{explainer_.steps(reason.plan), this}) : std::nullopt;
  }

  void forget() override { explainer_.forget(); }
  [[nodiscard]] std::size_t bytes() const override { return explainer_.bytes(); }

 private:
  static Choice plain(Choice choice) {
    choice.horizon = choice.horizon.without_outlook();
    return choice;
  }

  Explainer<UtilityReasons> explainer_;
};

}  // namespace

std::unique_ptr<Consent> make_plain_consent(Workshop& shop) { return std::make_unique<PlainConsent>(shop); }

}  // namespace intrigue
