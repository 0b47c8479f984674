// The example stories in domains/, as the reference and the planner tell them.
#include <absl/strings/str_replace.h>

#include "reference/judge.hpp"
#include "reference/trial.hpp"
#include "support/stories.hpp"
#include "support/tasks.hpp"

namespace intrigue::reference {
namespace {

using testing::calls;
using testing::must;

constexpr Limits limits{.author = 10, .character = 5, .epistemic = 2};

Source domain(const std::string& name) { return must(read_source(INTRIGUE_SOURCE_DIR "/domains/" + name)); }

/// The reference's shortest story, or `none`. The planner must agree.
std::string story_of(const Source& source) {
  const Problem problem = must(parse_problem(source));
  const Rules rules(problem);
  Judge judge(rules, {.character_limit = limits.character, .epistemic_limit = limits.epistemic});
  const std::optional<Sequence> story = judge.shortest_story(limits.author);
  const SearchResult result = plan(must(ground(problem)), {.limits = limits});
  REQUIRE(result.status == (story ? Progress::found : Progress::none));
  if (!story) return "none";
  CHECK(judge.is_valid(calls(result.stories.at(0))));
  return text_of(problem, *story);
}

std::string story_without(const std::string& name, const std::string& passage) {
  Source source = domain(name);
  REQUIRE(absl::StrReplaceAll({{passage, ""}}, &source.text) == 1);
  return story_of(source);
}

TEST_CASE("the Curator hands Vesper the stone, but only if he takes her for a jeweller") {
  CHECK(story_of(domain("heist.story")) ==
        "write_to_the_newspaper(Vesper) arrive_as_a_jeweller(Vesper) unlock_the_vault(Curator) "
        "hand_over_the_star(Curator, Vesper) switch_it_for_glass(Vesper) declare_it_genuine(Vesper) "
        "lock_it_safely_away(Curator) call_a_cab(Inspector, Vesper)");
  CHECK(story_without("heist.story", " & believes(Curator, jeweller() & believes(Vesper, jeweller()))") == "none");
}

TEST_CASE("Morwenna puts out her own lamp to catch the wrecker") {
  CHECK(story_of(domain("lighthouse.story")) ==
        "fog_rolls_in() whisper_plan(Morwenna, Exciseman) hide_on_the_cliff(Exciseman) put_out_the_lamp(Morwenna) "
        "hang_false_light(Crake) arrest(Exciseman, Crake) relight_the_lamp(Morwenna) steer_for_the_light(Jory)");
}

TEST_CASE("Pim confesses only because he wrongly believes that the Duchess knows") {
  CHECK(story_of(domain("pearls.story")) ==
        "propose(Pim, Cook) borrow_savings(Pim, Cook) redeem_pearls(Pim, Pawnbroker) "
        "return_pearls_and_confess(Pim, Duchess) pardon(Duchess, Pim)");
  testing::Played start(must(ground(must(parse_problem(domain("pearls.story"))))));
  CHECK(start.holds("believes(Pim, believes(Duchess, guilty())) & !believes(Duchess, guilty())"));
  CHECK(story_without("pearls.story", "believes(Pim, believes(Duchess, guilty()));") == "none");
}

TEST_CASE("each large story is found, and the one that its author meant is valid") {
  for (testing::Task task : testing::read_tasks(INTRIGUE_SOURCE_DIR "/domains")) {
    testing::check_task(task);
    const GroundProblemPtr problem = testing::load_file(task.problem);
    const std::string meant = must(read_source(task.problem.replace_extension(".plan"))).text;
    CHECK(check_story(problem, calls(problem, meant), task.options).verdict == Verdict::valid);
  }
}

}  // namespace
}  // namespace intrigue::reference
