#include "play.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>
#include <fmt/core.h>
#include <unistd.h>

#include <iostream>
#include <memory>

#include "intrigue/ground/ground_problem.hpp"
#include "intrigue/play/director.hpp"
#include "intrigue/search/check.hpp"
#include "intrigue/search/report_reasons.hpp"
#include "job.hpp"
#include "outlook.hpp"
#include "save_slot.hpp"
#include "story_options.hpp"

namespace intrigue::cli {
namespace {

constexpr const char* help = R"(  2                  take the choice with that number
  walk(Tom, Home)    take an action that is written out
  wait               let the others act
  undo               take back your last move, and what followed it
  look               all that you believe, and your choices
  thinks NAME        where their beliefs are wrong, and what they are set on
  ask EXPR           the value of any expression, such as believes(Ann, at(Key))
  why                the reasons for the cast's last action
  save [FILE]        save the game; --load FILE goes on with it
  help, quit
)";

struct PlayArguments {
  std::string file;
  std::string player;
  std::optional<std::string> save;
  std::optional<std::string> load;
  SearchOptions options;
};

template <class T>
T must(Result<T> result) {
  if (interrupted()) throw GaveUp{Shortfall::cancelled};
  if (!result) throw BadInput{result.diagnostics()};
  return std::move(*result);
}

constexpr const char* within_reach = "An ending is within reach.\n";

std::string_view prospects_text(Prospects prospects, bool is_goal_met) {
  switch (prospects) {
    case Prospects::on_course:
      return is_goal_met ? "The goal is reached, but a better ending is within reach.\n" : within_reach;
    case Prospects::reached:
      return "The goal is reached. The end.\n";
    case Prospects::no_ending:
      return "No ending can be reached from here. You may play on, or undo.\n";
    case Prospects::unknown:
      break;
  }
  return "The director is still looking for an ending, and there may be one. It looks harder if you wait.\n";
}

class Game {
 public:
  Game(const PlayArguments& arguments, const GroundProblemPtr& problem)
      : problem_(*problem),
        player_(must(find_character(problem->problem, arguments.player))),
        goal_(check_story(problem, {}, arguments.options).goal),
        autosave_(arguments.save),
        world_(arguments.load ? slot_.load(problem, *arguments.load) : World(problem)),
        director_({.search = directed(arguments)}) {}

  void run() {
    try {
      open();
      for (std::string line; !is_over_ && read(line);) turn(line);
    } catch (const GaveUp&) {
      if (!autosave_ && is_unsaved_) save(unused_save_path(world_));
      throw;
    }
    autosave();
  }

 private:
  static SearchOptions directed(const PlayArguments& arguments) {
    SearchOptions options = arguments.options;
    options.player = arguments.player;
    options.budget.cancel = &interrupted();
    return options;
  }

  void open() {
    direct();
    autosave();
    print(fmt::format("You are {}. Type help for the commands.\n", problem_.name(player_)));
    // A game that was interrupted may still owe the player an answer.
    if (is_after_players_move(world_)) move_cast();
    show({});
  }

  /// False at the end of input.
  bool read(std::string& line) const {
    if (is_watched_) print("> ");
    const bool has_line = !interrupted() && std::getline(std::cin, line);
    if (!has_line && is_watched_) print("\n");
    if (interrupted()) throw GaveUp{Shortfall::cancelled};
    return has_line;
  }

  void turn(const std::string& line) {
    const World before = world_;
    forgiving([&] { obey(std::string(absl::StripAsciiWhitespace(absl::StripPrefix(line, "\xEF\xBB\xBF")))); });
    if (world_.length() == before.length()) return;
    is_unsaved_ = true;
    // The move is safe before the director starts to think.
    forgiving([&] { autosave(); });
    if (world_.length() > before.length()) {
      print(changes_text(direct().changes));
      const Prospects prospects = direct().prospects;
      if (!move_cast() && prospects != Prospects::reached) {
        print(prospects == Prospects::on_course ? "Nobody else acts: the story waits for you.\n"
                                                : "Nobody else acts.\n");
      }
    }
    direct();
    forgiving([&] { autosave(); });
    show(before);
  }

  static void forgiving(const std::function<void()>& attempt) {
    try {
      attempt();
    } catch (const BadInput& bad) {
      tell(bad.diagnostics);
    }
  }

  void obey(const std::string& line) {
    if (line.empty()) return;
    const std::size_t gap = std::min(line.find_first_of(" \t"), line.size());
    const std::string word = absl::AsciiStrToLower(line.substr(0, gap));
    const std::string rest(absl::StripAsciiWhitespace(line.substr(gap)));
    if (word == "save") return save(rest.empty() ? slot_.usual_path(world_) : rest);
    if (word == "ask" || word == "thinks") return inquire(word, rest);
    if (!rest.empty() || word.find('(') != std::string::npos) return act(written(line));
    if (word == "wait") return wait();
    if (word == "undo") return undo();
    if (word == "look") return show({});
    if (word == "why") return why();
    if (word == "help") return print(help);
    if (word != "quit") return act(numbered(word));
    is_over_ = true;
  }

  [[nodiscard]] ActionId numbered(const std::string& word) const {
    std::size_t number = 0;
    if (absl::SimpleAtoi(word, &number) && number >= 1 && number <= choices_.size()) return choices_[number - 1];
    throw bad_usage("that is not a choice or a command.",
                    fmt::format("You have {}. Type look to see them, or help.", counted(choices_.size(), "choice")));
  }

  [[nodiscard]] ActionId written(const std::string& line) const {
    const ActionId action = must(world_.find(line));
    if (std::ranges::count(choices_, action) > 0) return action;
    if (!is_players(action)) {
      throw bad_usage(fmt::format("{} is not up to {}.", world_.name(action), problem_.name(player_)));
    }
    if (const std::optional<Diagnostic> error = World(world_).apply(action)) throw BadInput{{*error}};
    throw bad_usage(fmt::format("{} needs others who are not known to be willing.", world_.name(action)));
  }

  void act(ActionId action) {
    apply(action);
    print(fmt::format("\nYou: {}\n", world_.name(action)));
  }

  void wait() {
    world_.wait();
    print("\nYou wait.\n");
  }

  void undo() {
    World earlier = rewound(true);
    if (earlier.length() == 0) throw bad_usage("there is no move to undo.");
    print(fmt::format("\nUndone: {}\n", earlier.history(1).front().text));
    earlier.undo();
    world_ = earlier;
  }

  void why() {
    World earlier = rewound(false);
    if (earlier.length() == 0) throw bad_usage("the cast has not acted yet.");
    const ActionId action = must(earlier.find(earlier.history(1).front().text));
    earlier.undo();
    const Step step = must(director_.reasons(earlier, action));
    print(fmt::format("{}\n{}", step.action, reasons_text(step, "  ", 2)));
  }

  void inquire(const std::string& word, const std::string& subject) {
    if (subject.empty()) throw bad_usage(word + " needs something to look into.", "Type help for an example.");
    print(word == "ask" ? to_string(problem_.problem, must(world_.ask(subject))) + '\n'
                        : thoughts_text(world_, problem_.name(must(find_character(problem_.problem, subject)))));
  }

  void save(const std::string& path) {
    slot_.save(world_, path);
    is_unsaved_ = false;
    print(fmt::format("Saved to {}.\n", path));
  }

  void autosave() {
    if (autosave_) slot_.save(world_, *autosave_);
  }

  const Direction& direct() {
    const Slice unnoticed{.time = std::chrono::milliseconds(errors_go_to_terminal() ? 500 : 0)};
    Directing state = director_.advance(world_, unnoticed);
    if (state == Directing::thinking) {
      tell("The director is thinking. Ctrl-C saves and stops.");
      state = director_.advance(world_);
      tell("\r\x1b[K");
    }
    if (state == Directing::cancelled) throw GaveUp{Shortfall::cancelled};
    if (state == Directing::error) throw BadInput{{director_.error()}};
    return director_.direction();
  }

  /// Whether anyone acts.
  bool move_cast() {
    const std::optional<ActionId> action = direct().action;
    if (!action) return false;
    apply(*action);
    print(world_.name(*action) + '\n');
    print(changes_text(direct().changes));
    return true;
  }

  void apply(ActionId action) {
    if (const std::optional<Diagnostic> error = world_.apply(action)) throw BadInput{{*error}};
  }

  /// What has changed since `earlier`, or everything; then the prospects and the choices.
  void show(const std::optional<World>& earlier) {
    const std::string news = news_text(world_, earlier, problem_.name(player_));
    if (!news.empty()) print(fmt::format("You {}believe:\n{}", earlier ? "now " : "", news));
    const Prospects prospects = direct().prospects;
    const std::string_view said =
        std::exchange(prospects_, prospects_text(prospects, world_.utility().as_number() >= goal_));
    if (prospects_ != (earlier ? said : within_reach)) print(prospects_);
    is_over_ = prospects == Prospects::reached;
    if (is_over_) return;
    choices_.clear();
    forgiving([&] { choices_ = must(director_.choices(world_)); });
    std::string out = choices_.empty() ? "You can only wait.\n" : "You can wait, or:\n";
    for (std::size_t at = 0; at < choices_.size(); ++at)
      out += fmt::format("{:>3}. {}\n", at + 1, world_.name(choices_[at]));
    print(out);
  }

  [[nodiscard]] bool is_players(ActionId action) const { return problem_.actions[action].needs(player_); }

  [[nodiscard]] bool is_after_players_move(const World& world) const {
    if (world.length() == 0) return false;
    const Happening last = world.history(1).front();
    return last.kind != Happening::Kind::action || is_players(must(world.find(last.text)));
  }

  /// The world just after the last move of the player's, or of the cast's. If there is none, the start.
  [[nodiscard]] World rewound(bool to_players) const {
    World earlier = world_;
    while (earlier.length() > 0 && is_after_players_move(earlier) != to_players) earlier.undo();
    return earlier;
  }

  const GroundProblem& problem_;
  CharacterId player_;
  double goal_;
  std::optional<std::string> autosave_;
  SaveSlot slot_;
  World world_;
  Director director_;
  std::vector<ActionId> choices_;
  std::string_view prospects_;
  bool is_watched_ = isatty(STDIN_FILENO) != 0;
  bool is_unsaved_ = false;
  bool is_over_ = false;
};

Exit run(const PlayArguments& arguments) {
  if (arguments.file == "-")
    throw bad_usage("play reads your moves from standard input.", "Give the problem as a file.");
  try {
    const GroundProblemPtr problem = Job(arguments.options).load_problem(arguments.file);
    Game(arguments, problem).run();
    return Exit::success;
  } catch (const GaveUp& stop) {
    tell(gave_up_message(stop.shortfall, arguments.options.budget) + '\n');
    return Exit::gave_up;
  }
}

}  // namespace

Command play_command() {
  const auto arguments = std::make_shared<PlayArguments>();
  std::vector<Option> options =
      with_fixed_limits({problem_file(arguments->file),
                         {"--as", "NAME", "Your character", text(arguments->player), true},
                         {"--save", "FILE", "Save here after every turn", text(arguments->save)},
                         {"--load", "FILE", "Go on with a saved game", text(arguments->load)}},
                        arguments->options);
  set_help(options, {"FILE"}, "The problem");
  set_help(options, {"--time-limit"}, "Most time for loading, and for each decision (default 60000; 0: no limit)");
  return {.name = "play",
          .summary = "Play one character, while a director moves the rest of the cast",
          .example = "intrigue play two_teas.story --as Tilly --save teas.save",
          .options = std::move(options),
          .run = [arguments] { return run(*arguments); }};
}

}  // namespace intrigue::cli
