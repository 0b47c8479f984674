#include "suite.hpp"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <array>
#include <memory>
#include <optional>
#include <set>
#include <span>

namespace intrigue::bench {
namespace {

struct Model {
  const char* name;
  BeliefModel model;
};
constexpr std::array models{Model{"history", BeliefModel::history}, Model{"plain-history", BeliefModel::plain_history},
                            Model{"state-graph", BeliefModel::state_graph}};
constexpr std::array status_names{"done", "time-cap", "memory-cap", "skipped", "error"};

struct Experiment {
  const char* name;
  Workload workload;
  /// Where the story depth is not the axis.
  std::uint32_t story_depth = 0;
  std::uint32_t locations = 3;
};
constexpr Experiment search{"search", search_story, 5};
constexpr std::array compared{Experiment{"space", expand_space, 3}, Experiment{"explained", expand_explained, 3},
                              search, Experiment{"query", query_belief, 10}};
constexpr std::uint32_t usual_agents = 8;
constexpr std::uint32_t usual_belief_depth = 4;

/// The capped cells of one experiment and model.
using Bounds = std::vector<std::pair<Size, Outcome>>;

/// Its first run is guarded. If that ends within the cap, any further runs are made in this process.
struct Cell {
  Workload workload;
  BeliefModel model;
  Size size;
  Cap cap;
  std::function<Subject()> make_subject;
  std::shared_ptr<Bounds> bounds = std::make_shared<Bounds>();

  void operator()(benchmark::State& state) const {
    std::optional<Outcome> bound = known_bound();
    const Work work = bound ? Work{} : make_work();
    Outcome outcome;
    for ([[maybe_unused]] const auto iteration : state) {
      if (bound) {
        outcome = *bound;
      } else {
        outcome = state.max_iterations == 1 ? run_guarded(work, cap) : run_here(work);
        if (outcome.status == Status::error) return state.SkipWithError("the problem faulted, or the run crashed");
        if (outcome.status != Status::done) bound = bounds->emplace_back(size, outcome).second;
      }
      state.SetIterationTime(outcome.seconds);
    }
    state.SetLabel(status_names.at(static_cast<std::size_t>(outcome.status)));
    state.counters = {{"peak_bytes", static_cast<double>(outcome.peak_bytes)},
                      {"nodes", static_cast<double>(outcome.nodes)},
                      {"worlds", static_cast<double>(outcome.worlds)}};
    if (outcome.status == Status::done) state.counters["answer"] = outcome.answer;
  }

  [[nodiscard]] std::optional<Outcome> known_bound() const {
    for (auto [capped, outcome] : *bounds) {
      if (!size.covers(capped)) continue;
      if (size != capped) outcome.status = Status::skipped;
      return outcome;
    }
    return {};
  }

  [[nodiscard]] Work make_work() const {
    Subject subject = make_subject();
    subject.options.beliefs = model;
    return workload(subject, size, cap);
  }
};

void add(const Experiment& experiment, const Model& model, const std::string& name, const Cell& cell,
         double min_seconds) {
  benchmark::RegisterBenchmark(fmt::format("{}/{}/{}", experiment.name, model.name, name).c_str(), cell)
      ->UseManualTime()
      ->MinTime(min_seconds)
      ->Unit(benchmark::kMillisecond);
}

/// The set's order puts every size before those that cover it. The models take turns, so that noise falls on all.
void add_generated(const Experiment& experiment, std::span<const Model> chosen, const std::set<Size>& sizes,
                   const Settings& settings) {
  std::vector<std::shared_ptr<Bounds>> bounds(chosen.size());
  std::ranges::generate(bounds, [] { return std::make_shared<Bounds>(); });
  for (const Size& size : sizes) {
    // Only a search needs a new problem for each story depth.
    Size problem = size;
    if (experiment.workload != search.workload) problem.story_depth = search.story_depth;
    const auto make_subject = [problem, experiment] { return generated_subject(problem, experiment.locations); };
    for (std::size_t at = 0; at < chosen.size(); ++at) {
      add(experiment, chosen[at],
          fmt::format("agents:{}/beliefs:{}/story:{}", size.agents, size.belief_depth, size.story_depth),
          {experiment.workload, chosen[at].model, size, settings.cap, make_subject, bounds[at]}, settings.min_seconds);
    }
  }
}

using Axis = std::initializer_list<std::uint32_t>;

std::set<Size> cross(Axis agents, Axis belief_depths, Axis story_depths) {
  std::set<Size> sizes;
  for (const std::uint32_t count : agents) {
    for (const std::uint32_t beliefs : belief_depths) {
      for (const std::uint32_t story : story_depths) sizes.insert({count, beliefs, story});
    }
  }
  return sizes;
}

std::set<Size> grid(std::uint32_t story_depth) {
  std::set<Size> sizes = cross({2, 4, 8, 16, 32}, {1, 2, 4, 6, 8}, {story_depth});
  for (std::uint32_t agents = 2; agents <= 32; ++agents) sizes.insert({agents, usual_belief_depth, story_depth});
  for (std::uint32_t beliefs = 1; beliefs <= 8; ++beliefs) sizes.insert({usual_agents, beliefs, story_depth});
  for (std::uint32_t story = 1; story <= 10; ++story) sizes.insert({usual_agents, usual_belief_depth, story});
  return sizes;
}

}  // namespace

void register_suite(const Settings& settings) {
  for (const Experiment& experiment : compared) {
    add_generated(experiment, models, grid(experiment.story_depth), settings);
    const Size size{.belief_depth = usual_belief_depth, .story_depth = experiment.story_depth};
    for (const Task& task : settings.tasks) {
      for (const Model& model : models) {
        add(experiment, model, "task:" + task.name,
            {experiment.workload, model.model, size, settings.cap, [task] { return task.subject; }},
            settings.min_seconds);
      }
    }
  }
  // With two locations everyone sees every walk, so the story does not fade away in the deeper minds.
  add_generated({.name = "long-query", .workload = query_belief, .locations = 2}, std::span(models).first(1),
                cross({32}, {5, 10, 20, 30, 40, 50}, {1000, 2000, 5000, 10'000}), settings);

  // Only the counts matter here, so one run is enough.
  const Settings once{.cap = settings.cap, .min_seconds = 1e-9, .tasks = {}};
  add_generated({"crossover", expand_space}, std::span(models).last(2),
                cross({2}, {1, 2, 3, 4, 5, 6, 7, 8}, {1, 2, 3, 4, 5, 6, 7}), once);
}

}  // namespace intrigue::bench
