// A save is lines of fields with tabs between: the version, each turn, and a checksum. The director's last notes follow
// the turn that they belong to.
#include "intrigue/play/save.hpp"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/crc.hpp>
#include <fstream>
#include <random>

#include "intrigue/lang/parse.hpp"
#include "play/history.hpp"

namespace intrigue {
namespace {

using play::Backstage;
using play::Notes;
using play::Turn;
using Fields = std::vector<std::string>;

constexpr const char* magic = "intrigue-save";
constexpr int version = 1;
constexpr std::array<std::string_view, 4> prospect_names{"on_course", "reached", "no_ending", "unknown"};
constexpr std::array<std::pair<std::string_view, bool Notes::*>, 4> flags{{{"checked", &Notes::is_checked},
                                                                           {"hopeless", &Notes::is_hopeless},
                                                                           {"needs_player", &Notes::needs_player},
                                                                           {"decided", &Notes::is_decided}}};

std::string checksum(std::string_view text) {
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return fmt::format("{:08x}", crc.checksum());
}

/// What the director has proved holds only for the very same problem.
std::string fingerprint(const GroundProblem& problem) {
  return fmt::format("{}-{}-{}", checksum(problem.problem.source.text), problem.actions.size(), problem.fluents.size());
}

void write_notes(std::string& out, const GroundProblem& problem, const Notes& notes) {
  out += fmt::format("director\t{}\t{}\t{}\t{}", fingerprint(problem),
                     prospect_names.at(static_cast<std::size_t>(notes.prospects)), notes.ending, notes.waits);
  for (const auto& [name, flag] : flags) {
    if (notes.*flag) out += fmt::format("\t{}", name);
  }
  out += '\n';
  out += fmt::format("brief\t{}\n", notes.brief);
  if (notes.player != nobody) out += fmt::format("player\t{}\n", problem.name(notes.player));
  if (notes.action != no_action) out += fmt::format("proposes\t{}\n", problem.name(notes.action));
  for (const ActionId step : notes.plan) out += fmt::format("plans\t{}\n", problem.name(step));
  for (std::uint32_t number = 0; number < notes.intentions.size(); ++number) {
    const auto who = id_at<CharacterId>(number);
    for (const Outcome& outcome : notes.intentions[who]) {
      out += "intends\t" + problem.name(who);
      for (std::size_t at = 0; const Term* stake : stakes(problem, who)) {
        const Value value = Value::from_bits(outcome[at++]);
        if (value != no_value)
          out += fmt::format("\t{}\t{}", name_of_stake(problem, *stake), to_string(problem.problem, value));
      }
      out += '\n';
    }
  }
}

class Loader {
 public:
  explicit Loader(const GroundProblemPtr& problem) : problem_(*problem), world_(problem) {}

  /// What is wrong with the line, if anything.
  std::optional<Diagnostic> read(const Fields& fields) {
    const std::string& kind = fields[0];
    const std::size_t count = fields.size() - 1;
    if (kind == "do" && count == 1) return world_.apply(fields[1]);
    if (kind == "set" && count == 2) return world_.set(fields[1], fields[2]);
    if (kind == "wait" && count == 0) return (world_.wait(), std::nullopt);
    if (kind == "director" && count >= 4 && begin_notes(fields)) return {};
    if (notes_ && kind == "brief" && count == 1) {
      notes_->brief = fields[1];
      return {};
    }
    if (notes_ && (kind == "plans" || kind == "proposes") && count == 1) {
      const Result<ActionId> action = world_.find(fields[1]);
      if (!action) return action.diagnostics().front();
      (kind == "plans" ? notes_->plan.emplace_back() : notes_->action) = *action;
      return {};
    }
    if (notes_ && (kind == "player" || kind == "intends") && count % 2 == 1) {
      const Result<CharacterId> who = find_character(problem_.problem, fields[1]);
      if (!who) return who.diagnostics().front();
      if (kind == "intends") return add_intention(*who, std::span(fields).subspan(2));
      notes_->player = *who;
      return {};
    }
    return Diagnostic{.message = "this line means nothing"};
  }

  World finish() && { return std::move(world_); }

 private:
  bool begin_notes(const Fields& fields) {
    Backstage::now(world_)->notes = notes_ = std::make_shared<Notes>();
    notes_->intentions.resize(problem_.character_count());
    const auto* const prospects = std::ranges::find(prospect_names, fields[2]);
    notes_->prospects = static_cast<Prospects>(prospects - prospect_names.begin());
    for (const auto& [name, flag] : flags) {
      (*notes_).*flag = fields[1] == fingerprint(problem_) && std::ranges::count(fields, name) > 0;
    }
    return prospects != prospect_names.end() && absl::SimpleAtod(fields[3], &notes_->ending) &&
           absl::SimpleAtoi(fields[4], &notes_->waits);
  }

  std::optional<Diagnostic> add_intention(CharacterId who, std::span<const std::string> facts) {
    const std::vector<const Term*> reads = stakes(problem_, who);
    Outcome outcome(reads.size(), no_value.bits());
    for (; !facts.empty(); facts = facts.subspan(2)) {
      const auto stake =
          std::ranges::find(reads, facts[0], [&](const Term* read) { return name_of_stake(problem_, *read); });
      if (stake == reads.end()) {
        return Diagnostic{.message = fmt::format("{} is no part of {}'s utility", facts[0], problem_.name(who))};
      }
      const Result<Value> value = play::parse_value(problem_.problem, facts[1]);
      if (!value) return value.diagnostics().front();
      outcome[static_cast<std::size_t>(stake - reads.begin())] = value->bits();
    }
    std::vector<Outcome>& held = notes_->intentions[who];
    held.insert(std::ranges::lower_bound(held, outcome), outcome);
    return {};
  }

  const GroundProblem& problem_;
  World world_;
  std::shared_ptr<Notes> notes_;
};

}  // namespace

std::string to_save(const World& world) {
  const GroundProblem& problem = *world.problem();
  std::vector<const Turn*> turns;
  for (const Turn* turn = Backstage::now(world).get(); turn != nullptr; turn = turn->earlier.get())
    turns.push_back(turn);
  const auto noted = std::ranges::find_if(turns, [](const Turn* turn) { return turn->notes != nullptr; });
  std::string out = fmt::format("{}\t{}\n", magic, version);
  for (auto at = turns.end(); at != turns.begin();) {
    const Turn& turn = **--at;
    if (turn.edit) {
      out += fmt::format("set\t{}\t{}\n", play::name_of(problem, *turn.edit),
                         to_string(problem.problem, turn.edit->value));
    } else if (turn.earlier) {
      out += turn.action == no_action ? "wait\n" : fmt::format("do\t{}\n", problem.name(turn.action));
    }
    if (at == noted) write_notes(out, problem, *turn.notes);
  }
  return fmt::format("{}end\t{}\n", out, checksum(out));
}

Result<World> from_save(const GroundProblemPtr& problem, const Source& save) {
  const auto refuse = [&](std::string message, std::string suggestion) {
    return Diagnostic{.message = std::move(message), .suggestion = std::move(suggestion), .file = save.name};
  };
  const Fields lines =
      absl::StrSplit(absl::StripPrefix(save.text, "\xEF\xBB\xBF"), absl::ByAnyChar("\r\n"), absl::SkipEmpty());
  if (lines.empty() || !lines[0].starts_with(magic))
    return refuse("this is not a save", "Give a file that a game has saved.");
  if (lines[0] != fmt::format("{}\t{}", magic, version)) {
    return refuse(fmt::format("this save is not of version {}", version), "Open it with a newer Intrigue.");
  }
  if (lines.back() != "end\t" + checksum(fmt::format("{}\n", fmt::join(lines.begin(), lines.end() - 1, "\n")))) {
    return refuse("this save is damaged: it has been cut short or edited", "Use an earlier save.");
  }
  Loader loader(problem);
  for (std::size_t at = 1; at + 1 < lines.size(); ++at) {
    if (const std::optional<Diagnostic> error = loader.read(absl::StrSplit(lines[at], '\t'))) {
      return refuse(fmt::format("line {} of this save does not fit the problem: {}", at + 1, error->message),
                    error->suggestion);
    }
  }
  return std::move(loader).finish();
}

std::optional<Diagnostic> save(const World& world, const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  std::error_code error;
  // A link is followed, so that it is its file that is replaced.
  const fs::path target = fs::weakly_canonical(path, error);
  const fs::path draft = fs::path(target) += fmt::format(".{:08x}.new", std::random_device()());
  if (!error) {
    errno = 0;
    std::ofstream file(draft, std::ios::binary);
    file << to_save(world);
    file.close();
    if (!file) error = {errno != 0 ? errno : EIO, std::generic_category()};
  }
  std::error_code is_absent;
  if (const fs::file_status old = fs::status(target, is_absent); !error && !is_absent)
    fs::permissions(draft, old.permissions(), error);
  if (!error) fs::rename(draft, target, error);
  if (!error) return {};
  const Diagnostic failure{.message = "cannot save: " + error.message(), .file = path.string()};
  fs::remove(draft, error);
  return failure;
}

Result<World> load(const GroundProblemPtr& problem, const std::filesystem::path& path) {
  const Result<Source> source = read_source(path);
  return source ? from_save(problem, *source) : source.diagnostics();
}

}  // namespace intrigue
