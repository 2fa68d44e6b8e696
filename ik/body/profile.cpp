#include "ik/body/sides.hpp"
#include "ik/body/torso.hpp"
#include "ik/skeleton/rotation.hpp"

#include <marionette/skeleton.hpp>

namespace marionette {
using namespace ik;
namespace {

constexpr double lowest_standing_eyes_m = 1.3;
constexpr double highest_standing_eyes_m = 2.3;

bool is_standing_height(double eye_height) {
    return eye_height >= lowest_standing_eyes_m && eye_height <= highest_standing_eyes_m;
}

std::optional<Profile> measure(const Rigid& head, const std::array<Rigid, 2>& grips, const Vec3& wrist) {
    constexpr double shortest_span_m = 0.8;
    constexpr double longest_span_m = 2.2;
    constexpr double max_offset = 0.16; // Of the span: how far a wrist may be from the line through the shoulders.
    const Proportions average;
    const Vec3 left = grips[0] * mirrored(Rigid{wrist}).position;
    const Vec3 right = grips[1] * wrist;
    const Vec3 chest = chest_under(head);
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
                   wrist,
                   seated};
}

/// The turn, in the right grip's frame, that lays the fingers of `hand` along the arms of a T-pose. None if it is
/// within what a straight wrist wanders by, or if the wrists cannot have been straight.
Quat straightening(const Rigid& head, const std::array<Rigid, 2>& grips, const Rigid& hand, double shoulder_width) {
    constexpr double least_turn = glm::radians(3.0);
    constexpr double most_disagreement = glm::radians(25.0);
    constexpr double most_sideways = glm::radians(25.0);
    constexpr Range plausible_tilt{glm::radians(-20.0), glm::radians(75.0)};
    const Vec3 to_right = glm::normalize(grips[1].position - grips[0].position) * (shoulder_width / 2);
    const Vec3 fingers = hand.orientation * Vec3{0, -1, 0};

    // Turning the hand moves its wrist, and with it the line of the arm, but each round by a sixth as much.
    Quat turn{1, 0, 0, 0};
    std::array<Vec3, 2> arms{};
    for (int round = 0; round < 4; ++round) {
        for (std::size_t side = 0; side < arms.size(); ++side) {
            const Vec3 shoulder = inverse(grips[side]) * (chest_under(head) + (side == 0 ? -to_right : to_right));
            arms[side] = glm::normalize(turn * hand.position - as_right(side, Rigid{shoulder}).position);
        }
        turn = shortest_arc(fingers, arms[0] + arms[1]);
    }
    const Vec3 found = turn * fingers;
    const bool is_plausible = glm::dot(arms[0], arms[1]) > std::cos(most_disagreement) &&
                              std::abs(found.x) < std::sin(most_sideways) &&
                              plausible_tilt.contains(std::atan2(-found.z, -found.y));
    return is_plausible && glm::angle(turn) > least_turn ? turn : Quat{1, 0, 0, 0};
}

} // namespace

Proportions proportions_for(const Profile& profile, double seen_eye_height) {
    const Proportions average;
    const double stated = profile.eye_height.value_or(profile.seated ? average.eye_height : seen_eye_height);
    const bool is_stated = profile.eye_height && !profile.seated; // Trust a stated standing height, however low.
    const double eyes = is_stated || is_standing_height(stated) ? stated : average.eye_height;
    const double scale = eyes / average.eye_height;
    const Quat hand = glm::normalize(profile.hand_in_grip.value_or(average.hand_in_grip));
    return {eyes,
            profile.shoulder_width.value_or(scale * average.shoulder_width),
            profile.upper_arm.value_or(scale * average.upper_arm),
            profile.forearm.value_or(scale * average.forearm),
            profile.wrist_in_grip.value_or(hand * average.wrist_in_grip),
            hand,
            profile.thigh.value_or(scale * average.thigh),
            profile.shin.value_or(scale * average.shin),
            profile.foot.value_or(scale * average.foot),
            profile.hip_width.value_or(scale * average.hip_width)};
}

Rigid hand_from_palm(const Rigid& palm) {
    constexpr Vec3 wrist_from_palm{0.018, 0.072, 0}; // Along the hand's axes: toward its back, and toward the arm.
    return palm * Rigid{.orientation = glm::angleAxis(glm::radians(90.0), Vec3{1, 0, 0})} * Rigid{wrist_from_palm};
}

std::optional<Profile> calibrate(const Rigid& head, const std::array<Rigid, 2>& grips) {
    return measure(head, grips, wrist_in_right_grip);
}

std::optional<Profile> calibrate(const Rigid& head, const std::array<Rigid, 2>& grips, const Rigid& hand) {
    const std::optional<Profile> first = measure(head, grips, hand.position);
    if (!first) {
        return std::nullopt;
    }
    const Rigid refined = Rigid{.orientation = straightening(head, grips, hand, *first->shoulder_width)} * hand;
    std::optional<Profile> profile = measure(head, grips, refined.position);
    if (profile && refined.position == wrist_in_right_grip && refined.orientation == Rigid{}.orientation) {
        profile->wrist_in_grip.reset(); // Nothing is known of the hand, so a controller's own may be used later.
    } else if (profile) {
        profile->hand_in_grip = refined.orientation;
    }
    return profile;
}

} // namespace marionette
