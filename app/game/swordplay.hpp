#pragma once

#include "app/game/opponent.hpp"

#include <vector>

namespace marionette::game {

enum class Fighter : std::uint8_t { player, opponent };

/// As the trace spells them, in the order of Fighter.
inline constexpr std::array<std::string_view, 2> fighter_names{"player", "opponent"};

struct Clash {
    /// A touch is contact that decides nothing. A parry is a block that the player swung into.
    enum class Kind : std::uint8_t { touch, block, parry, hit, riposte };

    Kind kind = Kind::touch;
    Fighter by = Fighter::player; ///< Who blocked, or who landed the hit.
    Vec3 position{0};
    double speed = 0; ///< Metres a second, between the two things that met.

    [[nodiscard]] bool wounds() const { return kind == Kind::hit || kind == Kind::riposte; }
};

struct PlayerPose {
    Rigid head;
    Rigid grip;         ///< Of the real sword hand.
    bool steady = true; ///< If not, the hand's motion is not the player's own, and its blade touches nothing.
};

/// Two swords and two bodies, and what comes of their meeting. It keeps no score.
class Swordplay {
public:
    /// `place` is the opponent's, on the floor.
    Swordplay(Difficulty difficulty, std::uint64_t seed, const Rigid& place);

    /// `dt` may be 0. What it gives holds until the next step.
    std::span<const Clash> step(const PlayerPose& player, Conduct conduct, SolverKind solver, double dt);

    /// Moves the opponent at once, and makes it forget what it saw.
    void place_opponent(const Rigid& place);

    [[nodiscard]] const Fencer& fencer() const { return fencer_; }
    [[nodiscard]] const Opponent& opponent() const { return opponent_; }
    /// The player's: at the real hand, unless the other blade holds it back.
    [[nodiscard]] const Rigid& sword() const { return sword_; }
    [[nodiscard]] const Rigid& real_grip() const { return grip_; }

private:
    void meet_attack(const Rigid& head, const Move& hand, const Move& sword, Move& other, double dt);
    void meet_swing(const Move& hand, const Move& sword, const Move& other, double dt);
    void follow_swing(const Move& hand, double dt);
    [[nodiscard]] Move pursue(const Move& hand, double dt);
    [[nodiscard]] bool is_attack(const Move& hand, const Vec3& contact, double dt) const;
    void spend_swing(const Move& hand, const Clash& clash);

    Fencer fencer_;
    Opponent opponent_;
    double now_ = 0;
    Trail seen_; ///< Of the sword as it is drawn.
    Trail hand_; ///< Of the real hand.
    bool started_ = false;
    Rigid grip_;
    Rigid sword_;
    double stuck_s_ = 0;
    double last_steel_ = -1;
    double last_outcome_ = -10;
    double last_blocked_ = -10; ///< When the opponent last blocked.
    std::optional<Vec3> spent_; ///< The way that the tip was going in a swing that has had its outcome.
    bool attack_landed_ = false;
    std::vector<Clash> clashes_;
};

} // namespace marionette::game
