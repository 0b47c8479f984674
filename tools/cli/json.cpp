#include "json.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include <nlohmann/json.hpp>

#include "intrigue/search/report.hpp"

namespace intrigue {

NLOHMANN_JSON_SERIALIZE_ENUM(Severity, {{Severity::warning, "warning"}, {Severity::error, "error"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Progress,
                             {{Progress::gave_up, "gave_up"}, {Progress::found, "found"}, {Progress::none, "none"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Verdict, {{Verdict::error, "error"},
                                       {Verdict::valid, "valid"},
                                       {Verdict::impossible_step, "impossible_step"},
                                       {Verdict::unexplained_step, "unexplained_step"},
                                       {Verdict::goal_missed, "goal_missed"},
                                       {Verdict::too_long, "too_long"},
                                       {Verdict::gave_up, "gave_up"}})

namespace cli {
namespace {

using Json = nlohmann::ordered_json;

/// A file's name need not be UTF-8.
std::string dump(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

Json describe(const Fact& fact) {
  return {{"fluent", fact.fluent}, {"value", fact.value}, {"changed", fact.changed}, {"cost", fact.cost}};
}

Json describe(const ChangeOfMind& change) {
  return {{"character", change.character}, {"abandoned", change.abandoned}, {"adopted", change.adopted}};
}

Json describe(const Diagnostic& diagnostic) {
  return {{"severity", diagnostic.severity}, {"file", diagnostic.file},       {"line", diagnostic.line},
          {"column", diagnostic.column},     {"message", diagnostic.message}, {"suggestion", diagnostic.suggestion}};
}

Json describe(Shortfall shortfall) { return shortfall == Shortfall::none ? Json() : Json(to_string(shortfall)); }

Json describe(const Limits& limits) {
  return {{"author", limits.author}, {"character", limits.character}, {"epistemic", limits.epistemic}};
}

Json describe(const Emotion& emotion) {
  return {
      {"name", emotion_names.at(static_cast<std::size_t>(emotion.kind))},
      {"intensity", emotion.intensity},
      {"scaled", emotion.scaled},
      {"toward", emotion.toward.empty() ? Json() : Json(emotion.toward)},
      {"prospect",
       emotion.prospect.empty() ? Json() : Json{{"steps", emotion.prospect}, {"utility", emotion.prospect_utility}}}};
}

Json describe(const RatedPlan& plan) {
  const auto by_feature = [](const auto& values) {
    Json json;
    for (std::size_t at = 0; at < values.size(); ++at) json[std::string(feature_names.at(at))] = values.at(at);
    return json;
  };
  return {{"steps", plan.steps},
          {"final_utility", plan.final_utility},
          {"score", plan.rating.score},
          {"features", by_feature(plan.rating.features)},
          {"shares", by_feature(plan.rating.shares)}};
}

Json describe(const Preference& preference);
Json describe(const Feelings& feelings);
Json describe(const Step& step);
Json describe(const Plan& plan);
Json describe(const Explanation& explanation);

template <class T>
Json describe(const std::vector<T>& items) {
  Json array = Json::array();
  for (const T& item : items) array.push_back(describe(item));
  return array;
}

template <class T>
Json describe(const std::optional<T>& item) {
  return item ? describe(*item) : Json();
}

Json describe(const Preference& preference) {
  return {
      {"own", describe(preference.own)}, {"rival", describe(preference.rival)}, {"tolerance", preference.tolerance}};
}

Json describe(const Feelings& feelings) {
  return {
      {"character", feelings.character}, {"emotions", describe(feelings.emotions)}, {"complete", feelings.complete}};
}

Json describe(const Step& step) {
  return {{"action", step.action},
          {"explanations", describe(step.explanations)},
          {"feelings", describe(step.feelings)},
          {"changes", describe(step.changes)}};
}

Json describe(const Plan& plan) {
  return {{"steps", describe(plan.steps)},         {"goal", describe(plan.goal)},
          {"utility_before", plan.utility_before}, {"utility_after", plan.utility_after},
          {"desires_met", plan.desires_met},       {"desires_lost", plan.desires_lost}};
}

Json describe(const Explanation& explanation) {
  Json json = {{"character", explanation.character}};
  json.update(describe(explanation.plan));
  json["motives"] = describe(explanation.motives);
  json["preference"] = describe(explanation.preference);
  return json;
}

Json describe(const SearchStats& stats, const Timings& timings) {
  using Milliseconds = std::chrono::duration<double, std::milli>;
  return {{"load_ms", Milliseconds(timings.load).count()},
          {"search_ms", Milliseconds(timings.search).count()},
          {"nodes_visited", stats.nodes_visited},
          {"nodes_generated", stats.nodes_generated},
          {"explanations", stats.explanations},
          {"peak_bytes", stats.peak_bytes}};
}

const char* kind_of(Value value) {
  if (value.is_boolean()) return "boolean";
  if (value.is_number()) return "number";
  return value.is_entity() ? "entity" : "unknown";
}

}  // namespace

std::string plan_json(const Planned& planned) {
  const SearchResult& result = planned.result;
  return dump({{"status", result.status},
               {"shortfall", describe(result.shortfall)},
               {"stories", describe(result.stories)},
               {"shortest_proved", result.shortest_proved},
               {"starting_utility", planned.problem ? Json(result.starting_utility) : Json()},
               {"goal", planned.problem ? Json(result.goal) : Json()},
               {"limits", describe(result.limits)},
               {"diagnostics", describe(planned.warnings)},
               {"stats", describe(result.stats, planned.timings)}});
}

std::string problem_json(const GroundProblem& problem, const Timings& timings,
                         const std::vector<Diagnostic>& warnings) {
  const GroundSize size = size_of(problem);
  Json names = Json::array();
  for (std::size_t number = 0; number < declared(problem).character_count; ++number) {
    names.push_back(declared(problem).entities[id_at<EntityId>(number)].name);
  }
  return dump({{"valid", true},
               {"status", Verdict::valid},
               {"characters", declared(problem).character_count},
               {"character_names", names},
               {"fluents", size.fluents},
               {"actions", size.actions},
               {"triggers", size.triggers},
               {"diagnostics", describe(warnings)},
               {"stats", describe({}, timings)}});
}

std::string check_json(const CheckResult& result, const Timings& timings, const std::vector<Diagnostic>& warnings) {
  const bool valid = result.verdict == Verdict::valid;
  Json needless = Json::array();
  for (const std::size_t step : result.needless_steps) needless.push_back(step + 1);
  const bool gave_up = result.verdict == Verdict::gave_up;
  const bool has_reason = !valid && !result.reason.empty();
  return dump({{"valid", gave_up ? Json() : Json(valid)},
               {"status", result.verdict},
               {"shortfall", describe(result.shortfall)},
               {"step", names_a_step(result.verdict) || (gave_up && has_reason) ? Json(result.step + 1) : Json()},
               {"reason", has_reason ? Json(result.reason) : Json()},
               {"story", valid ? describe(result.story) : Json()},
               {"needless_steps", valid && result.needless_steps_known ? needless : Json()},
               {"goal", result.goal},
               {"limits", describe(result.limits)},
               {"diagnostics", describe(warnings)},
               {"stats", describe(result.stats, timings)}});
}

std::string space_json(const Space& space, const Timings& timings, const std::vector<Diagnostic>& warnings) {
  const std::string rest = dump({{"status", space.complete() ? "complete" : "gave_up"},
                                 {"shortfall", describe(space.shortfall)},
                                 {"goal", space.depths.empty() ? Json() : Json(space.goal)},
                                 {"limits", describe(space.limits)},
                                 {"diagnostics", describe(warnings)},
                                 {"stats", describe(space.stats, timings)}});
  // The JSON library would round the counts that pass 64 bits.
  std::string depths = absl::StrReplaceAll(to_json(space.depths), {{"\n", "\n  "}});
  absl::StripTrailingAsciiWhitespace(&depths);
  return "{\n  \"depths\": " + depths + ',' + rest.substr(1);
}

std::string mind_json(const Portrait& portrait, const std::vector<Diagnostic>& warnings) {
  return dump({{"status", portrait.shortfall == Shortfall::none ? "complete" : "gave_up"},
               {"shortfall", describe(portrait.shortfall)},
               {"character", portrait.character},
               {"emotions", describe(portrait.emotions)},
               {"plans", describe(portrait.plans)},
               {"diagnostics", describe(warnings)}});
}

std::string value_json(const Problem& problem, Value value) {
  return dump({{"value", to_string(problem, value)}, {"kind", kind_of(value)}});
}

std::string gave_up_json(const std::string& answer, Shortfall shortfall) {
  return dump({{answer, nullptr}, {"status", Verdict::gave_up}, {"shortfall", describe(shortfall)}});
}

std::string bad_input_json(const std::vector<Diagnostic>& diagnostics) {
  return dump({{"valid", false}, {"status", Verdict::error}, {"diagnostics", describe(diagnostics)}});
}

}  // namespace cli
}  // namespace intrigue
