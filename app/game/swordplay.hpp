#pragma once

#include "app/game/opponent.hpp"

#include <vector>

namespace marionette::game {

enum class Fighter : std::uint8_t { player, opponent };

/// The trace's names, in the order of Fighter.
inline constexpr std::array<std::string_view, 2> fighter_names{"player", "opponent"};

struct Clash {
    /// A touch is contact with no outcome. A parry is a block that the player swung into.
    enum class Kind : std::uint8_t { touch, block, parry, hit, riposte };

    Kind kind = Kind::touch;
    Fighter by = Fighter::player; ///< Who blocked, or who landed the hit.
    Vec3 position{0};
    double speed = 0; ///< The relative speed at the contact, in metres a second.

    [[nodiscard]] bool wounds() const { return kind == Kind::hit || kind == Kind::riposte; }
};

struct PlayerPose {
    Rigid head;
    Rigid grip;         ///< The tracked sword hand.
    bool steady = true; ///< False while the pose is being eased or has jumped; the blade then collides with nothing.
};

/// Moves both fighters' swords and detects their clashes. Duel does the scoring.
class Swordplay {
public:
    /// `place` is the opponent's position on the floor.
    Swordplay(Difficulty difficulty, std::uint64_t seed, const Rigid& place);

    /// `dt` may be 0. The result is valid until the next step.
    std::span<const Clash> step(const PlayerPose& player, OpponentMode mode, SolverKind solver, double dt);

    /// Teleports the opponent, and clears its memory of the player.
    void place_opponent(const Rigid& place);

    [[nodiscard]] const Fencer& fencer() const { return fencer_; }
    [[nodiscard]] const Opponent& opponent() const { return opponent_; }
    /// The player's sword: at the tracked hand, unless the other blade holds it back.
    [[nodiscard]] const Rigid& sword() const { return sword_; }
    [[nodiscard]] const Rigid& real_grip() const { return grip_; }

private:
    void resolve_opponent_attack(const Rigid& head, const Move& hand, const Move& sword, Move& other, double dt);
    void resolve_player_swing(const Move& hand, const Move& sword, const Move& other, double dt);
    void track_swing(const Move& hand, double dt);
    [[nodiscard]] Move follow_hand(const Move& hand, double dt);
    [[nodiscard]] bool is_attack(const Move& hand, const Vec3& contact, double dt) const;
    void end_swing(const Move& hand, const Clash& clash);

    Fencer fencer_;
    Opponent opponent_;
    double now_ = 0;
    PoseHistory sword_history_; ///< The sword as drawn, which the opponent sees.
    PoseHistory hand_history_;  ///< The tracked hand, which decides wounds.
    bool started_ = false;
    Rigid grip_;
    Rigid sword_;
    double stuck_s_ = 0;
    double last_blade_contact_ = -1;
    double last_outcome_ = -10;
    double last_blocked_ = -10;       ///< When the opponent last blocked.
    std::optional<Vec3> ended_swing_; ///< The tip's direction, while a swing that has had its outcome goes on.
    bool attack_landed_ = false;
    std::vector<Clash> clashes_;
};

} // namespace marionette::game
