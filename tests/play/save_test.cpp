// Saves: what they outlive, what is refused, and what a failure leaves on disk.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <csignal>
#include <filesystem>

#include "play/game.hpp"

namespace intrigue::testing {
namespace {

namespace fs = std::filesystem;
using boost::replace_all_copy;

/// `crossroads.save` is a game of version 1 in which Ann is in the Lane, and set on the Mill.
std::string kept_save() { return must(read_source(INTRIGUE_SOURCE_DIR "/tests/play/crossroads.save")).text; }

void check_goes_on(const std::string& problem, const std::string& save) {
  Game game(playable(problem), directing("Bob"));
  game.world = must(from_save(game.world.problem(), {"save", save}));
  CHECK(game.world.length() == 4);
  CHECK(must(game.world.ask("believes(Ann, believes(Bob, coins())) == .1")).is_true());
  CHECK(game.describe() == "0 walk(Ann, Lane, Mill): walk(Ann, Lane, Mill)");
  CHECK_FALSE(game.direct().replanned);
  must(game.world.apply("ring_bell()"));
  CHECK(game.direct().changes.at(0).abandoned == std::vector<std::string>{"at(Ann) = Mill"});
}

std::string refusal(const GroundProblemPtr& problem, const std::string& save) {
  const Result<World> world = from_save(problem, {"save", save});
  REQUIRE_MESSAGE(!world, save);
  return world.diagnostics().at(0).message;
}

/// A world of 5,000 turns, saved alone in a new folder.
struct OnDisk {
  OnDisk() {
    std::string name = (fs::temp_directory_path() / "intrigue-XXXXXX").string();
    REQUIRE(mkdtemp(name.data()) != nullptr);
    path = fs::path(name) / "café.save";
    while (world.length() < 5'000) world.wait();
    must(save(world, path));
  }
  OnDisk(const OnDisk&) = delete;
  OnDisk& operator=(const OnDisk&) = delete;
  ~OnDisk() { fs::remove_all(path.parent_path()); }

  [[nodiscard]] std::size_t saved_length() const { return must(intrigue::load(world.problem(), path)).length(); }

  World world{load(crossroads_text())};
  fs::path path;
};

TEST_SUITE_BEGIN("saves");

TEST_CASE("a save of version 1 restores beliefs, intentions and the plan, even with a byte-order mark and CRLF") {
  check_goes_on(crossroads_text(), kept_save());
  check_goes_on(crossroads_text(), "\xEF\xBB\xBF" + replace_all_copy(kept_save(), "\n", "\r\n"));
}

TEST_CASE("a save loads after entities, properties and actions are added or reordered") {
  std::string text = crossroads_text();
  for (const std::string part : {"entity Ann : character;", "entity Mill : place;",
                                 "property at(who : character) : place;", "property serving() : boolean;"}) {
    text = replace_all_copy(text, part, "").append(part);
  }
  const std::string bell = "action ring_bell() { precondition: !serving(); effect: serving(); };";
  text = bell + replace_all_copy(text, bell, "");
  check_goes_on(text, kept_save());
  check_goes_on(R"(entity Zoë : character; entity Well : place; property wet(who : character) : boolean;
                   action dip(who : character) { precondition: at(who) == Well; effect: wet(who); };)" +
                    replace_all_copy(text, "utility(Ann): if(", "utility(Ann): if(wet(Ann)) 0 elseif("),
                kept_save());
}

TEST_CASE("a save that no longer fits is refused with the name that is missing") {
  for (const std::string name : {"Ann", "Bob", "Mill", "Lane", "walk", "coins"}) {
    const std::string message = refusal(playable(replace_all_copy(crossroads_text(), name, "renamed")), kept_save());
    CHECK_MESSAGE(message.find(name) != std::string::npos, name, ": ", message);
  }
}

TEST_CASE("a save that is cut short or edited anywhere is refused") {
  const GroundProblemPtr problem = playable(crossroads_text());
  const std::string whole = kept_save();
  for (std::size_t at = 0; at + 1 < whole.size(); ++at) {
    std::string edited = whole;
    edited[at] ^= 1;
    refusal(problem, edited);
    refusal(problem, whole.substr(0, at));
  }
  CHECK(refusal(problem, replace_all_copy(whole, "wait\n", "")).find("damaged") != std::string::npos);
  CHECK(refusal(problem, replace_all_copy(whole, "save\t1", "save\t2")).find("version") != std::string::npos);
  CHECK(refusal(problem, crossroads_text()) == "this is not a save");
}

TEST_CASE_FIXTURE(OnDisk, "a process that is killed while it saves leaves a whole save") {
  World longer = world;
  longer.wait();
  for (int round = 0; round < 20; ++round) {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    const pid_t child = fork();
    REQUIRE(child >= 0);
    char byte = 0;
    if (child == 0) {
      close(ends[0]);
      while (!save(longer, path) && !save(world, path) && write(ends[1], &byte, 1) == 1) {
      }
      _exit(1);
    }
    close(ends[1]);
    CHECK(read(ends[0], &byte, 1) == 1);
    // Reading meanwhile moves the moment of the kill, and must find whole saves too.
    for (int look = 0; look < round % 5; ++look) CHECK(intrigue::load(world.problem(), path));
    int status = 0;
    kill(child, SIGKILL);
    waitpid(child, &status, 0);
    close(ends[0]);
    CHECK(WIFSIGNALED(status));
    CHECK(saved_length() >= world.length());
  }
}

TEST_CASE_FIXTURE(OnDisk, "a write that fails leaves the old file, and no other") {
  world.wait();
  rlimit usual{};
  REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
  const rlimit small{100, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const std::optional<Diagnostic> error = save(world, path);
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  REQUIRE(error);
  CHECK(error->file == path.string());
  CHECK(save(world, path.parent_path() / "absent" / "game.save"));
  CHECK(saved_length() == 5'000);
  CHECK(std::distance(fs::directory_iterator(path.parent_path()), {}) == 1);
  must(save(world, path));
  CHECK(saved_length() == 5'001);
}

TEST_SUITE_END();

}  // namespace
}  // namespace intrigue::testing
