// play/save.hpp: keeps a world, with its director's plan and the cast's intentions.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "intrigue/play/world.hpp"

namespace intrigue {

/// UTF-8 text that holds the whole history by name, so it outlives additions to the problem and changes of order.
[[nodiscard]] std::string to_save(const World& world);
/// A save that is damaged, or that names something the problem lacks, is refused.
Result<World> from_save(const GroundProblemPtr& problem, const Source& save);

/// The file is replaced in one step, so it is never left half written.
[[nodiscard]] std::optional<Diagnostic> save(const World& world, const std::filesystem::path& path);
Result<World> load(const GroundProblemPtr& problem, const std::filesystem::path& path);

}  // namespace intrigue
