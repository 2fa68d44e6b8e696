#include "app/game/defence.hpp"

#include <limits>

namespace marionette::game {
namespace {

constexpr Stance dropped_stance{{0.42, 1.0, -0.26}, -1.35, 0.1};
constexpr Stance beside_buckler_stance{{0.3, 1.08, -0.36}, -0.1, 0.3};
constexpr Vec3 dropped_buckler{-0.4, 1.0, -0.1};
constexpr Vec3 buckler_shoulder{-0.16, 1.42, -0.04};
constexpr double same_line_cosine = 0.7;
constexpr double full_wind_up_rad = glm::radians(75.0);
constexpr double past_upright_rad = glm::radians(88.0);
constexpr double rejudge_after_s = 3;
constexpr double guard_depth_m = 0.36; // How far in front of the body the blades should meet, in a close guard.

// The range of roll that a forearm can guard with.
constexpr double min_roll = -1.5;
constexpr double max_roll = 3.3;
constexpr int rolls = 16;
constexpr double least_squareness = 0.55; // The sine of the angle between its blade and the plane of the cut.

/// Where to look for a guard.
struct Search {
    std::array<double, 4> left_rad;  ///< How far the cut still has to turn when the blades meet.
    std::array<double, 2> fractions; ///< Where on the other blade. Its ends are too easily missed.
    std::array<double, 2> tilts;
    std::array<double, 3> alongs; ///< Where on its own blade they meet.
    double depth_cost;
    double earliness_gain;
};

constexpr Search close_search{{0.42, 0.62, 0.85, 1.1}, {0.42, 0.62}, {0.12, 0.55}, {0.28, 0.42, 0.58}, 0.4, 0};
/// It reaches out and meets the cut as it starts, before that can change its line.
constexpr Search early_search{{0.95, 1.33, 1.44, 1.55}, {0.26, 0.4}, {0.55, 0.8}, {0.33, 0.53, 0.75}, 0, 0.55};

/// A point on the cut's predicted arc, and the score for blocking there.
struct Intercept {
    Vec3 point{0};
    double score = 0;
};

/// Candidate points, penalised where the tip may already be at the body.
std::array<Intercept, 8> intercepts_of(const Threat& threat, const Search& search) {
    constexpr double body_depth_m = 0.24;
    std::array<Intercept, 8> intercepts;
    auto* next = intercepts.begin();
    for (const double left_rad : search.left_rad) {
        const Segment blade = threat.with_left_to_turn(left_rad);
        const double aside = std::hypot(blade.to.x, std::max(blade.to.y - 1.5, 0.0));
        const double lateness = std::clamp(std::min(blade.to.z + body_depth_m, 0.34 - aside), 0.0, 1.0);
        // Nothing is gained by reaching for where the blade already is.
        const double earliness = left_rad - 3 * std::max(left_rad + 0.2 - threat.drawn_back, 0.0);
        for (const double fraction : search.fractions) {
            const Vec3 point = glm::mix(blade.from, blade.to, fraction);
            *next++ = {point, search.earliness_gain * earliness - 1.5 * lateness -
                                  search.depth_cost * std::abs(point.z + guard_depth_m)};
        }
    }
    return intercepts;
}

Stance guard_against_cut(const Threat& threat, const Search& search, const Stance& now, const Weapons& weapons) {
    const Vec3 normal = glm::normalize(glm::cross(threat.landed.to - threat.landed.from, threat.line));
    const std::array<Intercept, 8> intercepts = intercepts_of(threat, search);
    const double rolling_cost = threat.under_way ? 0.08 : 0.025;
    Stance best = ready_stance;
    double best_score = -std::numeric_limits<double>::infinity();
    for (int step = 0; step <= rolls; ++step) {
        const double roll = glm::mix(min_roll, max_roll, static_cast<double>(step) / rolls);
        for (const double tilt : search.tilts) {
            const Vec3 direction = std::cos(tilt) * side_at(roll) - Vec3{0, 0, std::sin(tilt)};
            const double squareness = std::abs(glm::dot(direction, normal));
            if (squareness < least_squareness) {
                continue;
            }
            for (const Intercept& intercept : intercepts) {
                for (const double usual_along : search.alongs) {
                    const double along = usual_along * weapons.length / blade_length;
                    const Vec3 wanted = intercept.point - along * direction;
                    const Vec3 hand = within_reach(wanted, weapons.two_handed);
                    // How far the cut may leave its plane and still be blocked, minus the cost of moving there.
                    const double score = intercept.score + squareness * std::min(along, weapons.length - along) -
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

Vec3 thrust_intercept(const Threat& threat) {
    const Vec3 thrust = threat.landed.to - threat.landed.from;
    return threat.landed.to - thrust * ((guard_depth_m + 0.08) / thrust.z);
}

Stance guard_against_thrust(const Threat& threat) {
    constexpr double beside_m = 0.07;
    constexpr double deflection_m = 0.3;
    const Vec3 intercept = thrust_intercept(threat);
    const bool has_passed = threat.under_way && threat.seen.to.z > intercept.z - 0.05;
    return {intercept + Vec3{has_passed ? -deflection_m : beside_m, -0.26, 0.03}, has_passed ? 0.3 : 0, 0.12};
}

/// The buckler takes thrusts, and cuts from its own side.
std::optional<Vec3> buckler_against(const Threat& threat) {
    constexpr double reach_m = 0.54;
    if (threat.kind == Threat::Kind::none || (threat.kind == Threat::Kind::cut && threat.line.x > -0.5)) {
        return std::nullopt;
    }
    const Segment blade = threat.with_left_to_turn(0.55);
    Vec3 point = threat.kind == Threat::Kind::cut ? glm::mix(blade.from, blade.to, 0.6) : thrust_intercept(threat);
    point.z = std::min(point.z + 0.06, -0.25);
    return buckler_shoulder + ik::clamp_length(point - buckler_shoulder, reach_m);
}

} // namespace

/// Once it has seen a cut begin, it is slow to switch to another threat. Feints exploit this delay.
void Defence::watch(const Threat& seen, bool foreseen, double dt, Dice& dice) {
    if (foreseen) {
        threat_ = seen;
        answer_ = Answer::close_guard;
        return;
    }
    const bool cut = seen.kind == Threat::Kind::cut;
    const bool same_line = cut && glm::dot(seen.line, threat_.line) > same_line_cosine;
    const bool committed = threat_.kind != Threat::Kind::none && threat_.under_way;
    const bool confirmed = seen.under_way && (same_line || (!cut && seen.kind == threat_.kind));
    const bool far_back = cut && !seen.under_way && seen.drawn_back > full_wind_up_rad;
    doubt_s_ = committed && !confirmed ? doubt_s_ + (far_back ? 4 : 1) * dt : 0;
    if (doubt_s_ > 0 && doubt_s_ < skill_.switch_delay_s) {
        return;
    }
    since_judged_s_ += dt;
    if (far_back && (glm::dot(seen.line, judged_line_) < same_line_cosine || since_judged_s_ > rejudge_after_s)) {
        // With the blade's pose mixed in, one seed does not lapse on the same wind-up in every bout.
        dice.stir(seen.drawn_back + seen.seen.to.x + 2 * seen.seen.to.y);
        answer_ = dice.chance(skill_.lapse_chance)         ? Answer::lapse
                  : dice.chance(skill_.early_guard_chance) ? Answer::early_guard
                                                           : Answer::close_guard;
        judged_line_ = seen.line;
        since_judged_s_ = 0;
    } else if (!cut || doubt_s_ > 0) {
        answer_ = Answer::close_guard;
        judged_line_ = Vec3(0);
    }
    // A blade that only stands upright is on guard, and reaching out for it would shove it about.
    has_seen_wind_up_ = answer_ == Answer::early_guard && (has_seen_wind_up_ || seen.drawn_back > past_upright_rad);
    threat_ = seen;
}

void Defence::guard(const Stance& now, Carriage& goal) const {
    const std::optional<Vec3> buckler = weapons_.buckler ? buckler_against(threat_) : std::nullopt;
    goal.buckler = answer_ == Answer::lapse ? dropped_buckler : buckler.value_or(ready_buckler);
    if (answer_ == Answer::lapse) {
        goal.stance = dropped_stance;
    } else if (buckler) {
        goal.stance = beside_buckler_stance;
    } else if (threat_.kind == Threat::Kind::cut) {
        goal.stance = guard_against_cut(
            threat_, answer_ == Answer::early_guard && has_seen_wind_up_ ? early_search : close_search, now, weapons_);
    } else {
        goal.stance = threat_.kind == Threat::Kind::thrust ? guard_against_thrust(threat_) : ready_stance;
    }
}

} // namespace marionette::game
