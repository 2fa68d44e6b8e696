#pragma once

#include "app/game/dice.hpp"
#include "app/game/fencer.hpp"
#include "app/game/threat.hpp"

namespace marionette::game {

/// What a fencer believes is coming, and where it puts its sword and buckler against that.
class Defence {
public:
    Defence(const Skill& skill, const Weapons& weapons) : skill_(skill), weapons_(weapons) {}

    /// Takes in what it sees now, `dt` after the last time. What it has `foreseen`, it neither misses nor doubts.
    void watch(const Threat& seen, bool foreseen, double dt, Dice& dice);

    /// Its guard leans on a blade that is at rest, so it draws it back.
    void give_room() { answer_ = answer_ == Answer::early_guard ? Answer::close_guard : answer_; }

    /// Sets the goal's stance and buckler. Against a cut: the reachable stance that crosses its arc most squarely and
    /// is near `now`. Against a thrust: one beside its line, which sweeps across once the tip has passed.
    void guard(const Stance& now, Carriage& goal) const;

    [[nodiscard]] const Threat& threat() const { return threat_; }

private:
    enum class Answer : std::uint8_t { close_guard, early_guard, lapse };

    Skill skill_;
    Weapons weapons_;
    Threat threat_;
    Answer answer_ = Answer::close_guard;
    bool has_seen_wind_up_ = false;
    Vec3 judged_line_{0}; ///< Of the wind-up that it chose its answer for.
    double since_judged_s_ = 0;
    double doubt_s_ = 0; ///< How long the other blade has been off the line of the cut that it began.
};

} // namespace marionette::game
