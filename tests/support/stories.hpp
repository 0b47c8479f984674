// support/stories.hpp: lets a test be a tiny story: load this text, play these actions, ask this.
#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "intrigue/intrigue.hpp"

namespace intrigue::testing {

/// The value. If there is none, the test fails with the errors.
template <class T>
T must(Result<T> result) {
  if (!result) {
    std::string errors;
    for (const Diagnostic& diagnostic : result.diagnostics()) errors += to_string(diagnostic);
    FAIL(errors);
  }
  return std::move(*result);
}

GroundProblemPtr load(std::string text);
GroundProblemPtr load_file(const std::filesystem::path& path);
/// The actions in a text such as `leave(Guard) take(Thief, Key)`.
std::vector<ActionCall> calls(const GroundProblemPtr& problem, std::string text);
std::vector<ActionCall> calls(const Story& story);

/// A scene that is driven by text. An action that cannot happen fails the test.
class Played {
 public:
  explicit Played(GroundProblemPtr problem, std::string actions = {}, BeliefModel model = BeliefModel::history);

  void play(std::string actions);
  /// `True`, `3`, `Market` or `?`.
  std::string ask(std::string expression);
  bool holds(std::string expression) { return ask(std::move(expression)) == "True"; }

 private:
  GroundProblemPtr problem_;
  Scene scene_;
};

}  // namespace intrigue::testing
