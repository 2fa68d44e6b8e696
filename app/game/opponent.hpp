#pragma once

#include "app/game/guard.hpp"

#include <random>

namespace marionette::game {

/// How much the opponent may do.
enum class Conduct : std::uint8_t { stand, follow, fight, kneel };

/// The opponent's mind. All that it knows of the player is a reaction time old.
class Opponent {
public:
    enum class Act : std::uint8_t { defend, wind_up, cut, recoil, open };

    Opponent(Difficulty difficulty, std::uint64_t seed);

    /// Walks the fencer and wields its sword, and gives the sword's motion. `dt` is above 0.
    Move step(const Trail& player, double now, Conduct conduct, Fencer& fencer, double dt);

    /// Its cut was met: by a parry, which opens it, or by a plain block.
    void on_blocked(bool parried);
    /// It gives ground, and then comes back the sooner.
    void on_wounded();

    [[nodiscard]] Act act() const { return act_; }
    /// From 0 to 1 through a wind-up, and 1 in the cut.
    [[nodiscard]] double menace() const;
    /// These two are in the fencer's frame.
    [[nodiscard]] const Threat& threat() const { return threat_; }
    [[nodiscard]] const Stance& goal() const { return goal_; }

private:
    void begin(Act act);
    void read(const Threat& seen, double dt);
    void decide(Conduct conduct, const Fencer& fencer, const Vec3& head, double dt);
    void keep_distance(const Vec3& head, Conduct conduct, double now, Fencer& fencer, double dt) const;
    [[nodiscard]] bool lapses(const Threat& seen);
    [[nodiscard]] double chance();

    Skill skill_;
    std::mt19937_64 random_;
    Threat threat_;
    Vec3 read_line_{0}; ///< Of the wind-up that it last read, or failed to.
    double read_for_s_ = 0;
    double doubt_s_ = 0; ///< How long the blade has been off the line of a cut that began.
    bool lapsed_ = false;
    Act act_ = Act::defend;
    double act_s_ = 0;
    double rest_left_s_;
    double retreat_s_ = 0;
    double attack_roll_ = 0;
    Stance goal_ = ready_stance;
};

} // namespace marionette::game
