// Plays seeded games of one problem with a random player, and prints what it measured as JSON. See bench/games.py.
#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <chrono>
#include <nlohmann/json.hpp>
#include <random>
#include <stdexcept>

#include "intrigue/intrigue.hpp"

namespace intrigue {
namespace {

using Clock = std::chrono::steady_clock;
using Json = nlohmann::json;

struct Settings {
  std::string file;
  DirectorOptions director;
  double goal = 1;
  std::uint64_t games = 10;
  std::size_t turns = 15;
  std::size_t long_game = 0;
};

template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(to_string(result.diagnostics().front()));
  return std::move(*result);
}

double ms_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

/// The player takes a random choice or waits, and then the cast may take one action.
class Game {
 public:
  Game(const GroundProblemPtr& problem, DirectorOptions options, std::uint64_t seed)
      : engine_(seed), options_(std::move(options)), world_(problem) {
    const Problem& cast = declared(*problem);
    options_.search.player = cast.entities[id_at<EntityId>(engine_() % cast.character_count)].name;
    director_ = Director(options_);
    direct();
  }

  /// Whether the player did more than wait.
  bool move_player() {
    const Result<std::vector<ActionId>> choices = director_.choices(world_);
    const std::size_t count = choices ? choices->size() : 0;
    const std::size_t pick = engine_() % (count + 1);
    if (pick == count) {
      world_.wait();
    } else {
      apply((*choices)[pick]);
    }
    return pick < count;
  }

  /// Returns how long the direction took.
  double direct() {
    const Clock::time_point start = Clock::now();
    for (Directing state = Directing::thinking; state == Directing::thinking;) {
      const Clock::time_point slice = Clock::now();
      state = director_.advance(world_, {.time = std::chrono::milliseconds(2)});
      slices_ms.push_back(ms_since(slice));
      if (state == Directing::error) throw std::runtime_error(to_string(director_.error()));
    }
    return ms_since(start);
  }

  double direct_afresh() {
    DirectorOptions options = options_;
    options.reuse = false;
    const Clock::time_point start = Clock::now();
    Director(options).advance(world_);
    return ms_since(start);
  }

  void move_cast() {
    if (!director_.direction().action) return;
    apply(*director_.direction().action);
    direct();
  }

  /// What `check` makes of all that has happened.
  [[nodiscard]] Verdict verdict(double goal) const {
    std::string text;
    for (const Happening& step : world_.history()) text += step.kind == Happening::Kind::action ? step.text + '\n' : "";
    SearchOptions options = options_.search;
    options.mind.commitment = true;
    options.goal = goal;
    return check_story(world_.problem(), must(parse_story(declared(*world_.problem()), {"game", text})), options)
        .verdict;
  }

  [[nodiscard]] const Director& director() const { return director_; }
  [[nodiscard]] double author_utility() { return world_.utility().as_number(); }

  std::vector<double> slices_ms;

 private:
  void apply(ActionId action) {
    if (const auto error = world_.apply(action)) throw std::runtime_error(to_string(*error));
  }

  std::mt19937_64 engine_;
  DirectorOptions options_;
  World world_;
  Director director_;
};

/// A goal that nothing reaches leaves the cast to pursue their own.
constexpr double beyond_reach = 1e300;

Json play_games(const GroundProblemPtr& problem, const Settings& settings, bool is_directed) {
  DirectorOptions options = settings.director;
  options.search.goal = is_directed ? settings.goal : beyond_reach;
  Json games = Json::array();
  for (std::uint64_t seed = 0; seed < settings.games; ++seed) {
    Game game(problem, options, seed);
    Json replans = Json::array();
    const auto is_over = [&] { return game.author_utility() >= settings.goal; };
    for (std::size_t turn = 0; turn < settings.turns && !is_over(); ++turn) {
      const bool has_acted = game.move_player();
      if (is_over()) break;
      const double ms = game.direct();
      if (has_acted && is_directed) replans.push_back({ms, game.direct_afresh()});
      game.move_cast();
    }
    const Verdict verdict = game.verdict(beyond_reach);
    games.push_back({{"reached", is_over()},
                     {"check", verdict == Verdict::goal_missed ? "passed"
                               : verdict == Verdict::gave_up   ? "gave_up"
                                                               : "failed"},
                     {"replans_ms", replans},
                     {"slices_ms", game.slices_ms}});
  }
  return games;
}

/// The time and the director's bytes for each thousand turns.
Json play_long(const GroundProblemPtr& problem, Settings settings) {
  settings.director.search.goal = settings.goal;
  Game game(problem, settings.director, 0);
  Json thousands = Json::array();
  for (std::size_t played = 0; played < settings.long_game; played += 1000) {
    const Clock::time_point start = Clock::now();
    for (int turn = 0; turn < 1000; ++turn) {
      game.move_player();
      game.direct();
      game.move_cast();
    }
    thousands.push_back({{"ms", ms_since(start)}, {"bytes", game.director().bytes()}});
  }
  return thousands;
}

}  // namespace
}  // namespace intrigue

int main(int argc, char** argv) {
  using namespace intrigue;
  Settings settings;
  Limits& limits = settings.director.search.limits = {.character = 5, .epistemic = 2};
  CLI::App app("Plays seeded games with a random player.");
  app.add_option("FILE", settings.file)->required();
  app.add_option("--goal", settings.goal);
  app.add_option("--character-limit", limits.character);
  app.add_option("--epistemic-limit", limits.epistemic);
  app.add_option("--games", settings.games);
  app.add_option("--turns", settings.turns);
  app.add_option("--effort", settings.director.effort);
  app.add_option_function<int>("--time-limit",
                               [&](int ms) { settings.director.search.budget.time = std::chrono::milliseconds(ms); });
  app.add_option("--long-game", settings.long_game, "Play one game of this many turns instead");
  CLI11_PARSE(app, argc, argv);
  try {
    const GroundProblemPtr problem = must(ground(must(parse_problem(must(read_source(settings.file))))));
    if (declared(*problem).character_count == 0) throw std::runtime_error("there is no character to play\n");
    const Json result = settings.long_game > 0 ? play_long(problem, settings)
                                               : Json{{"directed", play_games(problem, settings, true)},
                                                      {"undirected", play_games(problem, settings, false)}};
    fmt::print("{}\n", result.dump());
  } catch (const std::runtime_error& error) {
    fmt::print(stderr, "{}", error.what());
    return 2;
  }
}
