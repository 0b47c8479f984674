// planning.hpp: runs a search for a problem file, for `plan` and for Sabre's flags alike.
#pragma once

#include <string>
#include <vector>

#include "command.hpp"
#include "intrigue/search/story_search.hpp"
#include "job.hpp"

namespace intrigue::cli {

struct Planned {
  /// Null if the budget ran out while loading.
  GroundProblemPtr problem;
  /// Found, none or gave up.
  SearchResult result;
  Timings timings;
  std::vector<Diagnostic> warnings;

  [[nodiscard]] Exit exit() const;
};

/// Shows progress on a terminal. Throws `BadInput`.
[[nodiscard]] Planned plan_file(const std::string& path, const SearchOptions& options);

/// Sabre's words for how a search ended, such as `No solution exists.`
[[nodiscard]] std::string sabre_message(const SearchResult& result);

/// Prints the story as `write` gives it, or else Sabre's message, with any limit that was reached on standard error.
void print_as_sabre(const SearchResult& result, const Budget& budget, std::string (*write)(const Story&));

}  // namespace intrigue::cli
