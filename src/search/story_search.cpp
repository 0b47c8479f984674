#include "intrigue/search/story_search.hpp"

#include "search/climber.hpp"
#include "search/narrate.hpp"
#include "search/reviser.hpp"
#include "search/short_sequences.hpp"

namespace intrigue {

/// Finds any story, trims it, looks for a shorter one if asked, and then tells it.
class StorySearch::State {
 public:
  State(GroundProblemPtr problem, const SearchOptions& options)
      : problem_(std::move(problem)), options_(options), shop_(*problem_, options) {
    shop_.more_bytes = [this] {
      return (climber_ ? climber_->bytes() : 0) + (reviser_ ? reviser_->bytes() : 0) +
             (prover_ ? prover_->bytes() + short_sequences_->bytes() : 0);
    };
    result_.limits = options.limits;
    result_.starting_utility = shop_.starting_utility;
    result_.goal = shop_.goal;
  }

  Progress advance(Slice slice) {
    if (result_.status != Progress::running) return result_.status;
    shop_.meter.begin_slice(slice);
    Progress status = shop_.fault() ? Progress::error : work();
    if (status == Progress::running && shop_.meter.halted()) status = Progress::gave_up;
    result_.error = shop_.fault();
    if (result_.error) status = Progress::error;
    if (status == Progress::gave_up) result_.shortfall = shop_.meter.shortfall();
    if (status == Progress::error) result_.stories.clear();
    shop_.meter.end_slice();
    result_.stats = shop_.meter.stats();
    return result_.status = status;
  }

  [[nodiscard]] const SearchResult& result() const { return result_; }

  void forget() { shop_.forget(); }

 private:
  enum class Phase : std::uint8_t { find, draft, revise, tell, shorten, retell, appraise };

  Progress work() {
    if (phase_ == Phase::find) {
      if (!climber_) climber_.emplace(shop_, options_.seed);
      const std::optional<bool> found = climber_->advance();
      result_.limits = climber_->limits();
      if (!found) return Progress::running;
      if (!*found) return Progress::none;
      reviser_.emplace(shop_, horizon(), climber_->story(), options_.seed);
      climber_.reset();
      phase_ = Phase::draft;
    }
    // The first story is told at once, so that there is one to show if the budget runs out.
    if (phase_ == Phase::draft && tell(reviser_->story())) phase_ = Phase::revise;
    if (phase_ == Phase::revise && reviser_->advance()) phase_ = Phase::tell;
    if (phase_ == Phase::tell && tell(reviser_->story())) phase_ = options_.shortest ? Phase::shorten : Phase::appraise;
    if (phase_ == Phase::shorten) shorten();
    if (phase_ == Phase::retell && tell(prover_->story())) phase_ = Phase::appraise;
    if (phase_ != Phase::appraise) return Progress::running;
    result_.shortest_proved = options_.shortest;
    const bool done = !options_.mind.appraise || appraise(shop_, horizon(), told_, result_.stories.front());
    return done ? Progress::found : Progress::running;
  }

  void shorten() {
    if (!prover_) {
      const auto most_room = static_cast<std::uint32_t>(told_.size() - 1);
      prover_.emplace(shop_, horizon(), short_sequences_.emplace(shop_, horizon(), most_room));
    }
    for (; room_ < told_.size(); ++room_) {
      const std::optional<Answer> found = prover_->find(room_);
      if (found == Answer::yes) phase_ = Phase::retell;
      if (found != Answer::no) return;
    }
    phase_ = Phase::appraise;
  }

  bool tell(const std::vector<ActionId>& steps) {
    if (steps == told_) return true;
    std::optional<Story> story = narrate(shop_, horizon(), shop_.start, steps);
    if (!story) return false;
    result_.stories.clear();
    result_.stories.push_back(std::move(*story));
    told_ = steps;
    return true;
  }

  [[nodiscard]] Horizon horizon() const { return shop_.horizon(result_.limits); }

  GroundProblemPtr problem_;
  SearchOptions options_;
  Workshop shop_;
  Phase phase_ = Phase::find;
  std::optional<Climber> climber_;
  std::optional<Reviser> reviser_;
  std::optional<ShortSequences> short_sequences_;
  std::optional<Prover> prover_;
  std::uint32_t room_ = 1;
  std::vector<ActionId> told_;
  SearchResult result_;
};

StorySearch::StorySearch(GroundProblemPtr problem, const SearchOptions& options)
    : state_(std::make_unique<State>(std::move(problem), options)) {}
StorySearch::StorySearch(StorySearch&&) noexcept = default;
StorySearch& StorySearch::operator=(StorySearch&&) noexcept = default;
StorySearch::~StorySearch() = default;

Progress StorySearch::advance(Slice slice) { return state_->advance(slice); }
const SearchResult& StorySearch::result() const { return state_->result(); }
void StorySearch::forget() { state_->forget(); }

SearchResult plan(GroundProblemPtr problem, const SearchOptions& options) {
  StorySearch search(std::move(problem), options);
  search.advance();
  return search.result();
}

}  // namespace intrigue
