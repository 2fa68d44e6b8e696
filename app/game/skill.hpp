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
    double switch_delay_s = 0;     ///< Extra delay in abandoning a guard against a cut that has begun.
    double lapse_chance = 0;       ///< Of missing a wind-up and dropping its guard.
    double early_guard_chance = 0; ///< Of reaching out to stop a cut as it starts, before it can become a feint.
    Agility agility;
    double wind_up_s = 0;
    double unevenness = 0;     ///< A wind-up is up to this share longer or shorter, to upset the timing of a parry.
    double cut_speed = 0;      ///< Radians a second.
    double rest_s = 0;         ///< The mean time between attacks.
    double open_s = 0;         ///< How long a parry leaves it open.
    double riposte_chance = 0; ///< Of answering a cut that it has blocked.
};

[[nodiscard]] inline const Skill& skill_at(Difficulty difficulty) {
    static constexpr std::array<Skill, 3> skills{
        {{0.35, 0.25, 0.35, 0.0, {3.4, 40, 14, 160}, 1.2, 0.05, 4.5, 1.9, 1.8, 0.3},
         {0.25, 0.20, 0.04, 0.55, {3.7, 45, 15, 180}, 0.7, 0.25, 6.5, 1.6, 1.4, 0.6},
         {0.15, 0.04, 0.00, 0.97, {4.0, 50, 16, 200}, 0.58, 0.35, 8, 1.2, 1.0, 0.9}}};
    return skills[static_cast<std::size_t>(difficulty)];
}

} // namespace marionette::game
