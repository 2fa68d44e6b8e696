#include "ik/body/sides.hpp"
#include "ik/body/torso.hpp"

#include <marionette/body.hpp>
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
    const Proportions usual;
    const double stated = profile.eye_height.value_or(profile.seated ? usual.eye_height : seen_eye_height);
    const bool child = profile.eye_height && !profile.seated; // A stated standing height is believed, however low.
    const double eyes = child || is_standing_height(stated) ? stated : usual.eye_height;
    const double scale = eyes / usual.eye_height;
    return {eyes, profile.shoulder_width.value_or(scale * usual.shoulder_width),
            profile.upper_arm.value_or(scale * usual.upper_arm), profile.forearm.value_or(scale * usual.forearm),
            profile.wrist_in_grip.value_or(usual.wrist_in_grip)};
}

std::optional<Profile> calibrate(const Rigid& head, const std::array<Rigid, 2>& grips) {
    constexpr double shortest_span_m = 0.8;
    constexpr double longest_span_m = 2.2;
    constexpr double most_askew = 0.16; // Of the span: how far a wrist may be from the line through the shoulders.
    const Proportions usual;
    const Vec3 left = grips[0] * mirrored(Rigid{usual.wrist_in_grip}).position;
    const Vec3 right = grips[1] * usual.wrist_in_grip;
    const Vec3 chest = head * neck_in_head - Vec3{0, shoulder_drop, 0};
    const double span = glm::distance(left, right);
    if (!Range{shortest_span_m, longest_span_m}.contains(span) ||
        glm::distance((left + right) / 2.0, chest) + std::abs(left.y - right.y) / 2 > most_askew * span) {
        return std::nullopt;
    }
    // Arms that droop or point a little forward still count at their whole length.
    const double scale = span / (usual.shoulder_width + 2 * usual.arm());
    const Vec3 to_shoulder = (right - left) * (scale * usual.shoulder_width / 2 / span);
    const double arm = (glm::distance(left, chest - to_shoulder) + glm::distance(right, chest + to_shoulder)) / 2;
    // Someone whose eyes are far lower than their span is wide is sitting, or there is no floor.
    const bool seated = head.position.y < 0.85 * scale * usual.eye_height;
    return Profile{seated ? scale * usual.eye_height : head.position.y,
                   scale * usual.shoulder_width,
                   arm * usual.upper_arm / usual.arm(),
                   arm * usual.forearm / usual.arm(),
                   usual.wrist_in_grip,
                   seated};
}

} // namespace marionette
