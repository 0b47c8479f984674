// mind/rating.hpp: the ten features of a plan, and how well they suit a personality (Shirvani, Ware and Baker 2023).
#pragma once

#include <span>
#include <vector>

#include "mind/appraiser.hpp"

namespace intrigue {

/// Scores this close are equal.
inline constexpr double score_slack = 1e-9;

struct Candidate {
  std::vector<ActionId> steps;
  Rating rating;
  double final_utility;
};

/// `for_score` leaves at 0 the features that cost a search and cannot change this character's score.
enum class Detail : std::uint8_t { for_score, full };

/// The result means nothing if the meter has refused.
[[nodiscard]] Candidate rate(Appraiser& appraiser, const Standpoint& start, std::vector<ActionId> steps, Detail detail);

/// Among equal scores: higher final utility, then fewer steps, then the order of the actions.
[[nodiscard]] bool wins_tie(const Candidate& a, const Candidate& b);
[[nodiscard]] bool is_preferred(const Candidate& a, const Candidate& b);
/// Puts the best first.
void rank(std::vector<Candidate>& plans);

}  // namespace intrigue
