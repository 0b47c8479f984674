// search/plain_consent.hpp: consent by a rise in utility alone.
#pragma once

#include <memory>

#include "intrigue/search/workshop.hpp"

namespace intrigue {

[[nodiscard]] std::unique_ptr<Consent> make_plain_consent(Workshop& shop);

}  // namespace intrigue
