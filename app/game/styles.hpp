// The ladder of opponents, and their moves.
#pragma once

#include "app/game/skill.hpp"
#include "app/game/weapons.hpp"

namespace marionette::game {

/// One attack of a combination. Turns are in eighths of a circle, and a combination is played either way round.
struct Move {
    enum class Kind : std::uint8_t { cut, thrust };

    Kind kind = Kind::cut;
    int turn = 0;       ///< From the line of the move before. The first goes into an open line.
    double wind_up = 1; ///< As a share of the skill's.
    int feint = 0;      ///< If not 0, it starts on its line, and lands on one that is this far round.
};

struct Combination {
    Difficulty from; ///< The lowest difficulty at which it is used.
    int weight;      ///< How often it is chosen, beside the others.
    std::span<const Move> moves;
};

struct Style {
    std::string_view title;
    std::string_view hint; ///< What to know about it, in a line.
    Weapons weapons;
    double tempo;        ///< Scales the time that its attacks take.
    double measure_m;    ///< The distance that it likes, from its feet to the other's head.
    double restlessness; ///< Scales how much it advances, retreats and circles.
    std::span<const Combination> combinations;
};

/// The rungs of the ladder, from the first.
enum class Rung : std::uint8_t { sabre, buckler, longsword };
inline constexpr std::array<std::string_view, 3> rung_names{"sabre", "buckler", "longsword"};

[[nodiscard]] const Style& style_of(Rung rung);

} // namespace marionette::game
