// scripts/body_model/examples.py shows the network the same numbers when it is fitted.
#include "ik/body/estimate.hpp"

#include "ik/body/elbow.hpp"
#include "ik/body/network.hpp"
#include "ik/body/sides.hpp"
#include "ik/body/torso.hpp"
#include "ik/skeleton/rotation.hpp"

#include <marionette/body.hpp>

#include <algorithm>

namespace marionette::ik {
namespace {

constexpr Vec3 up{0, 1, 0};
constexpr Vec3 flip{-1, 1, 1};
constexpr double farthest_reach = 1.4; // Arm lengths. The network was shown none farther.
constexpr Vec3 least_torso_turn{-1.2, -1.0, -0.5};
constexpr Vec3 most_torso_turn{0.4, 1.0, 0.5};
constexpr double neck_range_rad = glm::radians(85.0);

Vec3 at_most(const Vec3& vector, double longest) {
    return vector * std::min(1.0, longest / glm::length(vector));
}

/// The chest faces across the line between the hands, and toward hands that are held out. Hands that are crossed or
/// behind the back would say the opposite, so they say nothing.
double rough_heading(double head_heading, const std::array<Rigid, 2>& wrists, double arm) {
    const Vec3 right{std::cos(head_heading), 0, -std::sin(head_heading)};
    const Vec3 left_hand = across(at_most(wrists[0].position / arm, 2), up);
    const Vec3 right_hand = across(at_most(wrists[1].position / arm, 2), up);
    const Vec3 apart = right_hand - left_hand;
    const Vec3 ahead = glm::cross((left_hand + right_hand) / 2.0, up);
    const Vec3 sum = right + 2 * glm::smoothstep(-0.1, 0.3, glm::dot(apart, right)) * apart +
                     1.5 * glm::smoothstep(0.0, 0.3, glm::dot(ahead, right)) * ahead;
    return head_heading + angle_about(up, right, sum);
}

struct UsualRoll {
    glm::dmat3 back{1}; ///< Turns the hand back into its usual range of roll.
    double swivel = 0;  ///< Answers for the rest, in radians.
};

/// Few clips have a palm up or a thumb down, so there a rule takes over from the network: the elbow rises outward as
/// the hand rolls on. Both parts are continuous where the roll wraps round, and fade as a hand folded back loses its
/// roll.
UsualRoll usual_roll(const glm::dmat3& hand_in_forearm) {
    constexpr double least = -15; // Degrees, as are all here.
    constexpr double most = 100;
    constexpr double wraps_at = 240;
    const double measured = glm::degrees(hand_roll({1, 0, 0, 0}, glm::quat_cast(hand_in_forearm)));
    const double roll = measured < wraps_at - 360 ? measured + 360 : measured;
    const double wrapping = glm::smoothstep(165.0, wraps_at, roll);
    const auto swivel_at = [&](double at) {
        return 0.35 * std::max(at - most, 0.0) + 0.06 * std::min(at - least, 0.0);
    };
    const double usual = glm::mix(std::clamp(roll, least, most), least, wrapping);
    const double swivel = glm::mix(swivel_at(roll), swivel_at(roll - 360), wrapping);
    const double straight = glm::smoothstep(-0.9, -0.3, hand_in_forearm[1].y);
    const glm::dmat3 whole = glm::mat3_cast(glm::angleAxis(glm::radians(usual - roll), up));
    return {glm::dmat3(1 - straight) + straight * whole, straight * glm::radians(swivel)};
}

/// One arm as a right one, in the rough heading's frame and in arm lengths.
struct Seen {
    Vec3 reach; ///< From the shoulder's resting place to the wrist.
    glm::dmat3 head;
    glm::dmat3 hand;          ///< Within its usual roll.
    glm::dmat3 hanging_frame; ///< Of a forearm that hangs by rule.
    Vec3 by_rule;             ///< From the wrist toward the elbow, with the swivel for an unusual roll.
    double trust;
};

Seen see_arm(const Proportions& body, const Rigid& wrist, const Quat& head) {
    const Vec3 reach = at_most((wrist.position - resting_shoulder(body)) / body.arm(), farthest_reach);
    const double distance = glm::length(reach);
    const Vec3 line = distance > 0 ? reach / distance : Vec3{0, 0, -1};
    const Vec3 pole = hanging_pole(line);
    const double forearm = body.forearm / body.arm();
    const double span = std::clamp(distance / 1.04, 0.3, 0.99);
    const double back = std::clamp((2 * forearm - 1 + span * span) / (2 * span * forearm), -1.0, 1.0);
    const auto toward = [&](const Vec3& elbow_way) { return elbow_way * std::sqrt(1 - back * back) - line * back; };
    const Vec3 hinge = glm::cross(pole, line);
    const glm::dmat3 hanging(hinge, toward(pole), glm::cross(hinge, toward(pole)));
    const double trust = glm::smoothstep(0.1, 0.3, distance) * pole_soundness(line);
    const glm::dmat3 hand = glm::mat3_cast(wrist.orientation);
    const UsualRoll roll = usual_roll(glm::transpose(hanging) * hand);
    return {reach,
            glm::mat3_cast(head),
            hand + trust * (hand * roll.back - hand),
            hanging,
            toward(swivel_outward(pole, line, roll.swivel)),
            trust};
}

struct Answer {
    Vec3 shift;   ///< Of the shoulder.
    Vec3 forearm; ///< From the wrist toward the elbow.
    Vec3 torso;   ///< Radians about X, Y and Z.
};

Answer ask_network(const Proportions& body, double crouch, const Seen& own, const Seen& other) {
    const glm::dmat3 bend = 1.5 * own.trust * glm::transpose(own.hanging_frame) * own.hand;
    NetworkInputs inputs{};
    auto* next = inputs.begin();
    for (const Vec3& vector : {2.0 * own.reach, other.reach, own.head[1], own.head[2], 1.5 * own.hand[0],
                               1.5 * own.hand[1], 1.5 * own.hand[2], bend[0], bend[1], bend[2],
                               own.trust * own.hanging_frame[1], 0.5 * other.hand[1], 0.5 * other.hand[2]}) {
        for (const double coordinate : {vector.x, vector.y, vector.z}) {
            *next++ = static_cast<float>(coordinate);
        }
    }
    for (const double number : {2 * glm::length(own.reach) - 1.5, 6 * std::clamp(crouch - 0.02, 0.0, 0.45),
                                3 * std::clamp(body.shoulder_width / body.arm() - 0.78, -0.2, 0.1),
                                3 * std::clamp(body.forearm / body.arm() - 0.4, -0.1, 0.1)}) {
        *next++ = static_cast<float>(number);
    }
    const NetworkOutputs out = run_network(inputs);
    // Normalised softly, so that a pull that all but cancels the hanging forearm turns it no faster.
    const Vec3 toward_elbow = own.by_rule + 2.0 * Vec3{out[3], out[4], out[5]};
    return {{out[0], out[1], out[2]},
            toward_elbow / std::max(glm::length(toward_elbow), 0.6),
            2.0 * Vec3{out[6], out[7], out[8]}};
}

} // namespace

BodyGuess guess_body(const Proportions& body, const Quat& head, double heading, double crouch,
                     const std::array<Rigid, 2>& wrists) {
    const double rough = rough_heading(heading, wrists, body.arm());
    const Rigid heading_from_world{.orientation = glm::angleAxis(-rough, up)};
    const Vec3 rest = resting_shoulder(body);
    std::array<Seen, 2> seen{};
    for (std::size_t side = 0; side < 2; ++side) {
        seen[side] = see_arm(body, as_right(side, heading_from_world * wrists[side]),
                             as_right(side, heading_from_world * Rigid{.orientation = head}).orientation);
    }

    BodyGuess guess;
    Vec3 angles{0};
    for (std::size_t side = 0; side < 2; ++side) {
        const Answer answer = ask_network(body, crouch, seen[side], seen[1 - side]);
        const auto in_world = [&](const Vec3& point) {
            return glm::conjugate(heading_from_world.orientation) * (side == 0 ? point * flip : point);
        };
        guess.arms[side] = {in_world(rest + answer.shift * body.arm()),
                            in_world(rest + seen[side].reach * body.arm() + answer.forearm * body.forearm),
                            seen[side].trust};
        angles += (side == 0 ? answer.torso * -flip : answer.torso) / 2.0;
    }
    angles = glm::clamp(angles, least_torso_turn, most_torso_turn);
    const double facing = std::clamp(rough + angles.y, heading - neck_range_rad, heading + neck_range_rad);
    guess.torso =
        glm::angleAxis(facing, up) * glm::angleAxis(angles.x, Vec3{1, 0, 0}) * glm::angleAxis(angles.z, Vec3{0, 0, 1});
    return guess;
}

} // namespace marionette::ik
