// The parts of the search that other layers build on: lists of minimal plans, and the policy of reasons.
#include "intrigue/search/explainer.hpp"

#include "intrigue/search/workshop.hpp"
#include "support/stories.hpp"

namespace intrigue::testing {
namespace {

const char* const supper = R"(entity Ann : character;
  property bread() : boolean; property wine() : boolean; property song() : boolean;
  action bake() { precondition: !bread(); effect: bread(); consenting: Ann; };
  action pour() { precondition: !wine(); effect: wine(); consenting: Ann; };
  action sing() { precondition: True; effect: song(); consenting: Ann; };
  utility(): song(); utility(Ann): bread() & wine();)";
constexpr CharacterId ann{0};

/// The minimal plans that Ann can open with an action.
template <class Policy>
std::vector<std::string> plans_opened(const char* action, const GroundProblemPtr& problem) {
  Workshop shop(*problem, {});
  Explainer<Policy> explainer(shop.worlds, shop.surfaces, shop.meter, {{shop.surfaces, shop.estimator}});
  const Choice choice{shop.worlds.belief(shop.worlds.start(), ann),
                      problem->find(calls(problem, action)[0]).value_or(no_action), ann, Horizon::of(3, 1)};
  std::vector<std::string> plans;
  for (Inquiry inquiry; explainer.next_reason(inquiry, choice) == Answer::yes;) {
    std::string& text = plans.emplace_back();
    for (const ActionId step : explainer.steps(inquiry.plan)) text += problem->name(step);
  }
  return plans;
}

struct Plainly : UtilityReasons {};

TEST_CASE("all the minimal plans that a step opens can be listed, and none has a needless step") {
  CHECK(plans_opened<Plainly>("bake()", load(supper)) == std::vector<std::string>{"pour()"});
  CHECK(plans_opened<Plainly>("sing()", load(supper)).empty());
}

TEST_CASE("another policy runs on the same search") {
  struct NeverPours : UtilityReasons {
    bool allows(AimId aim, ActionId action) {
      return action != id_at<ActionId>(1) && UtilityReasons::allows(aim, action);
    }
  };
  CHECK(plans_opened<NeverPours>("bake()", load(supper)).empty());
}

}  // namespace
}  // namespace intrigue::testing
