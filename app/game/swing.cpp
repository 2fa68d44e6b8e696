#include "app/game/swing.hpp"

#include "app/game/sweep.hpp"

#include <algorithm>

namespace marionette::game {
namespace {

constexpr double sample_s = 0.02;
constexpr int samples = 50;
constexpr int recent_samples = 14;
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

struct Stroke {
    double hand_travel = 0;
    bool from_far_back = false;
    double peak_tip_speed = 0;
    double peak_hand_speed = 0;
    int reversals = 0;
};

Stroke measure_stroke(const PoseHistory& hand, double since, double now, const Vec3& chest) {
    const Rigid last = hand.at(now).sword;
    Stroke stroke;
    Rigid later = last;
    Vec3 heading{0};
    for (int sample = 1; sample <= samples; ++sample) {
        const Rigid earlier = hand.at(now - sample * sample_s).sword;
        const Vec3 tip_velocity = (tip_of(later) - tip_of(earlier)) / sample_s;
        if (glm::length(tip_velocity) > min_cut_speed &&
            glm::dot(glm::normalize(tip_velocity), heading) <= (heading == Vec3(0) ? 0 : reversal_cosine)) {
            stroke.reversals += heading == Vec3(0) ? 0 : 1;
            heading = glm::normalize(tip_velocity);
        }
        if (stroke.reversals >= waggle_reversals) {
            break;
        }
        // Before `since` only reversals count, so that a waggle's own clashes do not hide it.
        if (now - (sample - 1) * sample_s <= since) {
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

bool wounds(const PoseHistory& hand, double since, double now, double along, const Vec3& chest) {
    const Rigid last = hand.at(now).sword;
    const Rigid before = hand.at(now - sample_s).sword;
    const Vec3 velocity = (last * Vec3{0, 0, -along} - before * Vec3{0, 0, -along}) / sample_s;
    const Stroke stroke = measure_stroke(hand, since, now, chest);

    const bool from_the_arm = stroke.hand_travel >= min_hand_travel_m && stroke.peak_hand_speed >= min_hand_speed;
    const bool from_far_back = stroke.from_far_back && stroke.reversals < waggle_reversals;
    const bool thrust = glm::dot(velocity, pointing(last)) >= min_thrust_speed;
    const bool cut = glm::length(velocity) >= min_cut_speed && stroke.peak_tip_speed >= min_cut_peak;
    return (thrust && from_the_arm) || (cut && (from_the_arm || from_far_back));
}

bool is_new_stroke(const PoseHistory& hand, double since, double now, const Vec3& chest) {
    const Rigid last = hand.at(now).sword;
    const Vec3 hand_velocity = (last.position - hand.at(now - sample_s).sword.position) / sample_s;
    if (now - since > recovery_s || glm::dot(hand_velocity, pointing(last)) >= min_thrust_speed) {
        return true;
    }
    // The angle at which the blade was blocked is no wind-up: it must have opened wider since.
    double widest = 0;
    for (int sample = 0; sample <= recovery_s / sample_s && now - sample * sample_s > since; ++sample) {
        const Rigid earlier = hand.at(now - sample * sample_s).sword;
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
