#pragma once

#include "app/game/contacts.hpp"
#include "app/game/controller.hpp"

namespace marionette::game {

/// One side of a fight. The controller must outlive the fight.
struct Entrant {
    Controller& controller;
    Weapons weapons;
    double open_s = 1; ///< How long a parry leaves it open.
};

/// Two fighters and their controllers, on a fixed time step. Bout does the scoring.
class Swordplay {
public:
    /// Without `punishes_flailing`, no blade goes wild.
    Swordplay(const std::array<Entrant, 2>& entrants, bool punishes_flailing);

    /// Adds to the time that the fight has to catch up with.
    void pass(double seconds) { time_ += seconds; }
    [[nodiscard]] bool is_tick_due() const;
    /// Appends the tick's clashes.
    void tick(const std::array<Order, 2>& orders, double pace, std::vector<Clash>& clashes);

    /// All that has been passed, which is up to a tick ahead of the fighters.
    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] const Fighter& fighter(std::size_t index) const { return fighters_[index]; }
    /// A tick before `time`, so that motion is smooth at any frame rate.
    [[nodiscard]] Posture shown(std::size_t index) const;

private:
    [[nodiscard]] double now() const { return static_cast<double>(ticks_) * tick_s; }

    std::array<Controller*, 2> controllers_;
    std::array<double, 2> open_s_;
    std::array<Fighter, 2> fighters_;
    double time_ = 0;
    std::int64_t ticks_ = 0;
    double paused_until_ = 0;
};

} // namespace marionette::game
