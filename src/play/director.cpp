#include "intrigue/play/director.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "intrigue/search/report.hpp"
#include "play/history.hpp"
#include "play/replanner.hpp"
#include "search/ladder.hpp"
#include "search/narrate.hpp"

namespace intrigue {
namespace {

using play::Backstage;
using play::Notes;
using play::Turn;
using Clock = Meter::Clock;

/// Each wait doubles the effort, this many times. After that, a cast with no plan goes its own way.
constexpr std::uint32_t most_doublings = 6;
/// The effort to find out whether others would join in one of the player's actions.
constexpr std::uint64_t choice_allowance = 20'000;

}  // namespace

/// All that is worked out on warm memos is a verdict, which they cannot change. The rest is left to a `Replanner`.
class Director::State {
 public:
  explicit State(DirectorOptions options) : options_(std::move(options)), time_budget_(options_.search.budget.time) {
    SearchOptions& search = options_.search;
    search.mind.commitment = search.mind.commitment.value_or(true);
    search.budget = {.time = {}, .memory_bytes = search.budget.memory_bytes, .cancel = search.budget.cancel};
  }

  Directing advance(const World& world, Slice slice) {
    const bool is_bounded = slice.steps > 0 || slice.time.count() > 0;
    Directing state = advance_once(world, slice);
    while (state == Directing::thinking && !is_bounded) state = advance_once(world, slice);
    return state;
  }

  Directing advance_once(const World& world, Slice slice) {
    const Clock::time_point began = Clock::now();
    if (Backstage::now(world) != asked_ && !take_up(world)) return Directing::error;
    if (phase_ == Phase::replan && !replanner_) begin_replanning(world);
    if (slice.time.count() > 0) {
      slice.time -= std::chrono::floor<std::chrono::microseconds>(Clock::now() - began);
      if (slice.time.count() <= 0 && phase_ != Phase::done) return Directing::thinking;
    }
    if (phase_ != Phase::done) {
      if (const std::optional<Directing> trouble = work_for(slice)) return *trouble;
    }
    return phase_ == Phase::done ? Directing::ready : Directing::thinking;
  }

  [[nodiscard]] const Direction& direction() const { return direction_; }
  [[nodiscard]] const Diagnostic& error() const { return error_; }
  [[nodiscard]] std::size_t bytes() const { return shop_ ? shop_->bytes() : 0; }

  Result<std::vector<ActionId>> choices(const World& world) {
    return consult<std::vector<ActionId>>(world, [&] {
      std::vector<ActionId> actions;
      shop_->worlds.list_possible(moment_.world, actions);
      std::erase_if(actions, [&](ActionId action) {
        Moment after{};
        return !is_players(action) || Attempt().run(shop_->meter, choice_allowance, [&] {
          return shop_->step(moment_, action, horizon_, after);
        }) != Answer::yes;
      });
      return std::optional(actions);
    });
  }

  Result<Step> reasons(const World& world, ActionId action) {
    return consult<Step>(world, [&]() -> std::optional<Step> {
      if (index(action) >= problem_->actions.size() || !shop_->worlds.possible(moment_.world, action)) return {};
      std::optional<Story> story = narrate(*shop_, horizon_, moment_, std::span(&action, 1));
      return story ? std::optional(std::move(story->steps.front())) : std::nullopt;
    });
  }

 private:
  enum class Phase : std::uint8_t { catch_up, repair, replan, improvise, done };

  template <class T, class Question>
  Result<T> consult(const World& world, const Question& question) {
    if (advance(world, {}) == Directing::error) return error_;
    if (phase_ != Phase::done) return Diagnostic{.message = "gave up: interrupted"};
    if (standing_at_ != asked_ && !stand_at(world, asked_)) return error_;
    shop_->meter.begin_slice({.time = time_budget_});
    std::optional<T> answer = question();
    const bool was_stopped = shop_->meter.must_pause();
    shop_->meter.end_slice();
    const std::optional<Diagnostic> fault = shop_->fault();
    if (shop_->meter.halted()) standing_at_.reset();
    if (fault) return *fault;
    if (was_stopped) return Diagnostic{.message = "gave up: the budget ran out"};
    if (!answer) return Diagnostic{.message = "the cast would not take that action here"};
    return std::move(*answer);
  }

  [[nodiscard]] bool is_players(ActionId action) const { return problem_->actions[action].needs(shop_->player); }
  [[nodiscard]] bool counts_on_player() const {
    return std::ranges::any_of(notes_.plan, [&](ActionId step) { return is_players(step); });
  }
  IntentionKeeper* keeper() { return static_cast<IntentionKeeper*>(shop_->commitment.get()); }
  [[nodiscard]] View view() const { return {horizon_.reach + 1}; }

  /// Starts on a direction from the last turn that has notes.
  bool take_up(const World& world) {
    end_replanning();
    pending_.clear();
    std::shared_ptr<Turn> noted = asked_ = Backstage::now(world);
    for (; !noted->notes && noted->earlier; noted = noted->earlier) pending_.push_back(noted);
    notes_ = noted->notes ? *noted->notes : Notes{};
    const bool is_full = options_.search.budget.memory_bytes != 0 && bytes() > options_.search.budget.memory_bytes / 4;
    if ((standing_at_ != noted || is_full) && !stand_at(world, noted)) {
      asked_.reset();
      return false;
    }
    if (!options_.reuse || notes_.player != shop_->player || notes_.brief != brief_) {
      notes_ = {shop_->player, brief_, std::move(notes_.intentions)};
    }
    may_improve_ = false;
    direction_ = {};
    spent_ = {};
    cursor_ = 0;
    phase_ = Phase::catch_up;
    if (pending_.empty() && notes_.is_decided) conclude();
    return true;
  }

  /// Replaces the memos with empty ones, at a turn whose intentions are those of `notes_`.
  bool stand_at(const World& world, const std::shared_ptr<Turn>& turn) {
    if (problem_ != world.problem()) {
      shop_.reset();
      standing_at_.reset();
      problem_ = world.problem();
      const Workshop first(*problem_, options_.search);
      if (const std::optional<Diagnostic> fault = first.fault()) {
        problem_.reset();
        return fail(*fault);
      }
      const Limits limits = ladder(first).front();
      horizon_ = first.horizon(limits);
      goal_ = first.goal;
      brief_ = fmt::format("{} {} {} {}", goal_, limits.author, limits.character, limits.epistemic);
    }
    play::Stage& stage = Backstage::stage(world);
    const WorldId played = stage.recall(*turn);
    // Going on from our own world keeps the game's world from having to work out every mind.
    const BeliefGraph graph =
        standing_at_ == turn ? shop_->worlds.snapshot(moment_.world, view()) : stage.worlds->snapshot(played, view());
    SearchOptions search = options_.search;
    search.goal = goal_;
    shop_.reset();
    shop_ = std::make_unique<Workshop>(*problem_, search, &graph);
    notes_.intentions.resize(problem_->character_count());
    if (keeper() != nullptr) shop_->start.intentions = keeper()->intern(notes_.intentions);
    moment_ = shop_->start;
    standing_at_ = turn;
    return !stage.worlds->faulted() || fail(stage.worlds->fault());
  }

  bool fail(Diagnostic error) {
    error_ = std::move(error);
    return false;
  }

  /// One slice on one workshop.
  std::optional<Directing> work_for(Slice slice) {
    if (time_budget_.count() > 0) {
      const auto left =
          std::max(std::chrono::ceil<std::chrono::microseconds>(time_budget_ - spent_), std::chrono::microseconds(1));
      slice.time = slice.time.count() > 0 ? std::min(slice.time, left) : left;
    }
    const Clock::time_point began = Clock::now();
    Meter& meter = shop_->meter;
    meter.begin_slice(slice);
    if (phase_ == Phase::catch_up && !meter.halted()) catch_up();
    if (phase_ == Phase::repair && !meter.halted()) repair();
    if (replanner_ && replanner_->advance() && !meter.halted()) finish_replanning();
    if (phase_ == Phase::improvise && !meter.halted()) improvise();
    meter.end_slice();
    spent_ += Clock::now() - began;

    const bool is_broken = shop_->worlds.faulted() && !fail(shop_->worlds.fault());
    if (is_broken || meter.shortfall() == Shortfall::cancelled) {
      end_replanning();
      asked_.reset();
      standing_at_.reset();
      phase_ = Phase::catch_up;
      return is_broken ? Directing::error : Directing::cancelled;
    }
    if (phase_ != Phase::done && (meter.halted() || (time_budget_.count() > 0 && spent_ >= time_budget_))) run_out();
    if (meter.halted()) standing_at_.reset();
    return {};
  }

  /// Out of time or memory. Intentions that could not be worked out are dropped, so that the game can go on.
  void run_out() {
    if (phase_ == Phase::catch_up) notes_ = {shop_->player, brief_, Intentions(problem_->character_count())};
    if (replanner_ && !replanner_->plan().empty()) adopt_plan();
    if (!notes_.is_checked) notes_.plan.clear();
    end_replanning();
    standing_at_.reset();
    if (!notes_.plan.empty()) return follow_plan();
    if (phase_ != Phase::catch_up && shop_->worlds.utility(moment_.world, nobody) >= goal_) {
      return decide(Prospects::reached, no_action);
    }
    decide(notes_.is_hopeless ? Prospects::no_ending : Prospects::unknown, no_action);
  }

  void catch_up() {
    for (; !pending_.empty(); pending_.pop_back()) {
      const Turn& turn = *pending_.back();
      Moment after = moment_;
      if (turn.edit) after.world = shop_->worlds.edited(moment_.world, *turn.edit);
      if (turn.action != no_action) after.world = shop_->worlds.next(moment_.world, turn.action);
      if (keeper() != nullptr) {
        Commitment::Account account;
        if (keeper()->witness(moment_, turn.action, after, horizon_, &account) != Answer::yes) return;
        std::ranges::move(account.changes, std::back_inserter(direction_.changes));
        notes_.intentions = (*keeper())[after.intentions];
      }
      if (!notes_.plan.empty() && turn.action != notes_.plan.front()) {
        may_improve_ = may_improve_ || turn.edit || steps_to_better(after.world) < steps_to_better(moment_.world);
      }
      moment_ = {shop_->worlds.merge(after.world, view()), after.intentions};
      standing_at_ = pending_.back();
      note(turn);
    }
    phase_ = Phase::repair;
    repaired_.clear();
    repaired_end_ = moment_;
  }

  /// A lower bound on the steps to a better ending than the plan's.
  std::uint32_t steps_to_better(WorldId world) {
    std::optional<Target> better = beyond(nobody, notes_.ending, Way::up, Company::emotional);
    if (!better) return Estimate::unreachable;
    return shop_->estimator.estimate(shop_->estimator.intern(*better), shop_->worlds.values(world)).steps;
  }

  void note(const Turn& turn) {
    const bool was_proposed = std::exchange(notes_.is_decided, false) && turn.action == notes_.action;
    if (turn.action == no_action && !turn.edit) {
      ++notes_.waits;
    } else if (!notes_.plan.empty() && notes_.plan.front() == turn.action) {
      notes_.plan.erase(notes_.plan.begin());
    } else {
      // A proof covers whatever the cast would do, and for hopelessness whatever the player can do alone.
      const bool is_foreseen = !turn.edit && was_proposed;
      const bool is_solo =
          !turn.edit && is_players(turn.action) && problem_->actions[turn.action].consenting.size() == 1;
      notes_.is_checked = false;
      notes_.is_hopeless = notes_.is_hopeless && (is_foreseen || is_solo);
      notes_.needs_player = notes_.needs_player && is_foreseen;
    }
    if (turn.action != no_action && is_players(turn.action)) {
      notes_.waits = 0;
      notes_.needs_player = false;
    }
  }

  /// Goes through the old plan, leaving out the steps that no longer work.
  void repair() {
    const auto has_ended = [&] { return shop_->worlds.utility(repaired_end_.world, nobody) >= notes_.ending; };
    for (; !notes_.is_checked && cursor_ < notes_.plan.size() && !has_ended(); ++cursor_) {
      const ActionId action = notes_.plan[cursor_];
      if (!shop_->worlds.possible(repaired_end_.world, action)) continue;
      Moment after{};
      const Answer works = shop_->step(repaired_end_, action, horizon_.eagerly(), after);
      if (works == Answer::unknown) return;
      if (works == Answer::no) continue;
      repaired_.push_back(action);
      repaired_end_ = after;
    }
    if (!std::exchange(notes_.is_checked, true)) notes_.plan = has_ended() ? repaired_ : std::vector<ActionId>();
    cursor_ = 0;
    const bool may_be_stalled =
        notes_.waits > 0 && !notes_.needs_player && notes_.waits <= most_doublings && counts_on_player();
    may_improve_ = may_improve_ && !notes_.plan.empty() && !may_be_stalled &&
                   steps_to_better(moment_.world) != Estimate::unreachable;
    if (!notes_.plan.empty() && !may_be_stalled && !may_improve_) return follow_plan();
    phase_ = notes_.is_hopeless ? Phase::improvise : Phase::replan;
  }

  void begin_replanning(const World& world) {
    stand_at(world, asked_);
    const std::uint32_t doublings = std::min(notes_.waits, most_doublings);
    const std::uint64_t effort = std::min(options_.effort, Meter::unbounded >> 8U) << doublings;
    const bool may_need_player = notes_.plan.empty() || (may_improve_ && counts_on_player());
    replanner_.emplace(*shop_, play::Replanner::Task{horizon_, options_.search.seed, effort, may_need_player,
                                                     may_improve_ ? std::optional(notes_.ending) : std::nullopt});
    shop_->more_bytes = [this] { return replanner_->bytes(); };
    direction_.replanned = true;
  }

  void adopt_plan() {
    notes_.plan = replanner_->plan();
    notes_.ending = replanner_->ending();
  }

  void finish_replanning() {
    if (!replanner_->plan().empty()) adopt_plan();
    const bool is_hopeless = !may_improve_ && replanner_->is_hopeless();
    const bool is_reached = shop_->starting_utility >= goal_;
    if (!may_improve_) notes_.needs_player = replanner_->needs_player();
    // A limit on the length, or a goal that moves, makes the proof hold for this turn only.
    notes_.is_hopeless = is_hopeless && !is_reached && shop_->limits.author == no_limit;
    end_replanning();
    if (!notes_.plan.empty()) return follow_plan();
    if (is_reached) return decide(Prospects::reached, no_action);
    if (!is_hopeless && notes_.waits < most_doublings) return decide(Prospects::unknown, no_action);
    notes_.prospects = is_hopeless ? Prospects::no_ending : Prospects::unknown;
    phase_ = Phase::improvise;
  }

  void end_replanning() {
    if (shop_) shop_->more_bytes = nullptr;
    replanner_.reset();
  }

  /// Takes some step of the cast's that has a reason. Where the list starts moves on with each turn.
  void improvise() {
    const Prospects prospects = notes_.is_hopeless ? Prospects::no_ending : notes_.prospects;
    const auto [begin, end] = shop_->surfaces.moves(shop_->surfaces.of(moment_.world));
    for (const std::size_t count = end - begin; cursor_ < count; ++cursor_) {
      const ActionId action = shop_->surfaces.action(id_at<MoveId>(begin + (asked_->length + cursor_) % count));
      if (problem_->actions[action].consenting.empty() || is_players(action)) continue;
      Moment after{};
      const Answer works = shop_->step(moment_, action, horizon_.eagerly(), after);
      if (works == Answer::unknown) return;
      if (works == Answer::yes) return decide(prospects, action);
    }
    decide(prospects, no_action);
  }

  void follow_plan() {
    decide(Prospects::on_course, is_players(notes_.plan.front()) ? no_action : notes_.plan.front());
  }

  void decide(Prospects prospects, ActionId action) {
    notes_.is_decided = true;
    notes_.prospects = prospects;
    notes_.action = action;
    if (options_.reuse) asked_->notes = std::make_shared<Notes>(notes_);
    conclude();
  }

  void conclude() {
    if (notes_.action != no_action) direction_.action = notes_.action;
    direction_.prospects = notes_.prospects;
    direction_.plan = notes_.plan;
    phase_ = Phase::done;
  }

  DirectorOptions options_;
  std::chrono::milliseconds time_budget_;
  GroundProblemPtr problem_;
  Horizon horizon_;
  double goal_ = 0;
  std::string brief_;

  std::unique_ptr<Workshop> shop_;
  /// The turn that `moment_` stands for; null if the workshop is of no more use.
  std::shared_ptr<Turn> standing_at_;
  Moment moment_{};

  std::shared_ptr<Turn> asked_;
  /// The turns still to catch up with, latest first.
  std::vector<std::shared_ptr<Turn>> pending_;
  Phase phase_ = Phase::catch_up;
  Clock::duration spent_{};
  Notes notes_;
  /// Something has happened that may have opened a better ending than the plan's.
  bool may_improve_ = false;
  std::size_t cursor_ = 0;
  std::vector<ActionId> repaired_;
  Moment repaired_end_{};
  std::optional<play::Replanner> replanner_;
  Direction direction_;
  Diagnostic error_;
};

Director::Director(DirectorOptions options) : state_(std::make_unique<State>(std::move(options))) {}
Director::Director(Director&&) noexcept = default;
Director& Director::operator=(Director&&) noexcept = default;
Director::~Director() = default;

Directing Director::advance(const World& world, Slice slice) { return state_->advance(world, slice); }
const Direction& Director::direction() const { return state_->direction(); }
const Diagnostic& Director::error() const { return state_->error(); }
Result<std::vector<ActionId>> Director::choices(const World& world) { return state_->choices(world); }
Result<Step> Director::reasons(const World& world, ActionId action) { return state_->reasons(world, action); }
std::size_t Director::bytes() const { return state_->bytes(); }

}  // namespace intrigue
