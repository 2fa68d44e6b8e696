#include "app/sandbox/scenes/duel/mouse_sword.hpp"

#include "app/game/sweep.hpp"
#include "ik/body/heading.hpp"

#include <algorithm>

namespace marionette::sandbox::duel {
namespace {

constexpr double drawn_back_rad = glm::radians(105.0);
constexpr double fastest_tip = 13;   // Metres a second.
constexpr double fastest_cursor = 6; // Full deflections a second.
constexpr double follow_rate = 30;   // The share of the gap that closes, each second.

Rigid cut(const glm::dvec2& direction, double handed) {
    const double length = glm::length(direction);
    const Vec3 axis = length > 0 ? Vec3{direction.y, -direction.x, 0} / length : Vec3{1, 0, 0};
    const Vec3 arm = glm::angleAxis(0.45 * drawn_back_rad * length, axis) * Vec3{0, 0, -0.44};
    return {Vec3{0.1 * handed, -0.3, -0.14} + arm,
            glm::angleAxis(drawn_back_rad * length, axis) * ik::yawed(0.1 * handed) * ik::pitched(0.03)};
}

} // namespace

Rigid MouseSword::operator()(const Rigid& grip, const glm::dvec2& cursor, bool cutting, std::size_t hand, double dt) {
    const glm::dvec2 change = cursor / std::max(glm::length(cursor), 1.0) - direction_;
    direction_ += change * std::min(1.0, fastest_cursor * dt / std::max(glm::length(change), 1e-9));
    const double handed = hand == 0 ? -1 : 1;
    const Rigid goal = cutting ? cut(direction_, handed) : guard(direction_, handed);
    const double gap = std::max(game::travel(grip, goal), 1e-9);
    return blend(grip, goal, std::min(1 - std::exp(-follow_rate * dt), fastest_tip * dt / gap));
}

/// The blade lies across the line that a cut from that side would take.
Rigid MouseSword::guard(const glm::dvec2& direction, double handed) {
    constexpr double changing_sides = 0.25;
    side_ = std::abs(direction.x) > changing_sides ? std::copysign(1.0, direction.x)
            : direction.y < 0.1                    ? handed
                                                   : side_;
    const double roll = side_ * std::atan2(1.3 * std::max(direction.y, 0.0), std::abs(direction.x) + 0.2);
    const Quat turn = glm::angleAxis(roll, Vec3{0, 0, 1}) * ik::pitched(half_turn / 2 - 0.25);
    const Vec3 crossing{0.34 * direction.x + 0.08 * handed * (1 - glm::length(direction)), 0.22 * direction.y - 0.04,
                        -0.5};
    return {crossing + turn * Vec3{0, 0, 0.3}, turn};
}

} // namespace marionette::sandbox::duel
