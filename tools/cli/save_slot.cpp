#include "save_slot.hpp"

#include <fmt/core.h>

#include "console.hpp"
#include "intrigue/play/save.hpp"

namespace intrigue::cli {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const std::string& path) {
  std::error_code error;
  return fs::weakly_canonical(path, error);
}

void make_way(const GroundProblemPtr& problem, const std::string& path) {
  std::error_code error;
  if (!fs::exists(path, error) || fs::file_size(path, error) == 0) return;
  if (error || !load(problem, path)) {
    throw bad_usage(fmt::format("{} is not a save of this problem, so it is not replaced.", path),
                    "Save under another name.");
  }
  const std::string backup = path + ".bak";
  fs::copy_file(path, backup, fs::copy_options::overwrite_existing, error);
  if (error) throw bad_usage(fmt::format("cannot copy the older save to {}: {}.", backup, error.message()));
  tell(fmt::format("The game that was in {} is now in {}.\n", path, backup));
}

}  // namespace

World SaveSlot::load(const GroundProblemPtr& problem, const std::string& path) {
  Result<World> world = intrigue::load(problem, path);
  if (!world) throw BadInput{world.diagnostics()};
  claim(path);
  return std::move(*world);
}

void SaveSlot::save(const World& world, const std::string& path) {
  if (!own_.contains(resolved(path))) make_way(world.problem(), path);
  if (const std::optional<Diagnostic> error = intrigue::save(world, path)) throw BadInput{{*error}};
  claim(path);
}

std::string SaveSlot::usual_path(const World& world) const { return last_.empty() ? unused_save_path(world) : last_; }

void SaveSlot::claim(const std::string& path) {
  own_.insert(resolved(path));
  last_ = path;
}

std::string unused_save_path(const World& world) {
  const std::string stem = fs::path(declared(*world.problem()).source.name).stem().string();
  std::string path = stem + ".save";
  std::error_code error;
  for (int number = 2; fs::exists(path, error); ++number) path = fmt::format("{}-{}.save", stem, number);
  return path;
}

}  // namespace intrigue::cli
