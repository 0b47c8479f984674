// The parts of the search that other layers build on: lists of minimal plans, and the policy of reasons.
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

template <class Policy>
std::vector<std::string> minimal_plans(Workshop& shop, Explainer<Policy>& explainer, std::uint32_t length) {
  const WorldId mind = shop.worlds.belief(shop.worlds.start(), ann);
  const AimId aim = explainer.policy().aim(ann, shop.surfaces.of(mind), Company::hasty);
  const auto list = explainer.plans(mind, ann, aim, length, Horizon::of(length, 1));
  std::vector<std::string> plans;
  for (PlanId plan = explainer.follow(list, no_plan); plan != no_plan; plan = explainer.follow(list, plan)) {
    std::string& text = plans.emplace_back();
    for (PlanId at = plan; at != no_plan; at = explainer[at].rest) text += shop.problem.name(explainer[at].action);
  }
  return plans;
}

TEST_CASE("all of a character's minimal plans can be listed, and none has a needless step") {
  const GroundProblemPtr problem = load(supper);
  Workshop shop(*problem, {});
  CHECK(minimal_plans(shop, shop.explainer, 2) == std::vector<std::string>{"bake()pour()", "pour()bake()"});
  CHECK(minimal_plans(shop, shop.explainer, 3).empty());
}

TEST_CASE("another policy runs on the same search") {
  struct NeverPours : UtilityReasons {
    bool allows(AimId aim, ActionId action) {
      return action != id_at<ActionId>(1) && UtilityReasons::allows(aim, action);
    }
  };
  const GroundProblemPtr problem = load(supper);
  Workshop shop(*problem, {});
  Explainer<NeverPours> explainer(shop.worlds, shop.surfaces, shop.meter, {{shop.surfaces, shop.estimator}});
  CHECK(minimal_plans(shop, explainer, 2).empty());
}

}  // namespace
}  // namespace intrigue::testing
