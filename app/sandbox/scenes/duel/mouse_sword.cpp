#include "app/sandbox/scenes/duel/mouse_sword.hpp"

#include "app/game/sweep.hpp"
#include "ik/body/heading.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox::duel {
namespace {

constexpr double drawn_back_rad = glm::radians(105.0);
constexpr double fastest_tip = 13;     // Metres a second.
constexpr double fastest_cursor = 7;   // Full deflections a second.
constexpr double farthest_guard = 1.4; // Past a full deflection, so that a guard still has room to swing into a parry.
constexpr double follow_rate = 30;     // The share of the gap that closes, each second.

} // namespace

Rigid MouseSword::operator()(const Rigid& grip, const glm::dvec2& cursor, bool cutting, std::size_t hand, double dt) {
    const glm::dvec2 change = cursor / std::max(glm::length(cursor) / (cutting ? 1 : farthest_guard), 1.0) - direction_;
    // A press draws the blade straight back. By way of the middle, it would be a stroke for the opponent to block.
    const bool is_pressed = !std::exchange(was_cutting_, cutting) && cutting;
    direction_ += change * (is_pressed ? 1 : std::min(1.0, fastest_cursor * dt / std::max(glm::length(change), 1e-9)));
    const double handed = hand == 0 ? -1 : 1;
    const Rigid lowered{{0.26 * handed, -0.62, -0.25}, ik::yawed(-0.3 * handed) * ik::pitched(-0.25)};
    const Rigid goal = is_lowered_() ? lowered
                       : cutting     ? cut(direction_ / std::max(glm::length(direction_), 1.0), handed)
                                     : guard(direction_, handed);
    const double gap = std::max(game::travel(grip, goal), 1e-9);
    return blend(grip, goal, std::min(1 - std::exp(-follow_rate * dt), fastest_tip * dt / gap));
}

Rigid MouseSword::cut(const glm::dvec2& direction, double handed) {
    const double length = glm::length(direction);
    // An edge faces the middle. Near there the direction says little, so the blade keeps the roll that it came with.
    if (length > 0.5) {
        constexpr double most_roll = 2.2; // Past this, the wrist turns back to lead with the other edge.
        roll_ += std::remainder(std::atan2(-direction.x, direction.y) - roll_, half_turn);
        roll_ = std::abs(roll_) > most_roll ? std::remainder(roll_, half_turn) : roll_;
    }
    const Vec3 axis = length > 0 ? Vec3{direction.y, -direction.x, 0} / length : Vec3{1, 0, 0};
    const Vec3 arm = glm::angleAxis(0.45 * drawn_back_rad * length, axis) * Vec3{0, 0, -0.48};
    return {Vec3{0.1 * handed, -0.3, -0.14} + arm, glm::angleAxis(drawn_back_rad * length, axis) *
                                                       ik::yawed(0.1 * handed) * ik::pitched(0.03) *
                                                       glm::angleAxis(roll_, Vec3{0, 0, 1})};
}

/// The blade lies across the line that a cut from that side would take.
Rigid MouseSword::guard(const glm::dvec2& direction, double handed) {
    constexpr double changing_sides = 0.25;
    side_ = std::abs(direction.x) > changing_sides ? std::copysign(1.0, direction.x)
            : std::abs(direction.y) < 0.1          ? handed
                                                   : side_;
    roll_ = 0;
    const double at_rest = std::max(1 - glm::length(direction), 0.0); // It then leans out of the way of the view.
    const double roll =
        side_ * std::atan2(1.3 * direction.y, std::abs(direction.x) + 0.2) - 0.4 * handed * at_rest * at_rest;
    const Quat turn = glm::angleAxis(roll, Vec3{0, 0, 1}) * ik::pitched(half_turn / 2 - 0.25);
    const double low = std::max(-direction.y, 0.0);
    const Vec3 crossing{0.34 * direction.x + 0.17 * handed * at_rest,
                        0.36 * direction.y - 0.14 * std::min(low, 1.0) - 0.2, -0.5 + 0.08 * low};
    return {crossing + turn * Vec3{0, 0, 0.3}, turn};
}

} // namespace marionette::sandbox::duel
