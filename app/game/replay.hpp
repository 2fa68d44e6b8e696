#pragma once

#include "app/game/swordplay.hpp"

namespace marionette::game {

/// The last few seconds of a fight, to be watched again.
class Replay {
public:
    struct Moment {
        std::array<Posture, 2> postures;
        std::array<bool, 2> attacks{};
    };

    /// Call it after each tick, with that tick's clashes.
    void record(const Swordplay& play, std::span<const Clash> clashes);

    [[nodiscard]] double seconds() const { return frames_.seconds(); }
    /// That long after its start. Something must have been recorded.
    [[nodiscard]] Moment at(double seconds) const;
    /// A block or a hit from after `from` until `to`, which are at most a frame of the display apart.
    [[nodiscard]] std::optional<Clash> outcome_between(double from, double to) const;

private:
    static constexpr int ticks_apart = 2;

    struct Frame {
        Moment moment;
        std::optional<Clash> outcome;
    };

    History<Frame, 288, ticks_apart> frames_;
    std::optional<Clash> outcome_; ///< Since the last frame.
    int ticks_ = 0;
};

} // namespace marionette::game
