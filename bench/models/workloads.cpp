#include "workloads.hpp"

#include <boost/container_hash/hash.hpp>
#include <random>
#include <stdexcept>

#include "intrigue/belief/worlds.hpp"
#include "intrigue/lang/parse.hpp"
#include "intrigue/search/generate.hpp"
#include "intrigue/search/space.hpp"
#include "intrigue/search/story_search.hpp"

namespace intrigue::bench {
namespace {

template <class T>
T or_throw(Result<T> result) {
  if (result) return std::move(*result);
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics()) text += to_string(diagnostic);
  throw std::runtime_error(text);
}

GroundProblemPtr load(Source source) { return or_throw(ground(or_throw(parse_problem(std::move(source))))); }

SearchOptions within(SearchOptions options, const Cap& cap) {
  options.budget.time = std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(cap.seconds));
  options.budget.memory_bytes = cap.bytes();
  return options;
}

Status status_of(Shortfall shortfall, bool failed) {
  if (shortfall == Shortfall::time) return Status::time_cap;
  if (shortfall == Shortfall::memory) return Status::memory_cap;
  return failed || shortfall != Shortfall::none ? Status::error : Status::done;
}

Work expand(const Subject& subject, const Size& size, const Cap& cap, bool explain) {
  const SpaceOptions options{.depth = size.story_depth, .search = within(subject.options, cap), .explain = explain};
  return [problem = subject.problem, options](Outcome& outcome) {
    const Space space = measure_space(problem, options);
    outcome.status = status_of(space.shortfall, space.error.has_value());
    outcome.peak_bytes = space.stats.peak_bytes;
    if (space.depths.empty()) return;
    const SpaceDepth& last = space.depths.back();
    outcome.nodes = last.nodes;
    outcome.worlds = last.worlds;
    outcome.answer = std::stod(options.explain ? last.explained : last.sequences);
  };
}

/// Ends early if nothing can happen.
std::vector<ActionId> random_story(const GroundProblem& problem, std::uint32_t length, std::mt19937_64& engine) {
  Worlds worlds(problem, BeliefModel::history);
  std::vector<ActionId> story;
  for (WorldId now = worlds.start(); story.size() < length; now = worlds.next(now, story.back())) {
    std::vector<ActionId> possible;
    worlds.list_possible(now, possible);
    if (possible.empty()) break;
    story.push_back(possible[engine() % possible.size()]);
  }
  return story;
}

/// Nobody follows themselves, unless they are alone.
std::vector<CharacterId> random_minds(std::uint32_t characters, std::uint32_t depth, std::mt19937_64& engine) {
  std::vector<CharacterId> minds;
  for (std::uint64_t who = 0; characters > 0 && minds.size() < depth;) {
    who = (who + 1 + engine() % std::max(characters - 1, 1U)) % characters;
    minds.push_back(id_at<CharacterId>(who));
  }
  return minds;
}

}  // namespace

Subject generated_subject(const Size& size, std::uint32_t locations) {
  const std::uint32_t goals = size.story_depth / 2;
  Generated made = or_throw(generate({.agents = size.agents,
                                      .locations = locations,
                                      .goals = goals,
                                      .near_goals = 1 + 2 * goals - size.story_depth,
                                      .belief_depth = size.belief_depth}));
  return {load({"generated.story", std::move(made.text)}), {.limits = made.limits}};
}

GroundProblemPtr load_problem(const std::filesystem::path& path) { return load(or_throw(read_source(path))); }

Work expand_space(const Subject& subject, const Size& size, const Cap& cap) {
  return expand(subject, size, cap, false);
}

Work expand_explained(const Subject& subject, const Size& size, const Cap& cap) {
  return expand(subject, size, cap, true);
}

Work search_story(const Subject& subject, const Size& /*size*/, const Cap& cap) {
  return [problem = subject.problem, options = within(subject.options, cap)](Outcome& outcome) {
    const SearchResult result = plan(problem, options);
    outcome = {.status = status_of(result.shortfall, result.error.has_value()),
               .peak_bytes = result.stats.peak_bytes,
               .nodes = result.stats.nodes_generated,
               .answer = result.status == Progress::found ? 1.0 : 0.0};
  };
}

Work query_belief(const Subject& subject, const Size& size, const Cap& cap) {
  std::mt19937_64 engine;
  auto minds = random_minds(subject.problem->character_count(), size.belief_depth, engine);
  engine.seed();
  auto story = random_story(*subject.problem, size.story_depth, engine);
  return [subject, cap, minds = std::move(minds), story = std::move(story)](Outcome& outcome) {
    Worlds worlds(*subject.problem, subject.options.beliefs);
    const auto weigh = [&] {
      outcome.worlds = worlds.size();
      outcome.peak_bytes = std::max(outcome.peak_bytes, worlds.bytes());
      if (outcome.peak_bytes > cap.bytes()) outcome.status = Status::memory_cap;
    };
    WorldId now = worlds.start();
    for (const ActionId action : story) {
      now = worlds.next(now, action);
      ++outcome.nodes;
      // Seldom, so that weighing adds nothing to the time.
      if (worlds.size() > outcome.worlds + 1024) weigh();
      if (outcome.status != Status::done) return;
    }
    for (const CharacterId who : minds) now = worlds.belief(now, who);
    const Word* words = worlds.valuations()[worlds.values(now)];
    outcome.answer = static_cast<double>(boost::hash_range(words, words + subject.problem->word_count) % 999'999'937);
    weigh();
    if (worlds.faulted()) outcome.status = Status::error;
  };
}

}  // namespace intrigue::bench
