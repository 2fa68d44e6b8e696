#include "app/sandbox/desktop/mouse_sword.hpp"

#include "app/game/sweep.hpp"
#include "ik/body/heading.hpp"

#include <marionette/geometry.hpp>

#include <algorithm>

namespace marionette::sandbox {
namespace {

constexpr double drawn_back_rad = glm::radians(105.0);
constexpr double fastest_tip = 13; // Metres a second.
constexpr double fastest_way = 6;
constexpr double eagerness = 30; // The share of the gap that closes, each second.

Rigid cut(const glm::dvec2& way, double handed) {
    const double length = glm::length(way);
    const Vec3 axis = length > 0 ? Vec3{way.y, -way.x, 0} / length : Vec3{1, 0, 0};
    const Vec3 arm = glm::angleAxis(0.45 * drawn_back_rad * length, axis) * Vec3{0, 0, -0.44};
    return {Vec3{0.1 * handed, -0.3, -0.14} + arm,
            glm::angleAxis(drawn_back_rad * length, axis) * ik::yawed(0.1 * handed) * ik::pitched(0.03)};
}

} // namespace

Rigid MouseSword::step(const Rigid& grip, const glm::dvec2& cursor, bool cutting, std::size_t hand, double dt) {
    const glm::dvec2 change = cursor / std::max(glm::length(cursor), 1.0) - way_;
    way_ += change * std::min(1.0, fastest_way * dt / std::max(glm::length(change), 1e-9));
    const double handed = hand == 0 ? -1 : 1;
    const Rigid goal = cutting ? cut(way_, handed) : guard(way_, handed);
    const double gap = std::max(game::travel(grip, goal), 1e-9);
    return blend(grip, goal, std::min(1 - std::exp(-eagerness * dt), fastest_tip * dt / gap));
}

/// The blade lies across the line that a cut from that side would take.
Rigid MouseSword::guard(const glm::dvec2& way, double handed) {
    constexpr double changing_sides = 0.25;
    side_ = std::abs(way.x) > changing_sides ? std::copysign(1.0, way.x) : way.y < 0.1 ? handed : side_;
    const double roll = side_ * std::atan2(1.3 * std::max(way.y, 0.0), std::abs(way.x) + 0.2);
    const Quat turn = glm::angleAxis(roll, Vec3{0, 0, 1}) * ik::pitched(half_turn / 2 - 0.25);
    const Vec3 crossing{0.34 * way.x + 0.08 * handed * (1 - glm::length(way)), 0.22 * way.y - 0.04, -0.5};
    return {crossing + turn * Vec3{0, 0, 0.3}, turn};
}

} // namespace marionette::sandbox
