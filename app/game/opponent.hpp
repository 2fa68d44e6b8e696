#pragma once

#include "app/game/fencer.hpp"
#include "app/game/threat.hpp"

#include <random>

namespace marionette::game {

/// It always defends, unless kneeling. `follow` also keeps its distance, and `fight` also attacks.
enum class OpponentMode : std::uint8_t { stand, follow, fight, kneel };

/// The opponent's AI. It sees the player with a delay of its reaction time.
class Opponent {
public:
    enum class Act : std::uint8_t { defend, wind_up, cut, recoil, open };

    Opponent(Difficulty difficulty, std::uint64_t seed);

    /// Moves the fencer and its sword, and returns the sword's motion. `dt` must be positive.
    Move step(const PoseHistory& player, double now, OpponentMode mode, Fencer& fencer, double dt);

    /// Its cut was stopped. A parry leaves it open to a riposte; a plain block does not.
    void on_blocked(bool parried);
    /// It retreats, and its next attack comes sooner.
    void on_wounded();

    [[nodiscard]] Act act() const { return act_; }
    /// Rises from 0 to 1 during a wind-up, and is 1 during the cut.
    [[nodiscard]] double menace() const;
    /// These two are in the fencer's frame.
    [[nodiscard]] const Threat& threat() const { return threat_; }
    [[nodiscard]] const Stance& goal() const { return goal_; }

private:
    void begin(Act act);
    void update_threat(const Threat& seen, double dt);
    void decide(OpponentMode mode, const Fencer& fencer, const Vec3& head, double dt);
    void keep_distance(const Vec3& head, OpponentMode mode, double now, Fencer& fencer, double dt) const;
    [[nodiscard]] bool lapses(const Threat& seen);
    [[nodiscard]] double random_unit();

    Skill skill_;
    std::mt19937_64 random_;
    Threat threat_;
    Vec3 judged_line_{0}; ///< The line of the last wind-up that it either saw or lapsed on.
    double since_judged_s_ = 0;
    double doubt_s_ = 0; ///< How long the player's blade has been off the line of the cut that it began.
    bool lapsed_ = false;
    Act act_ = Act::defend;
    double act_s_ = 0;
    double cooldown_s_;
    double retreat_s_ = 0;
    double attack_roll_ = 0;
    Stance goal_ = ready_stance;
};

/// Against a cut: the reachable stance that crosses its arc most squarely and is near `now`. Against a thrust: a stance
/// beside its line, which sweeps across once the tip has passed. With no threat: the ready stance.
[[nodiscard]] Stance choose_guard(const Threat& threat, const Stance& now);

} // namespace marionette::game
