#include "intrigue/search/estimator.hpp"

#include <absl/container/btree_set.h>

#include "search/landmark_cut.hpp"

namespace intrigue {

/// The estimates for one target, remembered by the values that it depends on.
class Estimator::Table {
 public:
  enum class KeyId : std::uint32_t {};
  struct Known {
    std::uint32_t steps;
    ListId helpful;
  };

  explicit Table(RelaxedGraph relaxed) : graph(std::move(relaxed)), cut(graph) { graph.rules = {}; }

  static bool is_believed(Worlds& worlds, WorldId world, const RelaxedGraph::Atom& atom) {
    const Word* const words = worlds.valuations()[worlds.values(worlds.belief(world, atom.believer))];
    return ((atom.codes >> atom.slot.get(words)) & 1U) != 0;
  }

  /// With `no_world`, every belief counts as held.
  std::span<const RelaxedGraph::Fact> start(Worlds& worlds, ValuesId values, WorldId world) {
    const Word* const words = worlds.valuations()[values];
    facts_.assign(1, RelaxedGraph::given);
    for (const RelaxedGraph::Atom& atom : graph.atoms) {
      if (((atom.codes >> atom.slot.get(words)) & 1U) != 0) facts_.push_back(atom.fact);
    }
    for (const RelaxedGraph::Atom& atom : graph.belief_atoms) {
      if (world == no_world || is_believed(worlds, world, atom)) facts_.push_back(atom.fact);
    }
    // The problem itself may never divide here, so a zero divisor is no fault.
    bool divided_by_zero = false;
    const GroundProblem& problem = worlds.problem();
    const Evaluator read(problem, problem.code, words, SameInAllMinds{words}, divided_by_zero);
    for (const RelaxedGraph::Test& test : graph.tests) {
      const Value value = read.value(test.term);
      const double number = value.is_boolean() ? (value.is_true() ? 1 : 0) : value.as_number();
      if (test.way == Way::up ? number >= test.bound : number <= test.bound) facts_.push_back(test.fact);
    }
    return facts_;
  }

  RelaxedGraph graph;
  LandmarkCut cut;
  Interner<KeyId, Word> keys;
  IdVector<KeyId, Known> known;
  std::vector<ActionId> actions;

 private:
  std::vector<RelaxedGraph::Fact> facts_;
};

Estimator::Estimator(Worlds& worlds, Meter& meter) : worlds_(worlds), meter_(meter), causes_(worlds.problem()) {}

Estimator::~Estimator() = default;

TargetId Estimator::intern(const Target& target) {
  const auto [known, is_new] = target_ids_.try_emplace(
      std::tuple{target.who, target.bound, target.company, target.way, target.player, target.player_waits});
  if (is_new) {
    known->second = targets_.add(target);
    tables_.emplace_back();
  }
  return known->second;
}

Estimator::Table& Estimator::table(TargetId target) {
  if (!tables_[target]) {
    const Target wanted = targets_[target];
    const Secrets secrets = wanted.who == nobody ? Secrets(worlds_, causes_, wanted.player) : Secrets();
    tables_[target] =
        std::make_unique<Table>(relax(causes_, secrets, causes_.problem().utility(wanted.who), wanted.way, wanted.bound,
                                      [&](ActionId action) { return allows(wanted, action); }));
  }
  return *tables_[target];
}

bool Estimator::reads_beliefs(TargetId target) { return !table(target).graph.belief_atoms.empty(); }

std::vector<CharacterId> Estimator::believers(TargetId target) {
  absl::btree_set<CharacterId> found;
  for (const RelaxedGraph::Atom& atom : table(target).graph.belief_atoms) found.insert(atom.believer);
  return {found.begin(), found.end()};
}

Estimate Estimator::estimate(TargetId target, ValuesId values, WorldId world) {
  Table& table = this->table(target);
  if (table.graph.goal == RelaxedGraph::impossible) return {};
  WordBuffer key = worlds_.valuations().copy(values);
  for (std::size_t at = 0; at < key.size(); ++at) key[at] &= table.graph.reads[at];
  for (std::size_t at = 0; world != no_world && at < table.graph.belief_atoms.size(); ++at) {
    if (at % 64 == 0) key.push_back(0);
    key.back() = key.back() << 1U | (Table::is_believed(worlds_, world, table.graph.belief_atoms[at]) ? 1U : 0U);
  }
  const auto [id, is_new] = table.keys.intern(key);
  if (is_new) {
    table.actions.clear();
    const std::optional<std::uint32_t> steps = table.cut.count(table.start(worlds_, values, world), table.actions);
    std::ranges::sort(table.actions);
    table.known.push_back({steps.value_or(Estimate::unreachable), lists_.intern(table.actions).first});
    meter_.tick();
  }
  return {table.known[id].steps, lists_[table.known[id].helpful]};
}

bool Estimator::may_reach(TargetId target, ValuesId values, std::span<const ActionId> actions) {
  Table& table = this->table(target);
  table.actions.assign(actions.begin(), actions.end());
  std::ranges::sort(table.actions);
  return table.cut.reaches(table.start(worlds_, values, no_world), table.actions);
}

void Estimator::forget() {
  for (std::unique_ptr<Table>& table : tables_) table.reset();
  lists_ = {};
}

std::size_t Estimator::bytes() const {
  std::size_t total = lists_.bytes() + bytes_of(targets_) + bytes_of(target_ids_);
  for (const std::unique_ptr<Table>& table : tables_) {
    if (table) total += sizeof(Table) + table->cut.bytes() + table->keys.bytes() + bytes_of(table->known);
  }
  return total;
}

}  // namespace intrigue
