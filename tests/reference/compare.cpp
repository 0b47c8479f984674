#include "reference/compare.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <cstdint>

namespace intrigue::reference {
namespace {

std::string outline(const Plan& plan) {
  std::string text;
  for (const Step& step : plan.steps) {
    text += step.action;
    for (const Explanation& why : step.explanations) {
      text += fmt::format("[{}: {}{}]", why.character, outline(why.plan), text_of(why.motives));
      if (why.preference) text += fmt::format(" scores {}", why.preference->own.rating.score);
    }
    for (const Feelings& feelings : step.feelings) {
      text += fmt::format("({} feels {})", feelings.character, text_of(feelings.emotions));
    }
  }
  return text;
}

Verdict verdict_for(Flaw flaw) {
  switch (flaw) {
    case Flaw::none:
      return Verdict::valid;
    case Flaw::impossible_step:
      return Verdict::impossible_step;
    case Flaw::unexplained_step:
      return Verdict::unexplained_step;
    default:
      return Verdict::goal_missed;
  }
}

}  // namespace

std::string text_of(const std::vector<Emotion>& emotions) {
  std::string text;
  for (const Emotion& emotion : emotions) {
    text += fmt::format("{}{}{} {}", text.empty() ? "" : ", ", emotion_names.at(static_cast<std::size_t>(emotion.kind)),
                        emotion.toward.empty() ? "" : "(" + emotion.toward + ")", emotion.intensity);
  }
  return text;
}

std::string outline(const SearchResult& result) { return result.stories.empty() ? "none" : outline(result.stories[0]); }

void require_ruling(const CheckResult& result, const Ruling& ruling) {
  REQUIRE_MESSAGE(result.verdict == verdict_for(ruling.flaw), result.reason);
  if (ruling.flaw == Flaw::impossible_step || ruling.flaw == Flaw::unexplained_step) {
    REQUIRE(result.step == ruling.step);
  }
}

void require_same_in_slices(const GroundProblemPtr& problem, const SearchOptions& options) {
  const SearchResult whole = plan(problem, options);
  for (const std::uint64_t steps : {1U, 7U}) {
    INFO("model ", static_cast<int>(options.beliefs), ", shortest ", options.shortest, ", slices of ", steps);
    StorySearch search(problem, options);
    while (search.advance({.steps = steps}) == Progress::running) {
    }
    REQUIRE(search.result().status == whole.status);
    REQUIRE(outline(search.result()) == outline(whole));
  }
}

}  // namespace intrigue::reference
