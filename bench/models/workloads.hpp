// workloads.hpp: the work that is timed. Reading, grounding and choosing a random story are not.
#pragma once

#include <cstdint>
#include <filesystem>

#include "intrigue/ground/ground.hpp"
#include "intrigue/search/options.hpp"
#include "trial.hpp"

namespace intrigue::bench {

/// A problem with its goal and limits.
struct Subject {
  GroundProblemPtr problem;
  SearchOptions options;
};

struct Size {
  std::uint32_t agents = 0;
  std::uint32_t belief_depth = 0;
  std::uint32_t story_depth = 0;

  friend auto operator<=>(const Size&, const Size&) = default;
  [[nodiscard]] bool covers(const Size& other) const {
    return agents >= other.agents && belief_depth >= other.belief_depth && story_depth >= other.story_depth;
  }
};

/// Both throw `std::runtime_error` with the diagnostic. The generated problem's story has `size.story_depth` steps.
Subject generated_subject(const Size& size, std::uint32_t locations);
GroundProblemPtr load_problem(const std::filesystem::path& path);

using Workload = Work (*)(const Subject&, const Size&, const Cap&);

/// Counts the sequences of the story depth: all that are executable, or the explained ones too.
Work expand_space(const Subject& subject, const Size& size, const Cap& cap);
Work expand_explained(const Subject& subject, const Size& size, const Cap& cap);
Work search_story(const Subject& subject, const Size& size, const Cap& cap);
/// Plays a random story of the story depth, then reads a random mind at the belief depth.
Work query_belief(const Subject& subject, const Size& size, const Cap& cap);

}  // namespace intrigue::bench
