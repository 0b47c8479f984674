#include "command.hpp"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <cmath>

namespace intrigue::cli {

std::optional<std::string> Option::accept(const std::string& value) const {
  if (reader.read(value)) return std::nullopt;
  return fmt::format("{} takes {}, not \"{}\".", name, reader.expected, value);
}

Reader flag(bool& target) {
  return {[&target](const std::string&) { return target = true; }};
}

Reader text(std::optional<std::string>& target) {
  return {[&target](const std::string& value) { return !target.emplace(value).empty(); }, "some text"};
}

Reader text(std::string& target) {
  return {[&target](const std::string& value) { return !target.assign(value).empty(); }, "some text"};
}

Reader number(std::optional<double>& target) {
  return {[&target](const std::string& value) {
            double& parsed = target.emplace();
            return absl::SimpleAtod(value, &parsed) && std::isfinite(parsed);
          },
          "a number"};
}

Reader whole_number(std::int64_t least, std::int64_t most, std::function<void(std::int64_t)> store) {
  return {[least, most, store = std::move(store)](const std::string& value) {
            std::int64_t parsed = 0;
            if (!absl::SimpleAtoi(value, &parsed) || parsed < least || parsed > most) return false;
            store(parsed);
            return true;
          },
          fmt::format("a whole number from {} to {}", least, most)};
}

Reader count(std::uint64_t& target) {
  return {[&target](const std::string& value) { return absl::SimpleAtoi(value, &target); },
          "a whole number from 0 to 2^64 - 1"};
}

Reader small_count(std::uint32_t& target, std::uint32_t most) {
  return whole_number(0, most, [&target](std::int64_t value) { target = static_cast<std::uint32_t>(value); });
}

Reader one_of(const std::vector<std::string>& words, std::function<void(std::size_t)> store) {
  return {[words, store = std::move(store)](const std::string& value) {
            for (std::size_t position = 0; position < words.size(); ++position) {
              if (!absl::EqualsIgnoreCase(words[position], value)) continue;
              store(position);
              return true;
            }
            return false;
          },
          fmt::format("one of {}", fmt::join(words, ", "))};
}

}  // namespace intrigue::cli
