#include "app/game/sweep.hpp"

#include <marionette/geometry.hpp>

#include <algorithm>
#include <limits>

namespace marionette::game {
namespace {

/// How far a step may go into what it touches. Under a blade's thickness, so two blades' axes never change sides.
constexpr double bite_m = 0.7 * blade_thickness;

/// A held sword's inertia about the grip over its mass, in square metres: how much the arm gives, against the wrist.
constexpr double gyration = 0.12;

struct Gap {
    double width = std::numeric_limits<double>::infinity();
    Vec3 on_blade{0};
};

Gap narrowest_gap(const Segment& blade, std::span<const Capsule> body) {
    Gap narrowest;
    for (const Capsule& capsule : body) {
        const Segment across = bridge(blade, capsule.axis);
        const double width = glm::distance(across.from, across.to) - capsule.radius - blade_thickness / 2;
        if (width < narrowest.width) {
            narrowest = {width, across.from};
        }
    }
    return narrowest;
}

/// Moves the sword's point `at` by `push`, as a rigid rod would move.
Rigid pushed(const Rigid& sword, const Vec3& at, const Vec3& push) {
    const Vec3 lever = at - sword.position;
    const Vec3 torque = glm::cross(lever, glm::normalize(push));
    const Vec3 shift = push / (1 + glm::dot(torque, torque) / gyration);
    const Vec3 turn = glm::cross(lever, shift) / gyration;
    return {sword.position + shift, glm::normalize(Quat(1, turn / 2.0) * sword.orientation)};
}

} // namespace

Segment bridge(const Segment& a, const Segment& b) {
    constexpr double tiny = 1e-12;
    const Vec3 u = a.to - a.from;
    const Vec3 v = b.to - b.from;
    const Vec3 w = a.from - b.from;
    const double uu = std::max(glm::dot(u, u), tiny);
    const double vv = std::max(glm::dot(v, v), tiny);
    const double uv = glm::dot(u, v);
    const double skew = uu * vv - uv * uv;
    // The nearest points of the two lines; then each in turn is kept on its segment.
    double s = skew > tiny ? std::clamp((uv * glm::dot(v, w) - vv * glm::dot(u, w)) / skew, 0.0, 1.0) : 0;
    const double t = std::clamp((uv * s + glm::dot(v, w)) / vv, 0.0, 1.0);
    s = std::clamp((uv * t - glm::dot(u, w)) / uu, 0.0, 1.0);
    return {a.from + s * u, b.from + t * v};
}

double travel(const Rigid& from, const Rigid& to) {
    return glm::distance(from.position, to.position) + blade_length * angle_between(from.orientation, to.orientation);
}

// Conservative advancement: each step is as long as the nearest gap is wide, and one bite more.
Swept sweep(const Move& sword, const Move& other, std::span<const Capsule> body) {
    const double closing = travel(sword.from, sword.to) + travel(other.from, other.to);
    const double own_travel = travel(sword.from, sword.to);
    Swept swept{sword.from};
    bool inside = true;
    for (double share = 0;;) {
        const Segment across = bridge(blade_of(swept.sword), blade_of(blend(other.from, other.to, share)));
        const double apart = glm::distance(across.from, across.to);
        if (apart < blade_thickness && apart > 0) {
            if (!swept.steel) {
                swept.steel = {share, across.to, glm::distance(across.from, swept.sword.position)};
            }
            swept.sword = pushed(swept.sword, across.from, (across.from - across.to) * (blade_thickness / apart - 1));
        }
        const Gap flesh = narrowest_gap(blade_of(swept.sword), body);
        if (flesh.width < 0 && !inside && !swept.flesh) {
            swept.flesh = {share, flesh.on_blade, glm::distance(flesh.on_blade, swept.sword.position)};
        }
        inside = flesh.width < 0;
        if (share >= 1) {
            return swept;
        }
        const double room = std::clamp(apart - blade_thickness, 0.0, std::abs(flesh.width)) + bite_m;
        const double next = room < closing * (1 - share) ? share + room / closing : 1;
        if (!swept.steel) {
            swept.sword = next < 1 ? blend(sword.from, sword.to, next) : sword.to;
        } else if (const double left = travel(swept.sword, sword.to); left > 0) {
            swept.sword = blend(swept.sword, sword.to, std::min(own_travel * (next - share) / left, 1.0));
        }
        share = next;
    }
}

} // namespace marionette::game
