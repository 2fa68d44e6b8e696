#include "app/game/posed_fighter.hpp"

#include "ik/body/heading.hpp"

namespace marionette::game {
namespace {

constexpr Vec3 up{0, 1, 0};
constexpr double max_fist_tilt = 0.75; // Beyond this tilt, the hilt pivots in the fingers.
constexpr double max_wrist_bend = glm::radians(55.0);

} // namespace

PosedFighter::PosedFighter(const Weapons& weapons) : PosedFighter(weapons, fencer_eye_height) {
    fits_hands_ = true;
}

PosedFighter::PosedFighter(const Weapons& weapons, double eye_height)
    : weapons_(weapons), proportions_(proportions_for({.eye_height = eye_height}, eye_height)),
      body_({.eye_height = eye_height}) {}

const BodyPose& PosedFighter::step(const Posture& posture, SolverKind solver, double dt) {
    BodyInput input{posture.head};
    input.grips[sword_hand_] = posture.sword;
    input.grips[1 - sword_hand_] = posture.off_hand;
    if (fits_hands_) {
        input.grips[1] = fist_on(posture.sword, posture.chest, 1);
        if (weapons_.two_handed) {
            input.grips[0] = fist_on(posture.off_hand, posture.chest, 0);
        }
    }
    if (posture.feet) {
        input.trackers[TrackerRole::waist] = posture.hips;
        input.trackers[TrackerRole::chest] = posture.chest;
        input.trackers[TrackerRole::left_foot] = (*posture.feet)[0];
        input.trackers[TrackerRole::right_foot] = (*posture.feet)[1];
    }
    pose_ = body_.follow(input, dt, solver);
    is_posed_ = true;
    return pose_;
}

void PosedFighter::reset() {
    body_.teleport({}); // Unlike a reset, this allocates nothing.
    is_posed_ = false;
}

void PosedFighter::rearm(const Weapons& weapons, std::size_t sword_hand) {
    weapons_ = weapons;
    sword_hand_ = sword_hand;
}

/// The wrist is aimed at where the elbow should be, and then kept within its bend of where the elbow last was.
Rigid PosedFighter::fist_on(const Rigid& hilt, const Rigid& chest, std::size_t side) const {
    const double out = side == 0 ? -1 : 1;
    const Rigid own = inverse(chest) * hilt;
    const double tilt = std::atan2(-pointing(own).z, (own.orientation * up).z);
    const Vec3 thumb = pointing(own * Rigid{.orientation = ik::pitched(std::max(tilt - max_fist_tilt, 0.0))});
    const Vec3 elbow = glm::mix(Vec3{0.16 * out, 0, -0.04}, own.position, 0.4) + Vec3{0.08 * out, -0.12, 0.2};
    const Vec3 y = ik::across(glm::normalize(elbow - own.position) + Vec3{0, 0, 0.3}, thumb);
    Quat turn = chest.orientation * ik::frame_from_y_and_x(y, glm::cross(y, -thumb));
    if (is_posed_) {
        const Quat straighten = shortest_arc(turn * up, pose_.arms[side].forearm.orientation * up);
        if (const double bend = angle_between({1, 0, 0, 0}, straighten); bend > max_wrist_bend) {
            turn = glm::slerp(Quat{1, 0, 0, 0}, straighten, 1 - max_wrist_bend / bend) * turn;
        }
    }
    return {hilt.position, glm::normalize(turn)};
}

} // namespace marionette::game
