#pragma once

#include "app/game/replay.hpp"
#include "app/game/swordplay.hpp"

namespace marionette::game {

inline constexpr int full_health = 100;
inline constexpr int rounds_to_win = 2;

enum class Mode : std::uint8_t { bout, practice, drill };

/// The rules of a fight between any two controllers: health, rounds and the first fighter's score.
class Bout {
public:
    enum class Phase : std::uint8_t { practice, salute, fight, round_over, won, lost, drill, drill_over };

    /// Each array has the player's first.
    struct Tally {
        std::array<int, 2> health{full_health, full_health};
        std::array<int, 2> rounds{};
        std::array<int, 2> hits{};
        std::array<int, 2> blocks{};
        int score = 0; ///< In a drill, the attacks that were blocked.
    };

    /// How many times the player was hit from each Line, for each Cause.
    using Wounds = std::array<std::array<int, line_names.size()>, cause_names.size()>;

    Bout(const std::array<Entrant, 2>& entrants, Mode mode);

    /// Appends the clashes of that much more time.
    void advance(double seconds, std::vector<Clash>& clashes);

    [[nodiscard]] const Swordplay& swordplay() const { return swordplay_; }
    [[nodiscard]] Mode mode() const { return mode_; }
    [[nodiscard]] Phase phase() const { return phase_; }
    [[nodiscard]] double phase_s() const { return phase_s_; }
    [[nodiscard]] bool is_over() const;
    [[nodiscard]] const Tally& tally() const { return tally_; }
    [[nodiscard]] const Wounds& wounds() const { return wounds_; }
    [[nodiscard]] const Replay& replay() const { return replay_; }

private:
    [[nodiscard]] Order order_for(std::size_t fighter) const;
    void score(const Clash& clash);
    void advance_phase();
    void enter(Phase phase);

    Swordplay swordplay_;
    Mode mode_;
    Phase phase_;
    double phase_s_ = 0;
    double pace_ = 1;
    Tally tally_;
    Wounds wounds_{};
    Replay replay_;
};

} // namespace marionette::game
