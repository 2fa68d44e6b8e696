#include "app/game/sweep.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace marionette::game {
namespace {

/// The most that a sub-step may penetrate. It is under a blade's thickness, so two blades' axes never cross.
constexpr double max_penetration_m = 0.7 * blade_thickness;

/// A held sword's squared radius of gyration about the grip, in m². It divides a push between the arm and the wrist.
constexpr double gyration = 0.12;

struct Gap {
    double width = std::numeric_limits<double>::infinity();
    Segment across; ///< From the blade to the capsule's axis.
};

Gap narrowest_gap(const Segment& blade, std::span<const Capsule> body) {
    Gap narrowest;
    for (const Capsule& capsule : body) {
        const Segment across = closest_points(blade, capsule.axis);
        const double width = glm::distance(across.from, across.to) - capsule.radius - blade_thickness / 2;
        if (width < narrowest.width) {
            narrowest = {width, across};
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

double travel(const Rigid& from, const Rigid& to, double length) {
    return glm::distance(from.position, to.position) + length * angle_between(from.orientation, to.orientation);
}

// Conservative advancement: each sub-step covers the narrowest gap, plus the allowed penetration.
Swept sweep(const Motion& sword, const Motion& other, std::span<const Capsule> body, std::span<const Capsule> shield,
            bool was_in_body) {
    const double own_travel = travel(sword.from, sword.to, sword.length);
    const double closing = own_travel + travel(other.from, other.to, other.length);
    Swept swept{.sword = sword.from, .in_body = was_in_body};
    double fraction = 0;
    const auto gap_to = [&](std::span<const Capsule> obstacle) {
        return narrowest_gap(blade_of(swept.sword, sword.length), obstacle);
    };
    const auto contact_at = [&](const Gap& gap, bool on_shield) {
        return Contact{fraction, gap.across.from, glm::distance(gap.across.from, swept.sword.position), on_shield};
    };
    const auto keep_out_of = [&](std::span<const Capsule> obstacle, bool is_shield) {
        const Gap gap = gap_to(obstacle);
        if (gap.width < 0 && gap.across.from != gap.across.to) {
            swept.guard_contact = swept.guard_contact.value_or(contact_at(gap, is_shield));
            swept.sword =
                pushed(swept.sword, gap.across.from, glm::normalize(gap.across.to - gap.across.from) * gap.width);
        }
        return std::max(gap.width, 0.0);
    };
    for (;;) {
        const std::array other_blade{
            Capsule{blade_of(blend(other.from, other.to, fraction), other.length), blade_thickness / 2}};
        const double to_shield = keep_out_of(shield, true);
        const double to_blade = keep_out_of(other_blade, false);
        const Gap to_body = gap_to(body);
        if (to_body.width < 0 && !swept.in_body && !swept.body_contact) {
            swept.body_contact = contact_at(to_body, false);
        }
        swept.in_body = to_body.width < 0;
        if (fraction >= 1) {
            return swept;
        }
        const double room = std::min({to_shield, to_blade, std::abs(to_body.width)}) + max_penetration_m;
        const double next = room < closing * (1 - fraction) ? fraction + room / closing : 1;
        if (!swept.guard_contact) {
            swept.sword = next < 1 ? blend(sword.from, sword.to, next) : sword.to;
        } else if (const double left = travel(swept.sword, sword.to, sword.length); left > 0) {
            swept.sword = blend(swept.sword, sword.to, std::min(own_travel * (next - fraction) / left, 1.0));
        }
        fraction = next;
    }
}

} // namespace marionette::game
