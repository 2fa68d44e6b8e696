// Whole bouts against the opponent, played by scripts.
#pragma once

#include "tests/app/game/flailing.hpp"
#include "tests/app/game/strikes.hpp"

namespace marionette::testing {

struct BoutResult {
    game::Bout::Phase phase = game::Bout::Phase::fight;
    double seconds = 0;
    double longest_peace_s = 0; ///< In a round, between the starts of the opponent's cuts and thrusts.
    game::Bout::Tally tally;
    game::Bout::Wounds wounds{};

    [[nodiscard]] bool won() const { return phase == game::Bout::Phase::won; }
    [[nodiscard]] bool lost() const { return phase == game::Bout::Phase::lost; }
};

/// Gives the player's pose for the next frame, from the time and the clashes of the last frame.
using Script = std::function<FlailPose(const Sparring& play, std::span<const game::Clash> clashes, double dt)>;

/// A bout that has not ended in five minutes is given up.
[[nodiscard]] BoutResult play_bout(const game::DuelOptions& options, const Script& script, const Watcher& watcher = {});

[[nodiscard]] Script flailing(const Flail& flail, double hertz, std::uint64_t seed);
/// By a ScriptedFencer.
[[nodiscard]] Script fencing(std::uint64_t seed);

/// Between two of the computer's fighters, from the first one's side.
[[nodiscard]] BoutResult play_computers(const std::array<game::Rung, 2>& rungs,
                                        const std::array<game::Difficulty, 2>& difficulties, std::uint64_t seed);

} // namespace marionette::testing
