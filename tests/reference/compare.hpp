// reference/compare.hpp: puts the planner's results in a form that can be compared.
#pragma once

#include <string>
#include <vector>

#include "intrigue/search/check.hpp"
#include "intrigue/search/story_search.hpp"
#include "reference/judge.hpp"

namespace intrigue::reference {

/// `Joy 1, HappyFor(Ann) 0.5`.
[[nodiscard]] std::string text_of(const std::vector<Emotion>& emotions);
/// The first story's steps with all their reasons and feelings, or `none`.
[[nodiscard]] std::string outline(const SearchResult& result);
/// Fails the test unless the verdict and the failing step are the ruling's.
void require_ruling(const CheckResult& result, const Ruling& ruling);
/// Fails the test if searching in small slices gives another result.
void require_same_in_slices(const GroundProblemPtr& problem, const SearchOptions& options);

}  // namespace intrigue::reference
