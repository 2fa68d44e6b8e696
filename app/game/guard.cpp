#include "app/game/opponent.hpp"

#include <algorithm>
#include <limits>

namespace marionette::game {
namespace {

constexpr double guard_depth_m = 0.36; // How far in front of the body the blades should meet.
constexpr int rolls = 16;

/// A point on the cut's predicted arc, and the score for blocking there.
struct Intercept {
    Vec3 point{0};
    double score = 0;
};

/// Candidate points, penalised where the tip may already be at the body. The blade's ends are too easily missed.
std::array<Intercept, 8> intercepts_of(const Threat& threat) {
    constexpr double body_depth_m = 0.24;
    std::array<Intercept, 8> intercepts;
    auto* next = intercepts.begin();
    for (const double early_rad : {0.42, 0.62, 0.85, 1.1}) {
        const Segment blade = threat.with_left_to_turn(early_rad);
        const double aside = std::hypot(blade.to.x, std::max(blade.to.y - 1.5, 0.0));
        const double lateness = std::clamp(std::min(blade.to.z + body_depth_m, 0.34 - aside), 0.0, 1.0);
        for (const double fraction : {0.42, 0.62}) {
            const Vec3 point = glm::mix(blade.from, blade.to, fraction);
            *next++ = {point, -1.5 * lateness - 0.4 * std::abs(point.z + guard_depth_m)};
        }
    }
    return intercepts;
}

Stance guard_against_cut(const Threat& threat, const Stance& now) {
    const Vec3 normal = glm::normalize(glm::cross(threat.landed.to - threat.landed.from, threat.line));
    const std::array<Intercept, 8> intercepts = intercepts_of(threat);
    const double rolling_cost = threat.under_way ? 0.08 : 0.025;
    Stance best = ready_stance;
    double best_score = -std::numeric_limits<double>::infinity();
    for (int step = 0; step <= rolls; ++step) {
        const double roll = glm::mix(min_stance_roll, max_stance_roll, static_cast<double>(step) / rolls);
        for (const double tilt : {0.12, 0.55}) {
            const Vec3 direction = pointing(sword_in({{}, roll, tilt}));
            const double squareness = std::abs(glm::dot(direction, normal));
            if (squareness < 0.5) {
                continue;
            }
            for (const Intercept& intercept : intercepts) {
                for (const double along : {0.28, 0.42, 0.58}) {
                    const Vec3 wanted = intercept.point - along * direction;
                    const Vec3 hand = within_reach(wanted);
                    // How far the cut may leave its plane and still be blocked, minus the cost of moving there.
                    const double score = intercept.score + squareness * std::min(along, blade_length - along) -
                                         1.2 * glm::distance(hand, wanted) - 0.03 * glm::distance(hand, now.hand) -
                                         rolling_cost * std::abs(roll - now.roll);
                    if (score > best_score) {
                        best_score = score;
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
    constexpr double deflection_m = 0.3;
    const Vec3 thrust = threat.landed.to - threat.landed.from;
    const Vec3 intercept = threat.landed.to - thrust * ((guard_depth_m + 0.08) / thrust.z);
    const bool has_passed = threat.under_way && threat.seen.to.z > intercept.z - 0.05;
    return {intercept + Vec3{has_passed ? -deflection_m : beside_m, -0.26, 0.03}, has_passed ? 0.3 : 0, 0.12};
}

} // namespace

Stance choose_guard(const Threat& threat, const Stance& now) {
    if (threat.kind == Threat::Kind::cut) {
        return guard_against_cut(threat, now);
    }
    return threat.kind == Threat::Kind::thrust ? guard_against_thrust(threat) : ready_stance;
}

} // namespace marionette::game
