// search/character_model.hpp: where emotion and personality plug into the search.
#pragma once

#include <memory>
#include <optional>

#include "intrigue/lang/diagnostic.hpp"
#include "intrigue/search/consent.hpp"

namespace intrigue {

struct Workshop;

class CharacterModel {
 public:
  CharacterModel() = default;
  CharacterModel(const CharacterModel&) = delete;
  CharacterModel& operator=(const CharacterModel&) = delete;
  virtual ~CharacterModel() = default;

  virtual Consent& consent() = 0;
  /// Whether anything but a rise in one's own utility is a reason.
  [[nodiscard]] virtual bool has_emotions() const = 0;
  /// What `who` feels as their beliefs go from one world to the other. Nothing if the slice ended: ask again.
  virtual std::optional<Feelings> feelings(CharacterId who, WorldId before, WorldId after, Horizon horizon) = 0;

  virtual void forget() = 0;
  [[nodiscard]] virtual std::size_t bytes() const = 0;
};

/// Null if neither the options nor the problem ask for emotion or personality. The `mind` layer defines this.
Result<std::unique_ptr<CharacterModel>> make_character_model(Workshop& shop, const MindOptions& options);

}  // namespace intrigue
