// Text comes from a grammar: `$name` stands for a random choice among the phrases of that name, and a phrase listed
// twice is twice as likely. Purely random actions seldom make a story, so each problem has a spine of *stages*, each
// opened by the one before, and utilities that mostly point along it. Everything else is noise around the spine.
#include "reference/random_problem.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

namespace intrigue::reference {
namespace {

using Phrases = std::vector<std::string>;
using Grammar = std::map<std::string, Phrases>;

constexpr std::string_view declarations = R"(type place;
type room : place;
type nothing;
entity Hall : room;
entity Yard : place;
property lit() : boolean;
property has(c : character) : boolean;
property at(c : character) : place;
property key() : place;
property owner() : character;
property n() : number;
property m() : number;
property safe(p : place) : boolean;
property calm() : boolean;
property wary() : boolean;
property rumour() : boolean;
)";

Grammar plain_grammar() {
  return {
      {"place", {"Hall", "Yard"}},
      {"digit", {"0", "1", "1", "2"}},
      {"order", {"==", "!=", "<", "<=", ">", ">="}},
      {"site", {"$place", "$place", "key()", "at($who)", "?", "(if($fact) $place else key())"}},
      {"amount",
       {"$digit", "n()", "m()", "(n() + $digit)", "(n() - m())", "(n() * m())", "(m() / 2)",
        "(if($fact) $digit else m())", "(sum(v : character) (if(has(v)) 1 else 0))"}},
      {"fact",
       {"lit()", "lit()", "has($who)", "has($who)", "(at($who) == $place)", "(at($who) == at($who))",
        "(key() == $site)", "(key() != $site)", "(key() : room)", "(owner() == $who)", "(n() $order $digit)",
        "(m() $order $amount)", "safe($place)", "calm()", "$stage", "$stage"}},
      {"test",
       {"$fact", "$fact", "$fact", "(!$fact)", "(!$fact)", "($test | $fact)", "($fact & $test)", "(!($test & $fact))",
        "(exists(v : character) (has(v) | (at(v) == $place)))", "(!(forall(v : character) (at(v) == key())))",
        "(if($fact) $fact else $test)", "(!(if($fact) $fact))"}},
      {"likely", {"$test", "($test | $test)", "($test | (!$fact))", "(!($fact & $test))"}},
      {"set",
       {"lit()", "(!lit())", "(lit() = $test)", "has($who)", "(!has($who))", "(at($who) = $site)", "(key() = $site)",
        "(key() = $place)", "(owner() = $who)", "(n() = (n() + 1))", "(n() = $amount)", "(m() = $amount)", "(m() = ?)",
        "(forall(v : character) (has(v) = (at(v) == $place)))"}},
      // Stages are set only under a test or in a mind, since two plain assignments to one fluent are an error.
      {"change", {"$set", "$set", "$shift"}},
      {"side",
       {"$set", "$set", "(if($test) $change)", "(if($test) $change else $change)",
        "(if($fact) $change elseif($test) $change)", "((if($test) (n() = $amount)) & (if($test) (n() = $digit)))"}},
      {"lie",
       {"believes($who, $change)", "believes($who, $shift)", "believes($who, believes($who, $change))",
        "believes($who, (if($fact) $change))", "(believes($who, key()) = $site)", "(believes($who, n()) = $amount)",
        "(if($test) believes($who, $change))", "(forall(w : character) believes(w, $shift))",
        "(believes($who, lit()) & believes($who, believes($who, (!lit()))))"}},
      {"watch",
       {"(c == $who)", "(c != $who)", "(c != $who)", "(at(c) == at($who))", "((c == $who) | (at(c) == $place))",
        "((c == $who) | has(c))", "((c == $who) | $test)", "False"}},
      {"mistake",
       {"$shift", "$shift", "$shift", "lit()", "(!lit())", "has($who)", "(key() = $place)", "(key() = ?)",
        "(at($who) = $place)", "(n() = $digit)", "(n() = ?)", "(m() = n())", "(!safe($place))", "safe($place)"}},
      {"delusion",
       {"believes($who, $mistake)", "believes($who, $mistake)", "believes($who, believes($who, $mistake))",
        "believes($who, believes($who, $mistake))", "believes($who, believes($who, believes($who, $mistake)))"}},
      {"near", {"has(c)", "(at(c) == $place)", "(c == $who)", "lit()"}},
      {"trigger",
       {"(c : character) { precondition: $near & lit() & !believes(c, lit()); effect: believes(c, lit()); }",
        // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): long texts are split.
        "(c : character) { precondition: $near & (believes(c, $gauge) != $gauge); effect: believes(c, $gauge) = "
        "$gauge; }",
        "(c : character) { precondition: $near & (believes(c, $gauge) != $gauge); effect: believes(c, $gauge) = "
        "$gauge; }",
        "(c : character, p : place) { precondition: (at(c) == p) & (key() == p) & (believes(c, key()) != p);"
        " effect: believes(c, key()) = p; }",
        "(c : character, p : place) { precondition: (at(c) == p) & (key() != p) & (believes(c, key()) == p);"
        " effect: believes(c, key()) = ?; }",
        "(c : character) { precondition: believes(c, $test & !wary()); effect: believes(c, wary()); }",
        "() { precondition: $test & !calm(); effect: calm(); }",
        "() { precondition: $stage & !wary(); effect: wary() & $set; }",
        "() { precondition: n() > 2; effect: (n() = 0) & (m() = (m() + 1)); }",
        "(c : character) { precondition: $near & $test & (owner() == ?); effect: owner() = c; }"}},
      {"want",
       {"$aim", "$aim", "$aim", "$aim", "($aim | $fact)", "($aim & $likely)", "(if($aim) 2 elseif($test) 1 else 0)",
        "((if($aim) 2 else 0) + (if($stage) 1 else 0))", "((if($aim) 2 else 0) - (if($stage) 1 else 0))",
        "((if($aim) 3 else 0) + $amount)"}},
      {"ending",
       {"$aim", "$aim", "$aim", "($aim & $likely)", "($aim & $stage)", "(if($aim) 1.5 elseif($test) 0.5 else 0)",
        "((if($aim) 1 else 0) + (if($stage) 0.5 else 0))"}},
  };
}

/// Phrases that carry information outward. A problem gets only some, so that no kind hides another.
Grammar outward_grammar() {
  return {
      {"likely", {"($peek | $fact)", "(!$peek)", "$peek", "(believes($who, key()) != $place)"}},
      {"side", {"(if($peek) $change)", "(lit() = $peek)", "(key() = believes($who, key()))", "(if($peek) $shift)"}},
      {"lie",
       {"(believes($who, $gauge) = believes($who, believes($who, $gauge)))", "believes($who, (if($peek) $change))",
        "believes($who, (n() = believes($who, believes($who, n()))))", "believes($who, (lit() = $peek))"}},
      {"watch", {"believes(c, $fact)", "((c == $who) | $peek)", "(!believes(c, believes($who, $fact)))", "(!$peek)"}},
      {"want", {"believes($who, $aim)", "believes($who, believes($who, $aim))", "($aim & (!$peek))", "($aim | $peek)"}},
      {"ending", {"believes($who, $aim)", "($aim & (!believes($who, $aim)))", "believes($who, believes($who, $aim))"}},
  };
}

const Phrases outward_triggers{
    "() { precondition: $peek & !rumour(); effect: rumour(); }",
    "() { precondition: $peek & !rumour(); effect: rumour() & $change; }",
    "(c : character) { precondition: believes(c, $peek & !rumour()); effect: believes(c, rumour()); }",
    "() { precondition: believes($who, believes($who, $stage)) & !rumour(); effect: rumour(); }"};

/// One way to make a stage out of a fluent, `$own`: its first value, tests for being done, and its next value.
struct StageShape {
  std::string type;
  std::string start;
  Phrases done;
  std::string advance;
};

const std::vector<StageShape> stage_shapes{
    {"boolean", "False", {"$own"}, "True"},
    {"boolean", "False", {"$own"}, "True"},
    {"boolean", "True", {"(!$own)"}, "False"},
    {"place", "Hall", {"($own == Yard)", "($own != Hall)", "(!($own : room))"}, "Yard"},
    {"place", "?", {"($own == Yard)", "($own != ?)"}, "Yard"},
    {"number", "0", {"($own > 0)", "($own == 1)", "(!($own < 1))", "($own >= 2)"}, "($own + 1)"},
};

struct Stage {
  std::string done;
  std::string advance;
};

class Writer {
 public:
  explicit Writer(std::uint64_t seed) : dice_(seed), grammar_(plain_grammar()) {}

  RandomProblem write() && {
    problem_.outward = dice_.percent(30);
    harmonious_ = dice_.percent(55);
    write_cast();
    write_stages();
    if (problem_.outward) allow_outward_flow();
    write_start();
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) write_action(stage, stage);
    for (int extra = dice_.between(1, 2); extra > 0; --extra) write_extra_action();
    for (int count = dice_.between(-1, 3); count > 0; --count) write_trigger("$trigger");
    write_utilities();
    for (int count = 0; count < 3; ++count) problem_.questions.push_back(expand("$test"));
    problem_.questions.push_back(expand("$amount"));
    return std::move(problem_);
  }

 private:
  /// Every random choice in a text is made here, from left to right, so no compiler can reorder them.
  std::string expand(std::string_view text) {
    const std::size_t mark = text.find('$');
    if (mark == std::string_view::npos) return std::string(text);
    const std::size_t end = std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", mark + 1), text.size());
    const std::string chosen = expand(dice_.pick(grammar_.at(std::string(text.substr(mark + 1, end - mark - 1)))));
    return std::string(text.substr(0, mark)) + chosen + expand(text.substr(end));
  }
  void say(const std::string& statement) { problem_.text += expand(statement) + ";\n"; }
  void offer(const std::string& name, const Phrases& phrases) {
    grammar_[name].insert(grammar_[name].end(), phrases.begin(), phrases.end());
  }

  /// Whether to put something in the way of the spine.
  bool hinders(std::size_t chance) { return dice_.percent(harmonious_ ? chance / 4 : chance); }

  void write_cast() {
    cast_ = {"Ann", "Bob"};
    if (dice_.percent(35)) cast_.emplace_back("Cal");
    grammar_["who"] = cast_;
    problem_.questions = {"lit()", "key()", "owner()", "n()", "m()", "safe(Hall)", "calm()", "wary()", "rumour()"};
    for (const std::string& who : cast_) {
      say("entity " + who + " : character");
      problem_.questions.push_back("has(" + who + ")");
      problem_.questions.push_back("at(" + who + ")");
    }
    problem_.text += declarations;
  }

  void write_stages() {
    gauges_ = {"key()", "n()"};
    const int count = dice_.between(3, hinders(100) ? 4 : 3);
    for (int i = 0; i < count; ++i) {
      const StageShape shape = dice_.pick(stage_shapes);
      const std::string fluent = "s" + std::to_string(i) + "()";
      grammar_["own"] = {fluent};
      say("property $own : " + shape.type);
      say("$own = " + shape.start);
      const Stage stage{expand(dice_.pick(shape.done)), expand("($own = " + shape.advance + ")")};
      offer("stage", {stage.done});
      offer("shift", {stage.advance, expand("($own = " + shape.start + ")")});
      stages_.push_back(stage);
      gauges_.push_back(fluent);
      problem_.questions.push_back(fluent);
    }
  }

  void allow_outward_flow() {
    grammar_["peek"] = {"believes($who, $stage)", "believes($who, $fact)", "believes($who, believes($who, $stage))",
                        "believes($who, believes($who, $test))",
                        "believes($who, believes($who, believes($who, $fact)))"};
    for (const auto& [name, phrases] : outward_grammar()) {
      if (!dice_.percent(35)) continue;
      offer(name, phrases);
      offer(name, phrases);
    }
    if (dice_.percent(40)) return;
    offer("fact", {"rumour()", "rumour()", "rumour()"});
    offer("shift", {"rumour()"});
    write_trigger(dice_.pick(outward_triggers));
    // This one lifts a fact out from any depth.
    if (dice_.percent(60)) {
      write_trigger("(c : character) { precondition: believes(c, rumour()) & !rumour(); effect: rumour(); }");
    }
  }

  void write_start() {
    for (const std::string& who : cast_) {
      if (dice_.percent(85)) say("at(" + who + ") = $place");
      if (dice_.percent(40)) say("has(" + who + ")");
    }
    for (const char* fact : {"lit()", "key() = $place", "n() = $digit", "safe($place)"}) {
      if (dice_.percent(60)) say(fact);
    }
    if (dice_.percent(12)) say("m() = ?");
    for (int count = dice_.between(0, harmonious_ ? 2 : 4); count > 0; --count) say("$delusion");
    if (dice_.percent(15)) say("$set");
  }

  /// Starts an action's text, and lets its phrases use its parameter.
  std::string open_action() {
    grammar_["gauge"] = {dice_.pick(gauges_)};
    std::string parameter;
    if (dice_.percent(18)) {
      parameter = "x : character";
      offer("who", {"x", "x", "x"});
    } else if (dice_.percent(10)) {
      parameter = "y : place";
      offer("place", {"y", "y", "y"});
    } else if (dice_.percent(4)) {
      parameter = dice_.pick(Phrases{"Hall", "z : nothing", "b : boolean"});
    }
    return "action a" + std::to_string(events_++) + "(" + parameter + ") {\n";
  }

  void close_action(std::string text, bool is_hidden) {
    if (!hinders(10)) text += dice_.percent(18) ? "  consenting: $who, $who;\n" : "  consenting: $who;\n";
    if (is_hidden) text += "  observing(c : character): $watch;\n";
    say(text + "}");
    grammar_["who"] = cast_;
    grammar_["place"] = {"Hall", "Yard"};
  }

  /// An action that advances `stage`, once the first `opened` stages are done.
  void write_action(std::size_t stage, std::size_t opened) {
    std::string text = open_action() + "  precondition: ";
    text += dice_.percent(85) ? "(!" + stages_[stage].done + ")" : "True";
    if (opened > 0) {
      const std::string& before = stages_[opened - 1].done;
      text += dice_.percent(12) ? " & (" + before + " | $fact)" : " & " + before;
    }
    if (hinders(30)) text += " & $likely";
    text += ";\n  effect: ";
    text += hinders(12) ? "(if($likely) " + stages_[stage].advance + ")" : stages_[stage].advance;
    if (dice_.percent(45)) text += " & $side";
    if (dice_.percent(20)) text += " & $lie";
    close_action(text + ";\n", hinders(30));
  }

  void write_extra_action() {
    if (dice_.percent(30)) {
      const std::size_t stage = dice_.below(stages_.size());
      write_action(stage, dice_.below(stage + 1));
      return;
    }
    std::string text = open_action() + "  precondition: $test;\n  effect: ";
    text += dice_.pick(Phrases{"$side", "$shift", "$lie", "$lie", "$side & $lie"});
    close_action(text + ";\n", dice_.percent(50));
  }

  void write_trigger(const std::string& body) {
    grammar_["gauge"] = {dice_.pick(gauges_)};
    say("trigger t" + std::to_string(events_++) + body);
  }

  void aim_between(std::size_t first, std::size_t last) {
    grammar_["aim"] = {stages_[first + dice_.below(last - first + 1)].done};
  }

  void write_utilities() {
    const std::size_t last = stages_.size() - 1;
    aim_between(1, last);
    say("utility(): $ending");
    for (const std::string& who : cast_) {
      aim_between(hinders(30) ? 1 : last, last);
      if (!dice_.percent(3)) say("utility(" + who + "): $want");
    }
  }

  Dice dice_;
  Grammar grammar_;
  Phrases cast_;
  /// Fluents that an event may copy from one mind to another.
  Phrases gauges_;
  std::vector<Stage> stages_;
  int events_ = 0;
  /// Whether people mostly want the same thing and see each other act, so that their plans count on each other.
  bool harmonious_ = false;
  RandomProblem problem_;
};

}  // namespace

RandomProblem random_problem(std::uint64_t seed) { return Writer(seed).write(); }

}  // namespace intrigue::reference
