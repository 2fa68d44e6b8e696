#include "ik/body/sides.hpp"
#include "ik/body/torso.hpp"

#include <marionette/skeleton.hpp>

namespace marionette {
using namespace ik;
namespace {

constexpr double lowest_standing_eyes_m = 1.3;
constexpr double highest_standing_eyes_m = 2.3;

bool is_standing_height(double eye_height) {
    return eye_height >= lowest_standing_eyes_m && eye_height <= highest_standing_eyes_m;
}

} // namespace

Proportions proportions_for(const Profile& profile, double seen_eye_height) {
    const Proportions average;
    const double stated = profile.eye_height.value_or(profile.seated ? average.eye_height : seen_eye_height);
    const bool is_stated = profile.eye_height && !profile.seated; // Trust a stated standing height, however low.
    const double eyes = is_stated || is_standing_height(stated) ? stated : average.eye_height;
    const double scale = eyes / average.eye_height;
    return {eyes, profile.shoulder_width.value_or(scale * average.shoulder_width),
            profile.upper_arm.value_or(scale * average.upper_arm), profile.forearm.value_or(scale * average.forearm),
            profile.wrist_in_grip.value_or(average.wrist_in_grip)};
}

std::optional<Profile> calibrate(const Rigid& head, const std::array<Rigid, 2>& grips) {
    constexpr double shortest_span_m = 0.8;
    constexpr double longest_span_m = 2.2;
    constexpr double max_offset = 0.16; // Of the span: how far a wrist may be from the line through the shoulders.
    const Proportions average;
    const Vec3 left = grips[0] * mirrored(Rigid{average.wrist_in_grip}).position;
    const Vec3 right = grips[1] * average.wrist_in_grip;
    const Vec3 chest = head * neck_in_head - Vec3{0, shoulder_drop, 0};
    const double span = glm::distance(left, right);
    if (!Range{shortest_span_m, longest_span_m}.contains(span) ||
        glm::distance((left + right) / 2.0, chest) + std::abs(left.y - right.y) / 2 > max_offset * span) {
        return std::nullopt;
    }
    // Measure from the shoulders, so that arms that droop or point a little forward still get their full length.
    const double scale = span / (average.shoulder_width + 2 * average.arm());
    const Vec3 to_shoulder = (right - left) * (scale * average.shoulder_width / 2 / span);
    const double arm = (glm::distance(left, chest - to_shoulder) + glm::distance(right, chest + to_shoulder)) / 2;
    // Eyes far too low for the arm span mean that the person is seated, or that there is no floor.
    const bool seated = head.position.y < 0.85 * scale * average.eye_height;
    return Profile{seated ? scale * average.eye_height : head.position.y,
                   scale * average.shoulder_width,
                   arm * average.upper_arm / average.arm(),
                   arm * average.forearm / average.arm(),
                   average.wrist_in_grip,
                   seated};
}

} // namespace marionette
