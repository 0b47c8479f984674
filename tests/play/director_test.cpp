// The director, with random and idle players, against the planner and the checker.
#include <algorithm>
#include <atomic>
#include <thread>

#include "play/game.hpp"

namespace intrigue::testing {
namespace {

using reference::Trial;

/// Runs `body` on games of the domains and of random problems.
void for_games(int count, const std::function<void(Game&)>& body) {
  const auto run = [&](Game game) {
    const SearchOptions& search = game.options.search;
    INFO("player ", search.player, ", character ", search.limits.character, ", epistemic ", search.limits.epistemic);
    body(game);
  };
  for (const std::string name : {"heist", "lighthouse", "pearls", "toms_tale"}) {
    INFO(name);
    const GroundProblemPtr problem = domain(name);
    for (std::uint32_t who = 0; who < declared(*problem).character_count; ++who) {
      run({problem, directing(declared(*problem).entities[id_at<EntityId>(who)].name), who});
    }
  }
  for_all_kinds(count, [&](Trial& trial) { run(random_game(trial)); });
}

/// The same game, not yet begun.
Game twin_of(const Game& game) {
  Game twin(game.world.problem(), game.options);
  twin.dice = game.dice;
  return twin;
}

SearchOptions rules_of(const Game& game) {
  SearchOptions options = game.options.search;
  options.mind.commitment = true;
  options.budget.nodes_generated = 100'000;
  return options;
}

/// Checks what has happened, followed by `more`.
CheckResult check(const Game& game, const std::vector<ActionId>& more = {}) {
  std::string story;
  for (const Happening& happening : game.world.history()) {
    if (happening.kind == Happening::Kind::action) story += happening.text + " ";
  }
  for (const ActionId step : more) story += game.world.name(step) + " ";
  return check_story(game.world.problem(), calls(game.world.problem(), story), rules_of(game));
}

TEST_SUITE_BEGIN("director");

TEST_CASE("with a random player, all that happens is explained and committed, and every plan ends at the goal") {
  for_games(100, [](Game& game) {
    std::string record;
    for (int turn = 0; turn < 10; ++turn) {
      INFO(record, game.describe());
      const Direction direction = game.direct();
      const CheckResult result = check(game, direction.plan);
      const bool has_ending = direction.prospects == Prospects::on_course || direction.prospects == Prospects::reached;
      REQUIRE_MESSAGE(result.verdict == (has_ending ? Verdict::valid : Verdict::goal_missed), result.reason);
      if (direction.action) {
        REQUIRE(std::ranges::count(must(game.world.actions(game.options.search.player)), *direction.action) == 0);
        REQUIRE(must(game.director.reasons(game.world, *direction.action)).action ==
                game.world.name(*direction.action));
      }
      record += game.take_turn();
    }
  });
}

TEST_CASE("with a player who only waits, the goal is reached just when some story does without them") {
  std::array<int, 2> counts{};
  for_games(100, [&](Game& game) {
    SearchOptions options = rules_of(game);
    options.player_waits = true;
    const Progress status = plan(game.world.problem(), options).status;
    if (status == Progress::gave_up) return;
    for (int turn = 0; turn < 4; ++turn) {
      game.let_cast_act(12);
      game.world.wait();
    }
    INFO(to_save(game.world));
    REQUIRE(check(game).verdict == (status == Progress::found ? Verdict::valid : Verdict::goal_missed));
    ++counts.at(status == Progress::found ? 1 : 0);
  });
  CHECK(std::ranges::min(counts) >= 30);
}

TEST_CASE("the director says that there is no ending just when the planner does, and it stays so") {
  int hopeless = 0;
  for_games(100, [&](Game& game) {
    const Prospects prospects = game.direct().prospects;
    const Progress status = plan(game.world.problem(), rules_of(game)).status;
    if (prospects == Prospects::unknown || status == Progress::gave_up) return;
    REQUIRE((prospects == Prospects::no_ending) == (status == Progress::none));
    if (status != Progress::none) return;
    ++hopeless;
    game.play(4);
    REQUIRE(game.direct().prospects == Prospects::no_ending);
  });
  CHECK(hopeless >= 20);
}

TEST_CASE("the director takes the best ending, makes do when it closes, and lets the cast go on when all have") {
  std::string text = crossroads_text();
  const std::size_t author = text.find("utility():");
  text.replace(author, text.find(';', author) - author, "utility(): if(fed()) 2 elseif(at(Ann) == Mill) 1 else 0");
  Game game(playable(text), directing("Bob"));
  const auto ending = [&] { return game.world.name(game.direct().plan.at(game.direct().plan.size() - 1)); };
  const auto close = [&](const std::string& path) {
    must(game.world.set(path, "False"));
    must(game.world.set("believes(Ann, " + path + ")", "False"));
  };
  CHECK(ending() == "dine(Ann)");
  const World start = game.world;
  close("path(Road, Inn)");
  CHECK(ending() == "walk(Ann, Lane, Mill)");
  const World closed = game.world;
  must(game.world.set("path(Road, Inn)", "True"));
  must(game.world.set("believes(Ann, path(Road, Inn))", "True"));
  CHECK(ending() == "dine(Ann)");
  game.world = closed;
  game.let_cast_act(5);
  CHECK(game.direct().prospects == Prospects::reached);

  game.world = start;
  close("path(Mill, Lane)");
  must(game.world.set("path(Road, Inn)", "False"));
  CHECK(game.direct().prospects == Prospects::no_ending);
  CHECK(game.world.name(game.direct().action.value()) == "walk(Ann, Cross, Road)");
}

TEST_CASE("a direction tells of a change of mind, and a plan that still works is kept") {
  Game game(playable(crossroads_text()), directing("Bob"));
  must(game.world.apply("walk(Ann, Cross, Lane)"));
  CHECK(game.direct().replanned);
  must(game.world.apply("walk(Bob, Cross, Road)"));
  CHECK(game.describe() == "0 walk(Ann, Lane, Mill): walk(Ann, Lane, Mill)");
  CHECK_FALSE(game.direct().replanned);
  must(game.world.apply("ring_bell()"));
  CHECK(game.direct().changes.at(0).abandoned == std::vector<std::string>{"at(Ann) = Mill"});
  CHECK(game.world.name(game.direct().action.value()) == "walk(Ann, Lane, Cross)");
  CHECK_FALSE(game.director.reasons(game.world, must(game.world.find("walk(Ann, Lane, Mill)"))));
}

TEST_CASE("a player who is not in the problem is an error") {
  Director director(directing("Cy"));
  const World world(load(crossroads_text()));
  CHECK(director.advance(world) == Directing::error);
  CHECK(director.error().message.find("Cy") != std::string::npos);
  CHECK_FALSE(director.choices(world));
}

TEST_CASE("slices, and a save loaded into a new world and director at every step, change nothing in a game") {
  for_games(60, [](Game& game) {
    Game sliced = twin_of(game);
    Game loaded = twin_of(game);
    const auto reload = [&] {
      const std::string text = to_save(loaded.world);
      loaded.world = must(from_save(game.world.problem(), {"save", text}));
      loaded.director = Director(game.options);
      REQUIRE(to_save(loaded.world) == text);
    };
    for (std::uint64_t turn = 0; turn < 10; ++turn) {
      INFO(to_save(game.world));
      sliced.slice.steps = turn % 3 == 2 ? 7 : 1;
      reload();
      if (turn % 2 == 1) {
        loaded.direct();
        reload();
      }
      const std::string expected = game.take_turn();
      REQUIRE(sliced.take_turn() == expected);
      REQUIRE(loaded.take_turn() == expected);
    }
    REQUIRE(to_save(sliced.world) == to_save(game.world));
    REQUIRE(to_save(loaded.world) == to_save(game.world));
  });
}

TEST_CASE("undo gives the same directions again, and so does playing on from there") {
  for_games(40, [](Game& game) {
    const reference::Dice dice = game.dice;
    std::vector<std::string> directions;
    std::string record;
    for (int turn = 0; turn < 8; ++turn) {
      directions.push_back(game.describe());
      record += game.take_turn();
    }
    game.director.advance(game.world, {.steps = 1});
    while (game.world.undo()) REQUIRE(game.describe() == directions.at(game.world.length()));
    game.dice = dice;
    REQUIRE(game.play(8) == record);
  });
}

TEST_CASE("a director that is cancelled from other threads goes on as if it had not been") {
  Game calm(domain("heist"), directing("Inspector"));
  std::atomic<bool> cancel = false;
  calm.options.search.budget.cancel = &cancel;
  Game game = twin_of(calm);
  int cancellations = 0;
  for (int turn = 0; turn < 8; ++turn) {
    if (game.director.advance(game.world, {.steps = 1}) == Directing::thinking) {
      std::jthread canceller([&] { cancel = true; });
      game.director.advance(game.world, {.steps = 1});
      canceller.join();
      cancellations += game.director.advance(game.world) == Directing::cancelled ? 1 : 0;
      cancel = false;
    }
    REQUIRE(game.take_turn() == calm.take_turn());
  }
  CHECK(cancellations > 0);
}

TEST_CASE("under a small memory cap a direction is the same, or unknown") {
  std::array<int, 2> counts{};
  for (const std::string name : {"pearls", "abbey"}) {
    const GroundProblemPtr problem = domain(name);
    for (std::size_t cap = 1U << 16U; cap <= 1U << 24U; cap *= 4) {
      Game roomy(problem, directing("", {.character = 7, .epistemic = 2}));
      roomy.options.search.budget.memory_bytes = cap;
      Game tight = twin_of(roomy);
      INFO(name, " under ", cap);
      for (int turn = 0; turn < 4 && tight.direct().prospects != Prospects::unknown; ++turn) {
        REQUIRE(tight.describe() == roomy.describe());
        tight.let_cast_act(1);
        roomy.let_cast_act(1);
      }
      ++counts.at(tight.direct().prospects == Prospects::unknown ? 1 : 0);
    }
  }
  CHECK(std::ranges::min(counts) > 0);
}

TEST_CASE("the memos stay under the cap over a long game, in which no world comes twice") {
  const GroundProblemPtr problem = playable(crossroads_text());
  const auto peak_under = [&](std::size_t cap) {
    DirectorOptions options = directing("Bob");
    options.search.budget.memory_bytes = cap;
    Game game(problem, options);
    std::size_t peak = 0;
    for (int turn = 0; turn < 1'500; ++turn) {
      must(game.world.set("coins()", std::to_string(turn)));
      REQUIRE(game.direct().prospects == Prospects::on_course);
      peak = std::max(peak, game.director.bytes());
    }
    return peak;
  };
  constexpr std::size_t cap = 1U << 20U;
  CHECK(peak_under(0) > cap);
  CHECK(peak_under(cap) <= cap);
}

TEST_CASE("threads that share a problem play the same games as one thread") {
  const GroundProblemPtr problem = domain("pearls");
  const auto play = [&](std::size_t seed) {
    Game game(problem, directing(seed % 2 == 0 ? "Pim" : "Cook"), seed);
    const std::string record = game.play(12);
    return record + to_save(must(from_save(problem, {"save", to_save(game.world)})));
  };
  std::array<std::string, 4> records;
  {
    std::vector<std::jthread> threads;
    threads.reserve(records.size());
    for (std::size_t seed = 0; seed < records.size(); ++seed)
      threads.emplace_back([&, seed] { records[seed] = play(seed); });
  }
  for (std::size_t seed = 0; seed < records.size(); ++seed) CHECK(records[seed] == play(seed));
}

TEST_SUITE_END();

}  // namespace
}  // namespace intrigue::testing
