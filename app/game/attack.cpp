#include "app/game/attack.hpp"

namespace marionette::game {
namespace {

/// The defender's left is the attacker's right. A forearm reaches the lowest line only by rolling to its left.
double roll_of(Line line) {
    const int index = static_cast<int>(line);
    return (line < Line::low ? -index : cutting_lines - index) * full_turn / cutting_lines;
}

/// A cut from above is aimed at the neck, and the others lower, at the chest.
Vec3 aim_point(Line line, const Vec3& head) {
    return head - Vec3{0, line == Line::thrust ? 0.3 : 0.26 - 0.06 * std::cos(roll_of(line)), 0};
}

/// With the hand as near to `hand` as it reaches, and the point toward `aim`.
Stance pointing_at(const Vec3& aim, const Vec3& hand, const Weapons& weapons) {
    const Vec3 reached = within_reach(hand, weapons.two_handed);
    return {reached, 0, std::atan2(std::max(reached.z - aim.z, 0.6), aim.y - reached.y)};
}

} // namespace

Line turned(Line line, int eighths) {
    return static_cast<Line>(((static_cast<int>(line) + eighths) % cutting_lines + cutting_lines) % cutting_lines);
}

Stance wound_up(Line line, const Vec3& head, const Weapons& weapons) {
    if (line == Line::thrust) {
        const Vec3 aim = aim_point(line, head);
        return pointing_at(aim, {std::clamp(aim.x, -0.2, 0.2), aim.y - 0.22, 0}, weapons);
    }
    // A low blade is drawn back less, to clear its own legs and the floor, and so that a guard at the waist meets it.
    const double roll = roll_of(line);
    const double low = std::max(-std::cos(roll), 0.0);
    const Vec3 centre{weapons.two_handed ? 0.02 : 0.14, 1.42, -0.26};
    return {within_reach(centre + (0.36 - 0.2 * low) * side_at(roll), weapons.two_handed), roll,
            -0.4 + (1.05 + weapons.length - blade_length) * low};
}

Stance feinting(Line line, const Vec3& head, const Weapons& weapons) {
    const Stance from = wound_up(line, head, weapons);
    return {glm::mix(from.hand, struck(line, head, weapons).hand, 0.3), from.roll, std::max(from.tilt + 0.3, 0.45)};
}

Stance struck(Line line, const Vec3& head, const Weapons& weapons) {
    const Vec3 aim = aim_point(line, head);
    if (line == Line::thrust) {
        return pointing_at(aim, {aim.x, aim.y - 0.08, -0.62}, weapons);
    }
    const double roll = roll_of(line);
    return {within_reach(Vec3{aim.x, aim.y, -0.6} - 0.06 * side_at(roll), weapons.two_handed), roll, 1.95};
}

double striking_distance(Line line, const Weapons& weapons) {
    return weapons.length + (line == Line::thrust ? 0.42 : 0.36) - (weapons.two_handed ? 0.08 : 0);
}

Line open_line(const Sighting& seen, const Weapons& faced, Line last, Dice& dice) {
    constexpr double margin_m = 0.1;
    const Segment blade = blade_of(seen.sword, faced.length);
    const auto is_covered = [&](Line line) {
        // A cut sweeps the half of a plane that lies to one side of the line from the attacker to its aim.
        const Vec3 side = side_at(roll_of(line));
        const Vec3 normal = glm::cross(side, Vec3{0, 0, 1});
        const Vec3 aim = aim_point(line, seen.head);
        const double from = glm::dot(blade.from - aim, normal);
        const double to = glm::dot(blade.to - aim, normal);
        const Vec3 nearest = glm::mix(blade.from, blade.to, from == to ? 1 : std::clamp(from / (from - to), 0.0, 1.0));
        const auto is_in_the_way = [&](const Vec3& point, double radius) {
            return std::abs(glm::dot(point - aim, normal)) < radius && glm::dot(point - aim, side) > -radius;
        };
        return is_in_the_way(nearest, margin_m) || (faced.buckler && is_in_the_way(seen.off_hand, buckler_radius));
    };
    std::array<Line, cutting_lines> open{};
    int count = 0;
    for (int index = 0; index < cutting_lines; ++index) {
        if (const auto line = static_cast<Line>(index); line != last && !is_covered(line)) {
            open[count++] = line;
        }
    }
    return count > 0 ? open[dice.below(count)] : turned(last, 1 + dice.below(cutting_lines - 1));
}

} // namespace marionette::game
