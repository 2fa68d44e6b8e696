#include "app/game/guard.hpp"

#include <algorithm>
#include <limits>

namespace marionette::game {
namespace {

constexpr double guard_depth_m = 0.36; // How far before the body the blades should meet.
constexpr int rolls = 16;

/// A point of the predicted arc, and what it is worth to meet the cut there.
struct Meeting {
    Vec3 point{0};
    double worth = 0;
};

/// Earlier is better, and too late is once the tip may be at the body. The very tip and the hilt are easily missed.
std::array<Meeting, 8> meetings_with(const Threat& threat) {
    constexpr double body_depth_m = 0.24;
    std::array<Meeting, 8> meetings;
    auto* next = meetings.begin();
    for (const double early_rad : {0.42, 0.62, 0.85, 1.1}) {
        const Segment blade = threat.with_left_to_turn(early_rad);
        const double aside = std::hypot(blade.to.x, std::max(blade.to.y - 1.5, 0.0));
        const double lateness = std::clamp(std::min(blade.to.z + body_depth_m, 0.34 - aside), 0.0, 1.0);
        for (const double share : {0.42, 0.62}) {
            const Vec3 point = glm::mix(blade.from, blade.to, share);
            *next++ = {point, -1.5 * lateness - 0.4 * std::abs(point.z + guard_depth_m)};
        }
    }
    return meetings;
}

Stance guard_against_cut(const Threat& threat, const Stance& now) {
    const Vec3 normal = glm::normalize(glm::cross(threat.landed.to - threat.landed.from, threat.line));
    const std::array<Meeting, 8> meetings = meetings_with(threat);
    const double rolling_cost = threat.under_way ? 0.08 : 0.025;
    Stance best = ready_stance;
    double best_worth = -std::numeric_limits<double>::infinity();
    for (int step = 0; step <= rolls; ++step) {
        const double roll = glm::mix(least_stance_roll, most_stance_roll, static_cast<double>(step) / rolls);
        for (const double tilt : {0.12, 0.55}) {
            const Vec3 direction = pointing(sword_in({{}, roll, tilt}));
            const double squareness = std::abs(glm::dot(direction, normal));
            if (squareness < 0.5) {
                continue;
            }
            for (const Meeting& meeting : meetings) {
                for (const double along : {0.28, 0.42, 0.58}) {
                    const Vec3 wanted = meeting.point - along * direction;
                    const Vec3 hand = within_reach(wanted);
                    // How far the cut may stray from its plane and still be met, less what the guard costs to take.
                    const double worth = meeting.worth + squareness * std::min(along, blade_length - along) -
                                         1.2 * glm::distance(hand, wanted) - 0.03 * glm::distance(hand, now.hand) -
                                         rolling_cost * std::abs(roll - now.roll);
                    if (worth > best_worth) {
                        best_worth = worth;
                        best = {hand, roll, tilt};
                    }
                }
            }
        }
    }
    return best;
}

Stance guard_against_thrust(const Threat& threat) {
    constexpr double beside_m = 0.07;
    constexpr double beaten_aside_m = 0.3;
    const Vec3 way = threat.landed.to - threat.landed.from;
    const Vec3 meeting = threat.landed.to - way * ((guard_depth_m + 0.08) / way.z);
    const bool come_by = threat.under_way && threat.seen.to.z > meeting.z - 0.05;
    return {meeting + Vec3{come_by ? -beaten_aside_m : beside_m, -0.26, 0.03}, come_by ? 0.3 : 0, 0.12};
}

} // namespace

Stance choose_guard(const Threat& threat, const Stance& now) {
    if (threat.kind == Threat::Kind::cut) {
        return guard_against_cut(threat, now);
    }
    return threat.kind == Threat::Kind::thrust ? guard_against_thrust(threat) : ready_stance;
}

} // namespace marionette::game
