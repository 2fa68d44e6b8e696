#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace marionette::game {

enum class Difficulty : std::uint8_t { easy, normal, hard };

/// The command line's names, in the order of Difficulty.
inline constexpr std::array<std::string_view, 3> difficulty_names{"easy", "normal", "hard"};

/// Limits on the sword hand's motion, in metres, radians and seconds.
struct Agility {
    double speed = 0;
    double acceleration = 0;
    double turn_speed = 0;
    double turn_acceleration = 0;
};

struct Skill {
    double reaction_s = 0;
    double switch_delay_s = 0; ///< Extra delay in abandoning a guard against a cut that has begun.
    double lapse_chance = 0;   ///< The chance of missing a wind-up and dropping its guard.
    Agility agility;
    double wind_up_s = 0;
    double cut_speed = 0; ///< Radians a second.
    double rest_s = 0;    ///< The mean time between attacks.
    double open_s = 0;    ///< How long a parry leaves it open.
};

[[nodiscard]] inline const Skill& skill_at(Difficulty difficulty) {
    static constexpr std::array<Skill, 3> skills{{{0.35, 0.25, 0.35, {3.4, 40, 14, 160}, 1.3, 4.5, 3.2, 1.8},
                                                  {0.25, 0.20, 0.04, {3.7, 45, 15, 180}, 0.95, 6, 2.2, 1.4},
                                                  {0.15, 0.08, 0.00, {4.0, 50, 16, 200}, 0.65, 8, 1.4, 1.0}}};
    return skills[static_cast<std::size_t>(difficulty)];
}

} // namespace marionette::game
