#pragma once

#include "app/game/skill.hpp"
#include "engine/platform/status.hpp"

#include <filesystem>

namespace marionette::game {

/// In the order of Difficulty.
using BestScores = std::array<int, difficulty_names.size()>;

/// docs/duel.md describes the format.
Result<BestScores> read_scores(const std::filesystem::path& path);

/// Keeps the higher of each score and the file's, and makes the folder if need be. A file that cannot be read, such as
/// one from a newer version, is left as it is.
Status save_scores(const BestScores& scores, const std::filesystem::path& path);

} // namespace marionette::game
