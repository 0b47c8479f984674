// results.hpp: the CSV file, which is also the record that a sweep resumes from.
#pragma once

#include <cstdio>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "cell.hpp"

namespace intrigue::sweep {

/// Holds a lock on the file while it lives. Everything here throws `cli::BadInput` if the file cannot be used.
class Results {
 public:
  /// Makes the file, or reads it and drops a torn last line. Leaves it untouched if it is not a sweep's.
  explicit Results(std::filesystem::path path);

  /// Empty if the cell is not finished.
  [[nodiscard]] std::string status(const Cell& cell) const;
  /// The row is on disk when this returns.
  void add(const Cell& cell, const Fields& results);
  /// Replaces the file in one step: the rows of `cells` in their order, then the others, whose number it returns.
  std::size_t sort(const std::vector<Cell>& cells) &&;

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
  struct Row {
    std::string status;
    std::string line;
  };

  void lock();
  void read();
  bool remember(const std::string& line);
  void write(const File& file, const std::string& text) const;
  void require(bool worked) const;

  std::filesystem::path path_;
  File file_{nullptr, std::fclose};
  /// By the text of their settings.
  std::multimap<std::string, Row> rows_;
};

}  // namespace intrigue::sweep
