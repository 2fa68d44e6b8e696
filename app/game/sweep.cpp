#include "app/game/sweep.hpp"

#include <algorithm>
#include <limits>

namespace marionette::game {
namespace {

/// The most that a sub-step may penetrate. It is under a blade's thickness, so two blades' axes never cross.
constexpr double max_penetration_m = 0.7 * blade_thickness;

/// A held sword's squared radius of gyration about the grip, in m². It divides a push between the arm and the wrist.
constexpr double gyration = 0.12;

struct Gap {
    double width = std::numeric_limits<double>::infinity();
    Vec3 on_blade{0};
};

Gap narrowest_gap(const Segment& blade, std::span<const Capsule> body) {
    Gap narrowest;
    for (const Capsule& capsule : body) {
        const Segment across = closest_points(blade, capsule.axis);
        const double width = glm::distance(across.from, across.to) - capsule.radius - blade_thickness / 2;
        if (width < narrowest.width) {
            narrowest = {width, across.from};
        }
    }
    return narrowest;
}

/// Moves the sword as a rigid rod, so that its point `at` moves by `push`.
Rigid pushed(const Rigid& sword, const Vec3& at, const Vec3& push) {
    const Vec3 lever = at - sword.position;
    const Vec3 torque = glm::cross(lever, glm::normalize(push));
    const Vec3 shift = push / (1 + glm::dot(torque, torque) / gyration);
    const Vec3 turn = glm::cross(lever, shift) / gyration;
    return {sword.position + shift, glm::normalize(Quat(1, turn / 2.0) * sword.orientation)};
}

} // namespace

Segment closest_points(const Segment& a, const Segment& b) {
    constexpr double tiny = 1e-12;
    const Vec3 u = a.to - a.from;
    const Vec3 v = b.to - b.from;
    const Vec3 w = a.from - b.from;
    const double uu = std::max(glm::dot(u, u), tiny);
    const double vv = std::max(glm::dot(v, v), tiny);
    const double uv = glm::dot(u, v);
    const double determinant = uu * vv - uv * uv;
    // The closest points of the two lines, each then clamped to its segment.
    double s = determinant > tiny ? std::clamp((uv * glm::dot(v, w) - vv * glm::dot(u, w)) / determinant, 0.0, 1.0) : 0;
    const double t = std::clamp((uv * s + glm::dot(v, w)) / vv, 0.0, 1.0);
    s = std::clamp((uv * t - glm::dot(u, w)) / uu, 0.0, 1.0);
    return {a.from + s * u, b.from + t * v};
}

double travel(const Rigid& from, const Rigid& to) {
    return glm::distance(from.position, to.position) + blade_length * angle_between(from.orientation, to.orientation);
}

// Conservative advancement: each sub-step covers the narrowest gap, plus the allowed penetration.
Swept sweep(const Move& sword, const Move& other, std::span<const Capsule> body) {
    const double closing = travel(sword.from, sword.to) + travel(other.from, other.to);
    const double own_travel = travel(sword.from, sword.to);
    Swept swept{sword.from};
    bool inside = true;
    for (double fraction = 0;;) {
        const Segment across = closest_points(blade_of(swept.sword), blade_of(blend(other.from, other.to, fraction)));
        const double apart = glm::distance(across.from, across.to);
        if (apart < blade_thickness && apart > 0) {
            if (!swept.blade_contact) {
                swept.blade_contact = {fraction, across.to, glm::distance(across.from, swept.sword.position)};
            }
            swept.sword = pushed(swept.sword, across.from, (across.from - across.to) * (blade_thickness / apart - 1));
        }
        const Gap gap = narrowest_gap(blade_of(swept.sword), body);
        if (gap.width < 0 && !inside && !swept.body_contact) {
            swept.body_contact = {fraction, gap.on_blade, glm::distance(gap.on_blade, swept.sword.position)};
        }
        inside = gap.width < 0;
        if (fraction >= 1) {
            return swept;
        }
        const double room = std::clamp(apart - blade_thickness, 0.0, std::abs(gap.width)) + max_penetration_m;
        const double next = room < closing * (1 - fraction) ? fraction + room / closing : 1;
        if (!swept.blade_contact) {
            swept.sword = next < 1 ? blend(sword.from, sword.to, next) : sword.to;
        } else if (const double left = travel(swept.sword, sword.to); left > 0) {
            swept.sword = blend(swept.sword, sword.to, std::min(own_travel * (next - fraction) / left, 1.0));
        }
        fraction = next;
    }
}

} // namespace marionette::game
