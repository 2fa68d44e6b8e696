#pragma once

#include "app/game/styles.hpp"
#include "engine/platform/status.hpp"

#include <filesystem>

namespace marionette::game {

/// What a player has achieved. Arrays are in the order of Difficulty.
struct Scores {
    std::array<int, difficulty_names.size()> best{};
    std::array<int, difficulty_names.size()> ladder{}; ///< How many of its rungs have been climbed.
    int drill = 0;

    bool operator==(const Scores&) const = default;

    /// The first that has not been climbed, or else the last.
    [[nodiscard]] Rung next_rung(Difficulty difficulty) const;
};

/// docs/duel.md describes the format.
Result<Scores> read_scores(const std::filesystem::path& path);

/// Keeps the higher of each figure and the file's, and makes the folder if need be. A file that cannot be read, such as
/// one from a newer version, is left as it is.
Status save_scores(const Scores& scores, const std::filesystem::path& path);

} // namespace marionette::game
