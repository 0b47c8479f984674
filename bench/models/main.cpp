// main.cpp: the command line of `intrigue_bench`, which compares the belief models.
#include <benchmark/benchmark.h>

#include <CLI/CLI.hpp>
#include <iostream>
#include <tuple>

#include "suite.hpp"

int main(int argc, char** argv) try {
  using namespace intrigue::bench;
  Settings settings;
  std::vector<std::tuple<std::string, std::string, double, int, int, int>> tasks;
  static CLI::App app("Compares the belief models. bench/models.py runs it and writes tables and plots.");
  app.option_defaults()->always_capture_default();
  app.add_option("--cap", settings.cap.seconds, "Seconds allowed for each cell")->check(CLI::Range(0.001, 1e6));
  app.add_option("--memory", settings.cap.megabytes, "MB allowed for each cell")->check(CLI::Range(1, 1 << 24));
  app.add_option("--min-time", settings.min_seconds, "Seconds to repeat a quick cell")->check(CLI::Range(1e-9, 1e3));
  app.add_option("--task", tasks, "One more task, with its goal and limits")
      ->type_name("NAME FILE GOAL AUTHOR CHARACTER EPISTEMIC")
      ->default_str("");
  benchmark::Initialize(&argc, argv, [] {
    std::cout << app.help() << "Google benchmark's flags work too, such as --benchmark_filter=REGEX.\n";
  });
  app.parse(argc, argv);

  for (const auto& [name, file, goal, author, character, epistemic] : tasks) {
    settings.tasks.push_back({name, {load_problem(file), {.goal = goal, .limits = {author, character, epistemic}}}});
  }
  register_suite(settings);
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 2;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
