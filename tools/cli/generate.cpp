// generate.cpp: the `generate` command.
#include "intrigue/search/generate.hpp"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <memory>

#include "command.hpp"
#include "console.hpp"

namespace intrigue::cli {
namespace {

Reader counts(std::vector<std::uint32_t>& target) {
  return {[&target](const std::string& value) {
            target.clear();
            for (const auto part : absl::StrSplit(value, ',')) {
              if (!absl::SimpleAtoi(part, &target.emplace_back())) return false;
            }
            return true;
          },
          "whole numbers with commas between"};
}

Exit run(const GenerateOptions& options) {
  const Result<Generated> generated = generate(options);
  if (!generated) throw BadInput{generated.diagnostics()};
  print(generated->text);
  return Exit::success;
}

}  // namespace

Command generate_command() {
  const auto options = std::make_shared<GenerateOptions>();
  const auto things = [](std::uint32_t& target) { return small_count(target, most_generated_things); };
  return {
      .name = "generate",
      .summary = "Print a test problem of any size, with wrong beliefs to any depth",
      .example = "intrigue generate --agents 8 --belief-depth 4 --seed 1 > test.story",
      .options = {{"--agents", "N", "Characters (default 4)", things(options->agents)},
                  {"--locations", "N", "Places (default 3)", things(options->locations)},
                  {"--items", "N", "Things to carry (default: one more than the goals, and at least 3)",
                   whole_number(0, most_generated_things,
                                [options](std::int64_t n) { options->items = static_cast<std::uint32_t>(n); })},
                  {"--goals", "N", "Items that must be fetched, in two steps each (default 2)", things(options->goals)},
                  {"--near-goals", "N", "How many of those take one step (default 0)", things(options->near_goals)},
                  {"--belief-depth", "K", "The deepest layer of wrong beliefs (default 2)",
                   small_count(options->belief_depth, most_generated_depth)},
                  {"--wrong-beliefs", "N[,N...]", "How many in every layer, or in each from layer 1 (default 1)",
                   counts(options->wrong_beliefs)},
                  {"--seed", "N", "The same seed gives the same problem (default 0)", count(options->seed)}},
      .run = [options] { return run(*options); }};
}

}  // namespace intrigue::cli
