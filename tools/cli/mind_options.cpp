#include "mind_options.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <cmath>

namespace intrigue::cli {
namespace {

/// Stores one `key=value` of a character's, or returns false.
using Store = std::function<bool(const std::string& character, const std::string& key, double value)>;

std::pair<std::string, std::string> cut(absl::string_view text, char mark) {
  const std::pair<absl::string_view, absl::string_view> parts = absl::StrSplit(text, absl::MaxSplits(mark, 1));
  return {std::string(absl::StripAsciiWhitespace(parts.first)), std::string(absl::StripAsciiWhitespace(parts.second))};
}

bool may_be_name(const std::string& text) {
  return !text.empty() && !absl::ascii_ispunct(static_cast<unsigned char>(text.front()));
}

/// `Character:key=value,key=value`, with each value from -1 to 1.
Reader settings(std::string expected, Store store) {
  return {[store = std::move(store)](const std::string& text) {
            const auto [character, list] = cut(text, ':');
            for (const absl::string_view setting : absl::StrSplit(list, ',')) {
              const auto [key, digits] = cut(setting, '=');
              double value = 0;
              const bool is_sound = may_be_name(character) && may_be_name(key) && absl::SimpleAtod(digits, &value) &&
                                    std::abs(value) <= 1;
              if (!is_sound || !store(character, key, value)) return false;
            }
            return true;
          },
          std::move(expected)};
}

Reader personality(MindOptions& options) {
  return settings("a name and traits from -1 to 1, such as Tom:O=0.5,A=-1 (O, C, E, A, N or their full names)",
                  [&options](const std::string& character, const std::string& key, double value) {
                    for (std::size_t trait = 0; trait < trait_names.size(); ++trait) {
                      const std::string name(trait_names.at(trait));
                      if (!absl::EqualsIgnoreCase(key, key.size() == 1 ? name.substr(0, 1) : name)) continue;
                      options.traits.push_back({character, static_cast<Trait>(trait), value});
                      return true;
                    }
                    return false;
                  });
}

Reader liking(MindOptions& options) {
  return settings("two names and a value from -1 to 1, such as Tom:Merchant=1",
                  [&options](const std::string& character, const std::string& other, double value) {
                    options.likings.push_back({character, other, value});
                    return true;
                  });
}

Reader tolerance(std::optional<double>& target) {
  return {[&target](const std::string& value) {
            double& parsed = target.emplace();
            return absl::SimpleAtod(value, &parsed) && parsed >= 0;
          },
          "a number that is 0 or more, or inf"};
}

template <class Switch>
Reader turn(Switch& target, bool on) {
  return {[&target, on](const std::string&) {
    target = on;
    return true;
  }};
}

}  // namespace

std::vector<Option> mind_options(MindOptions& options) {
  return {{"--emotions", "", "Relief, HappyFor and Gloating are reasons too (default: if anyone has a liking)",
           turn(options.emotions, true)},
          {"--no-emotions", "", "Only a rise in utility is a reason", turn(options.emotions, false)},
          {"--ungated", "", "Anyone's gain or loss is a reason, liked or not", flag(options.ungated)},
          {.name = "--personality",
           .value_name = "NAME:TRAIT=X,...",
           .help = "Traits from -1 to 1, such as Tom:O=0.5,A=-1 (repeatable)",
           .reader = personality(options),
           .repeatable = true},
          {.name = "--liking",
           .value_name = "NAME:OTHER=X,...",
           .help = "From -1 to 1, such as Tom:Merchant=1 (repeatable)",
           .reader = liking(options),
           .repeatable = true},
          {"--tolerance", "X", "How far below their best score characters go (default 0; inf: no personality)",
           tolerance(options.tolerance)},
          {"--scoring", "RULE", "How traits score a plan: signed (default) or published",
           choice(options.scoring, {{"signed", Scoring::signed_sum}, {"published", Scoring::published_norm}})},
          {"--commitment", "", "Characters keep to what they have set out to do (default: only in play)",
           turn(options.commitment, true)},
          {"--no-commitment", "", "Characters may change course at any step", turn(options.commitment, false)}};
}

Option no_feelings(MindOptions& options) {
  return {"--no-feelings", "", "Do not work out what everyone feels at each step", turn(options.appraise, false)};
}

}  // namespace intrigue::cli
