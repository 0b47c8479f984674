// lang/temperament_checker.hpp: checks statements such as `openness(Tom): 0.5;`.
#pragma once

#include <array>
#include <string_view>

#include "lang/expression_checker.hpp"

namespace intrigue::lang {

inline constexpr std::string_view likes_word = "likes";
inline constexpr std::string_view tolerance_word = "tolerance";
inline constexpr std::string_view span_word = "span";
inline constexpr std::array temperament_words{trait_names[0], trait_names[1], trait_names[2], trait_names[3],
                                              trait_names[4], likes_word,     tolerance_word, span_word};

/// Whether a statement that sets part of a temperament starts with this.
[[nodiscard]] bool is_temperament_word(std::string_view word);
/// Shows how such a statement is written.
[[nodiscard]] std::string temperament_example(std::string_view word);

/// Fills `temperaments`.
void check_temperaments(const Syntax& syntax, ExpressionChecker& checker, Problem& problem, Report& report);

}  // namespace intrigue::lang
