// The network's inputs must match those that scripts/body_model/arm_examples.py trains it on.
#include "ik/body/estimate.hpp"

#include "ik/body/elbow.hpp"
#include "ik/body/network.hpp"
#include "ik/body/sides.hpp"
#include "ik/body/torso.hpp"
#include "ik/skeleton/rotation.hpp"

#include <algorithm>
#include <cmath>

namespace marionette::ik {
namespace {

constexpr Vec3 up{0, 1, 0};
constexpr Vec3 flip{-1, 1, 1};
constexpr double farthest_reach = 1.4; // In arm lengths. The training data goes no farther.
constexpr Vec3 min_torso_turn{-1.2, -1.0, -0.5};
constexpr Vec3 max_torso_turn{0.4, 1.0, 0.5};
constexpr double neck_range_rad = glm::radians(85.0);

/// The chest faces perpendicular to the line between the hands, and toward hands that are held out. Hands that are
/// crossed or behind the back would suggest the opposite, so they are ignored.
double rough_heading(double head_heading, const std::array<Rigid, 2>& wrists, double arm) {
    const Vec3 right{std::cos(head_heading), 0, -std::sin(head_heading)};
    const Vec3 left_hand = across(clamp_length(wrists[0].position / arm, 2), up);
    const Vec3 right_hand = across(clamp_length(wrists[1].position / arm, 2), up);
    const Vec3 apart = right_hand - left_hand;
    const Vec3 ahead = glm::cross((left_hand + right_hand) / 2.0, up);
    const Vec3 sum = right + 2 * glm::smoothstep(-0.1, 0.3, glm::dot(apart, right)) * apart +
                     1.5 * glm::smoothstep(0.0, 0.3, glm::dot(ahead, right)) * ahead;
    return head_heading + angle_about(up, right, sum);
}

struct RollSplit {
    glm::dmat3 back{1}; ///< Rotates the hand back into the usual range of roll.
    double swivel = 0;  ///< Elbow swivel that accounts for the excess roll, in radians.
};

/// The training clips have few palms up or thumbs down, so there a rule takes over: the elbow rises outward as the hand
/// rolls further. Both results are continuous where the roll wraps, and fade as a folded-back hand loses its roll.
RollSplit split_roll(const glm::dmat3& hand_in_forearm) {
    constexpr double min_roll = -15; // All angles here are in degrees.
    constexpr double max_roll = 100;
    constexpr double wraps_at = 240;
    const double measured = glm::degrees(hand_roll({1, 0, 0, 0}, glm::quat_cast(hand_in_forearm)));
    const double roll = measured < wraps_at - 360 ? measured + 360 : measured;
    const double wrapping = glm::smoothstep(165.0, wraps_at, roll);
    const auto swivel_at = [&](double at) {
        return 0.35 * std::max(at - max_roll, 0.0) + 0.06 * std::min(at - min_roll, 0.0);
    };
    const double usual = glm::mix(std::clamp(roll, min_roll, max_roll), min_roll, wrapping);
    const double swivel = glm::mix(swivel_at(roll), swivel_at(roll - 360), wrapping);
    const double straight = glm::smoothstep(-0.9, -0.3, hand_in_forearm[1].y);
    const glm::dmat3 whole = glm::mat3_cast(glm::angleAxis(glm::radians(usual - roll), up));
    return {glm::dmat3(1 - straight) + straight * whole, straight * glm::radians(swivel)};
}

/// One arm's inputs to the network, mirrored to a right arm, in the rough heading's frame and in arm lengths.
struct ArmFeatures {
    Vec3 reach; ///< From the shoulder's resting place to the wrist.
    glm::dmat3 head;
    glm::dmat3 hand;          ///< With its roll clamped to the usual range.
    glm::dmat3 hanging_frame; ///< The forearm's frame if the elbow follows `hanging_pole`.
    Vec3 default_forearm;     ///< From the wrist toward that elbow, swivelled for any excess roll.
    double confidence;
};

ArmFeatures arm_features(const Proportions& body, const Rigid& wrist, const Quat& head) {
    const Vec3 reach = clamp_length((wrist.position - resting_shoulder(body)) / body.arm(), farthest_reach);
    const double distance = glm::length(reach);
    const Vec3 line = distance > 0 ? reach / distance : Vec3{0, 0, -1};
    const Vec3 pole = hanging_pole(line);
    const double forearm = body.forearm / body.arm();
    const double span = std::clamp(distance / 1.04, 0.3, 0.99);
    const double back = std::clamp((2 * forearm - 1 + span * span) / (2 * span * forearm), -1.0, 1.0);
    const auto toward = [&](const Vec3& elbow_way) { return elbow_way * std::sqrt(1 - back * back) - line * back; };
    const Vec3 hinge = glm::cross(pole, line);
    const glm::dmat3 hanging(hinge, toward(pole), glm::cross(hinge, toward(pole)));
    const double confidence = glm::smoothstep(0.1, 0.3, distance) * pole_confidence(line);
    const glm::dmat3 hand = glm::mat3_cast(wrist.orientation);
    const RollSplit roll = split_roll(glm::transpose(hanging) * hand);
    return {reach,
            glm::mat3_cast(head),
            hand + confidence * (hand * roll.back - hand),
            hanging,
            toward(swivel_outward(pole, line, roll.swivel)),
            confidence};
}

#include "ik/body/arm_weights.inc"

using NetworkInputs = std::array<float, 43>;

struct Prediction {
    Vec3 shift;   ///< Of the shoulder.
    Vec3 forearm; ///< From the wrist toward the elbow.
    Vec3 torso;   ///< Radians about X, Y and Z.
};

NetworkInputs inputs_for(const Proportions& body, double crouch, const ArmFeatures& own, const ArmFeatures& other) {
    const glm::dmat3 bend = 1.5 * own.confidence * glm::transpose(own.hanging_frame) * own.hand;
    NetworkInputs inputs{};
    auto* next = inputs.begin();
    for (const Vec3& vector : {2.0 * own.reach, other.reach, own.head[1], own.head[2], 1.5 * own.hand[0],
                               1.5 * own.hand[1], 1.5 * own.hand[2], bend[0], bend[1], bend[2],
                               own.confidence * own.hanging_frame[1], 0.5 * other.hand[1], 0.5 * other.hand[2]}) {
        for (const double coordinate : {vector.x, vector.y, vector.z}) {
            *next++ = static_cast<float>(coordinate);
        }
    }
    for (const double number : {2 * glm::length(own.reach) - 1.5, 6 * std::clamp(crouch - 0.02, 0.0, 0.45),
                                3 * std::clamp(body.shoulder_width / body.arm() - 0.78, -0.2, 0.1),
                                3 * std::clamp(body.forearm / body.arm() - 0.4, -0.1, 0.1)}) {
        *next++ = static_cast<float>(number);
    }
    return inputs;
}

Prediction prediction_from(std::span<const float> out, const ArmFeatures& own) {
    // Normalised softly, so that the result stays smooth when the correction nearly cancels the default.
    const Vec3 toward_elbow = own.default_forearm + 2.0 * Vec3{out[3], out[4], out[5]};
    return {{out[0], out[1], out[2]},
            toward_elbow / std::max(glm::length(toward_elbow), 0.6),
            2.0 * Vec3{out[6], out[7], out[8]}};
}

} // namespace

BodyEstimate estimate_body(const Proportions& body, const Quat& head, double heading, double crouch,
                           const std::array<Rigid, 2>& wrists) {
    const double rough = rough_heading(heading, wrists, body.arm());
    const Rigid heading_from_world{.orientation = glm::angleAxis(-rough, up)};
    const Vec3 rest = resting_shoulder(body);
    std::array<ArmFeatures, 2> features{};
    for (std::size_t side = 0; side < 2; ++side) {
        features[side] = arm_features(body, as_right(side, heading_from_world * wrists[side]),
                                      as_right(side, heading_from_world * Rigid{.orientation = head}).orientation);
    }

    const Twins<43> inputs{inputs_for(body, crouch, features[0], features[1]),
                           inputs_for(body, crouch, features[1], features[0])};
    const auto outputs =
        output_layer(second_layer(first_layer(inputs, Activation::smooth_relu), Activation::smooth_relu));

    BodyEstimate estimate;
    Vec3 angles{0};
    for (std::size_t side = 0; side < 2; ++side) {
        const Prediction prediction = prediction_from(outputs[side], features[side]);
        const auto in_world = [&](const Vec3& point) {
            return glm::conjugate(heading_from_world.orientation) * (side == 0 ? point * flip : point);
        };
        estimate.arms[side] = {in_world(rest + prediction.shift * body.arm()),
                               in_world(rest + features[side].reach * body.arm() + prediction.forearm * body.forearm),
                               features[side].confidence};
        angles += (side == 0 ? prediction.torso * -flip : prediction.torso) / 2.0;
    }
    angles = glm::clamp(angles, min_torso_turn, max_torso_turn);
    const double facing = std::clamp(rough + angles.y, heading - neck_range_rad, heading + neck_range_rad);
    estimate.torso =
        glm::angleAxis(facing, up) * glm::angleAxis(angles.x, Vec3{1, 0, 0}) * glm::angleAxis(angles.z, Vec3{0, 0, 1});
    return estimate;
}

} // namespace marionette::ik
