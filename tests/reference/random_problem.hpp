// reference/random_problem.hpp: writes small random problems, the same for a seed on every platform.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace intrigue::reference {

/// The standard fixes the output of its engines but not of its distributions, so this uses only an engine.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::size_t below(std::size_t count) { return static_cast<std::size_t>(engine_() % count); }
  int between(int low, int high) { return low + static_cast<int>(below(static_cast<std::size_t>(high - low) + 1)); }
  bool percent(std::size_t chance) { return below(100) < chance; }
  template <class T>
  T pick(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

 private:
  std::mt19937_64 engine_;
};

struct RandomProblem {
  std::string text;
  /// Whether events and utilities may read deeper beliefs than they write.
  bool outward = false;
  /// Every ground fluent, and some compound expressions.
  std::vector<std::string> questions;
};

[[nodiscard]] RandomProblem random_problem(std::uint64_t seed);

}  // namespace intrigue::reference
