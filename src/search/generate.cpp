#include "intrigue/search/generate.hpp"

#include <absl/container/btree_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <utility>

#include "intrigue/ground/ground.hpp"

namespace intrigue {
namespace {

constexpr const char* rules = R"(
property at(agent : character) : location;
property where(thing : item) : entity;
property open(way : door) : boolean;
property in_vault(prize : treasure) : boolean;
property rich() : boolean;

action walk(agent : character, from : location, to : location) {
  precondition: (at(agent) == from) & (from != to);
  effect: at(agent) = to;
  consenting: agent;
  observing(other : character): (at(other) == from) | (at(other) == to);
};
action take(agent : character, thing : item, place : location) {
  precondition: (at(agent) == place) & (where(thing) == place);
  effect: where(thing) = agent;
  consenting: agent;
  observing(other : character): at(other) == place;
};
action drop(agent : character, thing : item, place : location) {
  precondition: (at(agent) == place) & (where(thing) == agent);
  effect: where(thing) = place;
  consenting: agent;
  observing(other : character): at(other) == place;
};
)";

/// Agents by number, outermost mind first.
using Chain = std::vector<std::uint32_t>;

std::string believed(const Chain& chain, const std::string& fact) {
  std::string text;
  for (const std::uint32_t agent : chain) text += fmt::format("believes(Agent{}, ", agent + 1);
  return text + fact + std::string(chain.size(), ')') + ";\n";
}

class Generator {
 public:
  explicit Generator(const GenerateOptions& options)
      : options_(options),
        items_(options.items.value_or(std::max(options.goals + 1, 3U))),
        doors_(std::max(options.belief_depth, 1U)),
        engine_(options.seed) {}

  Result<Generated> run() && {
    if (std::string why = objection(); !why.empty()) return Diagnostic{.message = std::move(why)};
    const Limits limits{static_cast<int>(1 + 2 * options_.goals - options_.near_goals),
                        static_cast<int>(std::max(doors_, 2U)), static_cast<int>(std::max(doors_ - 1, 1U))};
    text_ = fmt::format(
        "// intrigue generate --agents {} --locations {} --items {} --goals {} --near-goals {} --belief-depth {}"
        " --wrong-beliefs {} --seed {}\n"
        "// It has a story within: --author-limit {} --character-limit {} --epistemic-limit {}\n\n",
        options_.agents, options_.locations, items_, options_.goals, options_.near_goals, options_.belief_depth,
        fmt::join(options_.wrong_beliefs, ","), options_.seed, limits.author, limits.character, limits.epistemic);
    declare();
    text_ += rules;
    cast();
    add_doors();
    place_things();
    if (!add_wrong_beliefs()) {
      return Diagnostic{.message = "there is no room for so many wrong beliefs",
                        .suggestion = "Ask for fewer, or for more agents, items or locations."};
    }
    text_ += fmt::format("\nutility(): {};\n", fmt::join(author_wants_, " & "));
    for (std::uint32_t agent = 0; agent < options_.agents; ++agent) {
      if (wants_[agent].empty()) continue;
      text_ += fmt::format("utility(Agent{}): (if({}) 1 else 0);\n", agent + 1,
                           fmt::join(wants_[agent], ") 1 else 0) + (if("));
    }
    return Generated{std::move(text_), limits};
  }

 private:
  [[nodiscard]] std::string objection() const {
    const std::vector<std::uint32_t>& wrong = options_.wrong_beliefs;
    const std::uint32_t depth = options_.belief_depth;
    if (options_.agents < 2 || options_.locations < 2) return "there must be at least 2 agents and 2 locations";
    if (depth > most_generated_depth) return fmt::format("the belief depth can be at most {}", most_generated_depth);
    if (wrong.size() != 1 && (wrong.size() != depth || depth == 0)) {
      return fmt::format("give one number of wrong beliefs, or one for each of the {} layers", depth);
    }
    if (std::max({options_.agents, options_.locations, items_, options_.goals, std::ranges::max(wrong)}) >
        most_generated_things) {
      return fmt::format("there can be at most {} of each thing", most_generated_things);
    }
    if (depth > 0 && wrong.back() == 0) return "the deepest layer needs at least one wrong belief";
    if (items_ < std::max(options_.goals, 1U)) return "there must be an item, and one for each goal";
    if (options_.near_goals > options_.goals) return "there are more near goals than goals";
    const auto actions = std::uint64_t{options_.agents} * options_.locations * (options_.locations + 2 * items_);
    if (actions + doors_ > most_ground_events) {
      return fmt::format("that makes about {} actions, and the limit is {}", actions, most_ground_events);
    }
    return {};
  }

  // The standard fixes the output of its engines, but not of its distributions or of `shuffle`.
  std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>(engine_() % count); }
  std::uint32_t other_than(std::uint32_t avoided, std::uint32_t count) {
    return (avoided + 1 + below(count - 1)) % count;
  }
  [[nodiscard]] std::uint32_t wrong_beliefs(std::uint32_t layer) const {
    return options_.wrong_beliefs[options_.wrong_beliefs.size() == 1 ? 0 : layer - 1];
  }
  [[nodiscard]] std::uint32_t treasures() const { return std::max(options_.wrong_beliefs.back(), 1U); }
  [[nodiscard]] std::uint32_t keeper(std::uint32_t door) const { return order_[door % order_.size()]; }
  [[nodiscard]] std::uint32_t seeker(std::uint32_t goal) const { return keeper(goal + 1); }

  void declare() {
    const auto entities = [&](const char* name, std::uint32_t count, const char* type) {
      for (std::uint32_t number = 1; number <= count; ++number) {
        text_ += fmt::format("entity {}{} : {};\n", name, number, type);
      }
    };
    entities("Agent", options_.agents, "character");
    entities("Place", options_.locations, "location");
    entities("Item", items_, "item");
    entities("Door", doors_, "door");
    entities("Treasure", treasures(), "treasure");
  }

  void cast() {
    order_.resize(options_.agents);
    std::iota(order_.begin(), order_.end(), 0);
    for (std::uint32_t at = 1; at < options_.agents; ++at) std::swap(order_[at], order_[below(at + 1)]);
    wants_.resize(options_.agents);
  }

  void add_doors() {
    for (std::uint32_t door = 1; door <= doors_; ++door) {
      const bool last = door == doors_;
      text_ += fmt::format(
          "action unlock(Agent{0}, Door{1}) {{\n  precondition: {2}!open(Door{1});\n  effect: open(Door{1}){3};\n"
          "  consenting: Agent{0};\n}};\n",
          keeper(door - 1) + 1, door, door == 1 ? "" : fmt::format("open(Door{}) & ", door - 1),
          last ? " & (if(forall(prize : treasure) in_vault(prize)) rich())" : "");
      wants_[keeper(door - 1)].push_back(last ? "rich()" : fmt::format("open(Door{})", door + 1));
    }
  }

  void place_things() {
    text_ += '\n';
    std::vector<std::uint32_t> standing;
    for (std::uint32_t agent = 0; agent < options_.agents; ++agent) {
      text_ += fmt::format("at(Agent{}) = Place{};\n", agent + 1, standing.emplace_back(below(options_.locations)) + 1);
    }
    for (std::uint32_t item = 0; item < items_; ++item) {
      std::uint32_t place = below(options_.locations);
      if (item < options_.goals) {
        std::uint32_t& stands = standing[seeker(item)];
        place = stands = item < options_.near_goals ? stands : other_than(stands, options_.locations);
        wants_[seeker(item)].push_back(fmt::format("where(Item{}) == Agent{}", item + 1, seeker(item) + 1));
        author_wants_.push_back('(' + wants_[seeker(item)].back() + ')');
      }
      places_[{item, {}}] = place;
      text_ += fmt::format("where(Item{}) = Place{};\n", item + 1, place + 1);
    }
  }

  bool add_wrong_beliefs() {
    for (std::uint32_t layer = 1; layer < options_.belief_depth; ++layer) {
      text_ += fmt::format("\n// Layer {}.\n", layer);
      std::uint32_t misses = 0;
      for (std::uint32_t made = 0; made < wrong_beliefs(layer);) {
        ++(try_wrong_belief(layer) ? made : misses);
        if (misses > 100 * most_generated_things) return false;
      }
    }
    Chain keepers;
    for (std::uint32_t door = 0; door < options_.belief_depth; ++door) keepers.push_back(keeper(door));
    text_ += fmt::format("\n// Layer {}. There is no story without each of these.\n", options_.belief_depth);
    for (std::uint32_t prize = 1; prize <= treasures(); ++prize) {
      text_ += believed(keepers, fmt::format("in_vault(Treasure{})", prize));
    }
    return true;
  }

  /// It differs from the truth and from the mind that holds it, and misleads nobody about their own goal.
  bool try_wrong_belief(std::uint32_t layer) {
    const std::uint32_t item = below(items_);
    const std::uint32_t place = other_than(places_[{item, {}}], options_.locations);
    Chain chain{below(options_.agents)};
    while (chain.size() < layer) chain.push_back(other_than(chain.back(), options_.agents));
    Chain outer = chain;
    while (!places_.contains({item, outer})) outer.pop_back();
    if (outer == chain || places_[{item, outer}] == place) return false;
    if (layer == 1 && item < options_.goals && chain[0] == seeker(item)) return false;
    places_[{item, chain}] = place;
    text_ += believed(chain, fmt::format("where(Item{}) = Place{}", item + 1, place + 1));
    return true;
  }

  const GenerateOptions& options_;
  std::uint32_t items_;
  std::uint32_t doors_;
  std::mt19937_64 engine_;
  /// The agents, in the order in which they are given doors and goals.
  std::vector<std::uint32_t> order_;
  std::vector<std::vector<std::string>> wants_;
  std::vector<std::string> author_wants_{"open(Door1)"};
  /// Where each item is, and where minds have been said to believe that it is.
  absl::btree_map<std::pair<std::uint32_t, Chain>, std::uint32_t> places_;
  std::string text_;
};

}  // namespace

Result<Generated> generate(const GenerateOptions& options) { return Generator(options).run(); }

}  // namespace intrigue
