#include "intrigue/search/estimator.hpp"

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

  std::span<const RelaxedGraph::Fact> start(Valuations& valuations, ValuesId values) {
    const Word* const words = valuations[values];
    facts_.assign(1, RelaxedGraph::given);
    for (const RelaxedGraph::Atom& atom : graph.atoms) {
      if (((atom.codes >> atom.slot.get(words)) & 1U) != 0) facts_.push_back(atom.fact);
    }
    // The problem itself may never divide here, so a zero divisor is no fault.
    bool divided_by_zero = false;
    const GroundProblem& problem = valuations.problem();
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

Estimator::Estimator(Valuations& valuations, Meter& meter)
    : valuations_(valuations), meter_(meter), causes_(valuations.problem()) {}

Estimator::~Estimator() = default;

TargetId Estimator::intern(const Target& target) {
  const auto [known, is_new] = target_ids_.try_emplace(std::tuple{target.who, target.least, target.company});
  if (is_new) {
    known->second = targets_.add(target);
    tables_.emplace_back();
  }
  return known->second;
}

Estimator::Table& Estimator::table(TargetId id) {
  if (!tables_[id]) {
    const Target target = targets_[id];
    tables_[id] = std::make_unique<Table>(relax(causes_, causes_.problem().utility(target.who), target.least,
                                                [&](ActionId action) { return allows(target, action); }));
  }
  return *tables_[id];
}

Estimate Estimator::estimate(TargetId target, ValuesId values) {
  Table& table = this->table(target);
  if (table.graph.goal == RelaxedGraph::impossible) return {};
  WordBuffer key = valuations_.copy(values);
  for (std::size_t at = 0; at < key.size(); ++at) key[at] &= table.graph.reads[at];
  const auto [id, is_new] = table.keys.intern(key);
  if (is_new) {
    table.actions.clear();
    const std::optional<std::uint32_t> steps = table.cut.count(table.start(valuations_, values), table.actions);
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
  return table.cut.reaches(table.start(valuations_, values), table.actions);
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
