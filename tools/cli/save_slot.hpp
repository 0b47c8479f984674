// save_slot.hpp: saves a game without costing the user any other file.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "intrigue/play/world.hpp"

namespace intrigue::cli {

/// Failures are thrown as `BadInput`.
class SaveSlot {
 public:
  World load(const GroundProblemPtr& problem, const std::string& path);
  /// Another game's save is first copied to `path.bak`. A file that is no save of this problem is left alone.
  void save(const World& world, const std::string& path);
  /// The file that was last loaded or saved, or else a new one.
  [[nodiscard]] std::string usual_path(const World& world) const;

 private:
  void claim(const std::string& path);

  std::set<std::filesystem::path> own_;
  std::string last_;
};

/// A name in the working folder that no file has: `heist.save`, `heist-2.save` and so on.
[[nodiscard]] std::string unused_save_path(const World& world);

}  // namespace intrigue::cli
