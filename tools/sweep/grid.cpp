#include "grid.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/console.hpp"
#include "intrigue/lang/parse.hpp"

namespace intrigue::sweep {
namespace {

using Json = nlohmann::json;

template <class T>
T take(Result<T> result) {
  if (!result) throw cli::BadInput{result.diagnostics()};
  cli::tell(result.diagnostics());
  return std::move(*result);
}

/// A value as its reader and the CSV file take it. A list becomes its values, a space apart.
std::string spelling(const Json& value, const Axis& axis) {
  if (value.is_string()) {
    const auto text = value.get<std::string>();
    return axis.keeps_case ? text : absl::AsciiStrToLower(text);
  }
  if (!value.is_array()) return value.dump();
  std::vector<std::string> parts;
  for (const Json& part : value) parts.push_back(part.is_string() ? spelling(part, axis) : part.dump());
  return fmt::to_string(fmt::join(parts, " "));
}

class GridReader {
 public:
  explicit GridReader(std::filesystem::path path) : path_(std::move(path)) {}

  std::vector<Cell> read() && {
    Json grid = parse(take(read_source(path_)).text);
    if (!grid.contains("problems") || !grid["problems"].is_array() || grid["problems"].empty()) {
      refuse("a grid needs a list of \"problems\".", R"(For example: {"problems": ["heist.story"]})");
    }
    const Json problems = grid["problems"];
    grid.erase("problems");
    Work work;
    check(grid, work_axes(work), "", "problems");
    for (const Json& entry : problems) add_entry(entry.is_string() ? Json{{"file", entry}} : entry, grid);
    // Loading comes last, so that a slip in the grid is reported at once.
    for (const auto& source : sources_) take(load(*source, cli::interrupted()));
    return std::move(cells_);
  }

 private:
  [[noreturn]] void refuse(std::string message, std::string suggestion = {}) const {
    throw cli::BadInput{{{.message = std::move(message), .suggestion = std::move(suggestion), .file = path_.string()}}};
  }

  [[nodiscard]] Json parse(const std::string& text) const {
    constexpr int deepest = 8;
    std::vector<std::set<Json>> keys;
    const auto watch = [&](int depth, Json::parse_event_t event, const Json& parsed) {
      if (depth > deepest) refuse("this is nested too deeply to be a grid.");
      if (event == Json::parse_event_t::object_start) keys.emplace_back();
      if (event == Json::parse_event_t::object_end) keys.pop_back();
      if (event == Json::parse_event_t::key && !keys.back().insert(parsed).second) {
        refuse(fmt::format("the key {} is given twice.", parsed.dump()));
      }
      return true;
    };
    try {
      return Json::parse(text, watch);
    } catch (const Json::exception& error) {
      const std::string_view what = error.what();
      refuse(fmt::format("this is not JSON:{}", what.substr(what.find(']') + 1)));
    }
  }

  /// Refuses keys and values that the axes do not take, and makes each value a list.
  void check(Json& object, const std::vector<Axis>& axes, std::string_view prefix, const std::string& also) const {
    for (const auto& item : object.items()) {
      const auto axis = std::ranges::find(axes, std::string(prefix) + item.key(), &Axis::column);
      if (axis == axes.end()) {
        std::vector<std::string> keys;
        if (!also.empty()) keys.push_back(also);
        for (const Axis& known : axes) keys.push_back(known.column.substr(prefix.size()));
        refuse(fmt::format("there is no key \"{}\".", item.key()),
               fmt::format("The keys here are {}.", fmt::join(keys, ", ")));
      }
      Json& values = item.value();
      if (!values.is_array()) values = Json::array({values});
      if (values.empty()) refuse(fmt::format("the list for \"{}\" is empty.", item.key()));
      for (const Json& value : values) {
        if (value.is_null() || axis->reader.read(spelling(value, *axis))) continue;
        refuse(fmt::format("\"{}\" takes {}, not {}.", item.key(), axis->reader.expected, value.dump()));
      }
    }
  }

  /// Every combination of the values in a checked object, the last axis changing fastest.
  [[nodiscard]] std::vector<Fields> cross(const Json& object, const std::vector<Axis>& axes,
                                          std::string_view prefix) const {
    std::vector<Fields> points(1);
    for (const Axis& axis : axes) {
      const Json values = object.value(axis.column.substr(prefix.size()), Json::array({nullptr}));
      check_size(points.size() * values.size());
      for (const Fields& point : std::exchange(points, {})) {
        for (const Json& value : values) {
          const std::string text = value.is_null() ? axis.otherwise : spelling(value, axis);
          points.push_back(point);
          if (!text.empty()) points.back()[axis.column] = text;
        }
      }
    }
    return points;
  }

  void check_size(std::size_t cells) const {
    if (cells > most_cells) refuse(fmt::format("the grid has more than {} cells.", most_cells), "Split it up.");
  }

  void add_entry(Json entry, Json shared) {
    const bool is_file = entry.contains("file");
    const char* kind = is_file ? "file" : "generate";
    if (is_file == entry.contains("generate") || !(is_file ? entry[kind].is_string() : entry[kind].is_object())) {
      refuse(fmt::format("{} is not a problem.", entry.dump()),
             R"(Write "PATH", {"file": "PATH"} or {"generate": {"agents": [2, 4]}}.)");
    }
    Json problem = entry[kind];
    entry.erase(kind);
    Work work;
    const std::vector<Axis> axes = work_axes(work);
    check(entry, axes, "", kind);
    shared.update(entry);
    const std::vector<Fields> runs = cross(shared, axes, "");
    if (!is_file) return add_generated(problem, runs);
    const auto name = problem.get<std::string>();
    check_size(cells_.size() + runs.size());
    add_cells(take(read_source(path_.parent_path() / name)), {{"problem", name}}, runs);
  }

  void add_generated(Json& parameters, const std::vector<Fields>& runs) {
    GenerateOptions scratch;
    const std::vector<Axis> axes = generator_axes(scratch);
    check(parameters, axes, generator_prefix, "");
    const std::vector<Fields> points = cross(parameters, axes, generator_prefix);
    check_size(cells_.size() + points.size() * runs.size());
    for (Fields point : points) {
      GenerateOptions options;
      store(point, generator_axes(options));
      Result<Generated> generated = generate(options);
      if (!generated) {
        std::string where = "It was asked for with";
        for (const auto& [column, value] : point) {
          where += fmt::format(" {}={}", column.substr(generator_prefix.size()), value);
        }
        refuse(generated.diagnostics().front().message, where + '.');
      }
      point.insert({{"problem", "generated"},
                    {"author_limit", fmt::to_string(generated->limits.author)},
                    {"character_limit", fmt::to_string(generated->limits.character)},
                    {"epistemic_limit", fmt::to_string(generated->limits.epistemic)}});
      add_cells({"generated.story", std::move(generated->text)}, point, runs);
    }
  }

  /// A run's settings take the place of the problem's own.
  void add_cells(Source source, Fields own, const std::vector<Fields>& runs) {
    own["content"] = boost::uuids::to_string(boost::uuids::name_generator_sha1(boost::uuids::uuid{})(source.text));
    sources_.push_back(std::make_shared<const Source>(std::move(source)));
    for (Fields settings : runs) {
      settings.insert(own.begin(), own.end());
      settings.erase(settings.at("workload") == "space" ? "author_limit" : "depth");
      if (seen_.insert(settings).second) cells_.push_back({sources_.back(), std::move(settings)});
    }
  }

  std::filesystem::path path_;
  std::vector<std::shared_ptr<const Source>> sources_;
  std::set<Fields> seen_;
  std::vector<Cell> cells_;
};

}  // namespace

std::vector<Cell> read_grid(const std::filesystem::path& path) { return GridReader(path).read(); }

}  // namespace intrigue::sweep
