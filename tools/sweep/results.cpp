#include "results.hpp"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "cli/console.hpp"

namespace intrigue::sweep {
namespace {

std::string header() {
  return fmt::format("{},{}", fmt::join(setting_columns(), ","), fmt::join(result_columns(), ","));
}

/// A row is always one line, so that a torn one can be told from the rest.
std::string joined(const Fields& fields, const std::vector<std::string>& columns) {
  std::vector<std::string> parts;
  for (const std::string& column : columns) {
    std::string text = fields.contains(column) ? fields.at(column) : "";
    // Spreadsheets would take such a file name for a formula.
    if (column == "problem" && text.find_first_of("=+-@\t") == 0) text.insert(0, "./");
    if (text.find_first_of(",\"\r\n") != std::string::npos) {
      text = '"' + absl::StrReplaceAll(text, {{"\"", "\"\""}, {"\r", " "}, {"\n", " "}}) + '"';
    }
    parts.push_back(std::move(text));
  }
  return fmt::to_string(fmt::join(parts, ","));
}

std::string key_of(const Cell& cell) { return joined(cell.settings, setting_columns()); }

}  // namespace

Results::Results(std::filesystem::path path) : path_(std::move(path)) {
  lock();
  if (std::filesystem::is_empty(path_)) write(file_, header() + '\n');
  read();
}

void Results::lock() {
  if (exists(path_) && !is_regular_file(path_)) {
    throw cli::bad_usage(fmt::format("{} is not an ordinary file.", path_.string()));
  }
  struct stat opened {};
  struct stat named {};
  // A sweep that ends between the opening and the locking leaves a new file under the name.
  do {
    file_.reset(std::fopen(path_.c_str(), "a"));
    require(file_ != nullptr);
    if (flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0) {
      require(errno == EWOULDBLOCK);
      throw cli::bad_usage(fmt::format("another sweep is writing {}.", path_.string()));
    }
    require(fstat(fileno(file_.get()), &opened) == 0 && stat(path_.c_str(), &named) == 0);
  } while (opened.st_ino != named.st_ino);
}

void Results::read() {
  std::ifstream in(path_, std::ios::binary);
  require(in.is_open());
  std::size_t number = 0;
  std::uintmax_t whole_bytes = 0;
  bool ours = true;
  for (std::string line; ours && std::getline(in, line) && !in.eof(); ++number) {
    whole_bytes += line.size() + 1;
    if (line.ends_with('\r')) line.pop_back();
    ours = number == 0 ? line == header() || line == "\xEF\xBB\xBF" + header() : line.empty() || remember(line);
  }
  require(!in.bad());
  if (!ours || number == 0) {
    throw cli::bad_usage(fmt::format("line {} of {} is not as a sweep writes it, so the file was left alone.",
                                     std::max<std::size_t>(number, 1), path_.string()),
                         "Give another --output.");
  }
  std::filesystem::resize_file(path_, whole_bytes);
}

bool Results::remember(const std::string& line) {
  std::vector<std::size_t> commas;
  bool quoted = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') quoted = !quoted;
    if (line[at] == ',' && !quoted) commas.push_back(at);
  }
  const std::size_t settings = setting_columns().size();
  if (commas.size() + 1 != settings + result_columns().size()) return false;
  const std::size_t key_end = commas[settings - 1];
  Row row{line.substr(key_end + 1, commas[settings] - key_end - 1), line + '\n'};
  if (row.status.empty()) return false;
  rows_.emplace(line.substr(0, key_end), std::move(row));
  return true;
}

std::string Results::status(const Cell& cell) const {
  const auto row = rows_.find(key_of(cell));
  return row == rows_.end() ? "" : row->second.status;
}

void Results::add(const Cell& cell, const Fields& results) {
  const std::string line = key_of(cell) + ',' + joined(results, result_columns());
  write(file_, line + '\n');
  remember(line);
}

std::size_t Results::sort(const std::vector<Cell>& cells) && {
  std::string text = header() + '\n';
  for (const Cell& cell : cells) {
    if (const auto row = rows_.extract(key_of(cell))) text += row.mapped().line;
  }
  for (const auto& [key, row] : rows_) text += row.line;

  const std::filesystem::path target = canonical(path_);
  std::string draft = target.string() + ".XXXXXX";
  const int descriptor = mkstemp(draft.data());
  require(descriptor >= 0);
  const File sorted(fdopen(descriptor, "w"), std::fclose);
  require(sorted != nullptr);
  write(sorted, text);
  std::filesystem::permissions(draft, std::filesystem::status(target).permissions());
  std::filesystem::rename(draft, target);
  return rows_.size();
}

void Results::write(const File& file, const std::string& text) const {
  require(std::fwrite(text.data(), 1, text.size(), file.get()) == text.size() && std::fflush(file.get()) == 0 &&
          fsync(fileno(file.get())) == 0);
}

void Results::require(bool worked) const {
  if (!worked) throw cli::bad_usage(fmt::format("cannot write {}: {}.", path_.string(), std::strerror(errno)));
}

}  // namespace intrigue::sweep
