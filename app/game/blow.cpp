#include "app/game/blow.hpp"

#include "app/game/sweep.hpp"

#include <algorithm>

namespace marionette::game {
namespace {

constexpr double sample_s = 4 * tick_s;
constexpr int samples = 45;
constexpr int recent_samples = 13;
constexpr double min_hand_travel_m = 0.18;
constexpr double min_hand_speed = 0.5; // Metres a second, as are the next three.
constexpr double min_thrust_speed = 0.9;
constexpr double min_cut_speed = 1.2;
constexpr double min_cut_peak = 3.2;
constexpr double far_back_cosine = -0.07; // 94 degrees from the direction to the chest.
constexpr double wound_up_rad = glm::radians(80.0);
constexpr double min_opening_rad = glm::radians(10.0);
constexpr double recovery_s = 1.5;
constexpr double reversal_cosine = -0.5;
constexpr int waggle_reversals = 4;

// A stroke is fully committed with this much travel of the hand, and this speed of the tip or of the thrusting hand.
constexpr double full_hand_travel_m = 0.35;
constexpr double full_cut_speed = 6;
constexpr double full_thrust_speed = 1.8;

struct Stroke {
    double hand_travel = 0;
    bool from_far_back = false;
    double peak_tip_speed = 0;
    double peak_hand_speed = 0;
    int reversals = 0;
};

Stroke measure_stroke(const HandHistory& hand, double stroke_s, const Vec3& chest) {
    const Rigid last = hand.back(0);
    Stroke stroke;
    Rigid later = last;
    Vec3 heading{0};
    for (int sample = 1; sample <= samples; ++sample) {
        const Rigid earlier = hand.ago(sample * sample_s);
        const Vec3 tip_velocity = (tip_of(later) - tip_of(earlier)) / sample_s;
        if (glm::length(tip_velocity) > min_cut_speed &&
            glm::dot(glm::normalize(tip_velocity), heading) <= (heading == Vec3(0) ? 0 : reversal_cosine)) {
            stroke.reversals += heading == Vec3(0) ? 0 : 1;
            heading = glm::normalize(tip_velocity);
        }
        if (stroke.reversals >= waggle_reversals) {
            break;
        }
        // Before the stroke only reversals count, so that a waggle's own clashes do not hide it.
        if ((sample - 1) * sample_s >= stroke_s) {
            later = earlier;
            continue;
        }
        stroke.hand_travel = std::max(stroke.hand_travel, glm::distance(earlier.position, last.position));
        stroke.from_far_back |= glm::dot(pointing(earlier), glm::normalize(chest - earlier.position)) < far_back_cosine;
        if (sample <= recent_samples) {
            stroke.peak_tip_speed = std::max(stroke.peak_tip_speed, glm::length(tip_velocity));
            stroke.peak_hand_speed =
                std::max(stroke.peak_hand_speed, glm::distance(later.position, earlier.position) / sample_s);
        }
        later = earlier;
    }
    return stroke;
}

} // namespace

Blow measure_blow(const HandHistory& hand, double stroke_s, double along, const Vec3& chest) {
    const Rigid last = hand.back(0);
    const Vec3 velocity = (last * Vec3{0, 0, -along} - hand.ago(sample_s) * Vec3{0, 0, -along}) / sample_s;
    const Stroke stroke = measure_stroke(hand, stroke_s, chest);

    const bool from_the_arm = stroke.hand_travel >= min_hand_travel_m && stroke.peak_hand_speed >= min_hand_speed;
    const bool from_far_back = stroke.from_far_back && stroke.reversals < waggle_reversals;
    const double length = std::min(stroke.hand_travel / full_hand_travel_m, 1.0);
    const Vec3 in_grip = glm::conjugate(last.orientation) * velocity;
    Blow thrust{.commitment = 0};
    Blow cut{.commitment = 0};
    if (-in_grip.z >= min_thrust_speed && from_the_arm) {
        thrust.commitment = (length + std::min(stroke.peak_hand_speed / full_thrust_speed, 1.0)) / 2;
    }
    if (glm::length(velocity) >= min_cut_speed && stroke.peak_tip_speed >= min_cut_peak &&
        (from_the_arm || from_far_back)) {
        const double off_edge = std::atan2(std::abs(in_grip.x), std::hypot(in_grip.y, in_grip.z));
        cut = {(length + std::min(stroke.peak_tip_speed / full_cut_speed, 1.0)) / 2,
               1 - glm::smoothstep(glm::radians(35.0), glm::radians(70.0), off_edge)};
    }
    const bool point_leads = -in_grip.z > std::hypot(in_grip.x, in_grip.y);
    return cut.commitment == 0 || (point_leads && thrust.commitment > 0) ? thrust : cut;
}

double force_of(const Blow& blow) {
    constexpr double flat_share = 0.5;
    return blow.commitment * glm::mix(flat_share, 1.0, blow.edge);
}

bool is_new_stroke(const HandHistory& hand, double since_s, const Vec3& chest) {
    const Rigid last = hand.back(0);
    const Vec3 hand_velocity = (last.position - hand.ago(sample_s).position) / sample_s;
    if (since_s > recovery_s || glm::dot(hand_velocity, pointing(last)) >= min_thrust_speed) {
        return true;
    }
    // The angle at which the blade was blocked is no wind-up: it must have opened wider since.
    double widest = 0;
    for (int sample = 0; sample * sample_s < since_s; ++sample) {
        const Rigid earlier = hand.ago(sample * sample_s);
        const double cosine = glm::dot(pointing(earlier), glm::normalize(chest - earlier.position));
        const double angle = std::acos(std::clamp(cosine, -1.0, 1.0));
        widest = std::max(widest, angle);
        if (widest > wound_up_rad && widest - angle > min_opening_rad) {
            return true;
        }
    }
    return false;
}

} // namespace marionette::game
