#include "app/game/fencer.hpp"

#include "ik/body/torso.hpp"
#include "ik/skeleton/rotation.hpp"

#include <algorithm>

namespace marionette::game {
namespace {

constexpr Vec3 up{0, 1, 0};
constexpr Vec3 sword_shoulder{0.16, 1.42, -0.04};
constexpr double reach_m = 0.56;
constexpr double nearest_hand_z = -0.26;
constexpr double max_fist_tilt = 0.75; // Beyond this tilt, the hilt pivots in the fingers.
constexpr double max_wrist_bend = glm::radians(55.0);
constexpr double walking_speed = 1.1;
constexpr double walking_acceleration = 5;
constexpr double facing_speed = 2.5;

/// One step toward a goal at `offset`, at the highest speed from which it can still stop there.
Vec3 servo(const Vec3& offset, Vec3& velocity, double speed, double acceleration, double dt) {
    const double lag = acceleration * dt / 2;
    const double stoppable = std::sqrt(2 * acceleration * glm::length(offset) + lag * lag) - lag;
    velocity +=
        ik::clamp_length(ik::clamp_length(offset / dt, std::min(speed, stoppable)) - velocity, acceleration * dt);
    return velocity * dt;
}

} // namespace

Vec3 side_at(double roll) {
    return {-std::sin(roll), std::cos(roll), 0};
}

Rigid sword_in(const Stance& stance) {
    return {stance.hand,
            glm::angleAxis(stance.roll, Vec3{0, 0, 1}) * glm::angleAxis(half_turn / 2 - stance.tilt, Vec3{1, 0, 0})};
}

Vec3 within_reach(const Vec3& hand) {
    Vec3 offset = ik::clamp_length(Vec3{hand.x, hand.y, std::min(hand.z, nearest_hand_z)} - sword_shoulder, reach_m);
    if (const double ahead = nearest_hand_z - sword_shoulder.z; offset.z > ahead) {
        offset =
            ik::clamp_length({offset.x, offset.y, 0}, std::sqrt(reach_m * reach_m - ahead * ahead)) + Vec3{0, 0, ahead};
    }
    return sword_shoulder + offset;
}

Fencer::Fencer(const Rigid& place) : place_(place), sword_(place * sword_in(stance_)) {
    pose(SolverKind::automatic, 0);
}

Move Fencer::wield(const Stance& goal, const Agility& limits, double dt) {
    const Vec3 offset = within_reach(goal.hand) - stance_.hand;
    const double to_roll = std::clamp(goal.roll, min_stance_roll, max_stance_roll) - stance_.roll;
    // To miss the body, the blade leans back only when in position, and rolls only when tilted forward again.
    const bool arrived = glm::length(offset) < 0.1 && std::abs(to_roll) < 0.3;
    const double tilt = arrived ? goal.tilt : std::max(goal.tilt, 0.1);

    last_stance_ = stance_;
    stance_.hand += servo(offset, hand_velocity_, limits.speed, limits.acceleration, dt);
    const Vec3 turn = servo({stance_.tilt < 0 && !arrived ? 0 : to_roll, tilt - stance_.tilt, 0}, turn_velocity_,
                            limits.turn_speed, limits.turn_acceleration, dt);
    stance_.roll += turn.x;
    stance_.tilt += turn.y;
    const Rigid from = sword_;
    sword_ = place_ * sword_in(stance_);
    return {from, sword_};
}

void Fencer::stop_at(double fraction) {
    stance_ = {glm::mix(last_stance_.hand, stance_.hand, fraction), glm::mix(last_stance_.roll, stance_.roll, fraction),
               glm::mix(last_stance_.tilt, stance_.tilt, fraction)};
    hand_velocity_ = turn_velocity_ = Vec3(0);
    sword_ = place_ * sword_in(stance_);
}

void Fencer::walk(const Rigid& goal, double dt) {
    place_.position += servo(goal.position - place_.position, walk_velocity_, walking_speed, walking_acceleration, dt);
    const double turn = ik::twist_angle(goal.orientation * glm::conjugate(place_.orientation), up);
    place_.orientation = glm::normalize(
        glm::angleAxis(std::clamp(turn * std::min(6 * dt, 1.0), -facing_speed * dt, facing_speed * dt), up) *
        place_.orientation);
}

void Fencer::pose(SolverKind solver, double dt) {
    flinch_ = glm::mix(flinch_goal_, flinch_, std::exp(-18 * dt));
    flinch_goal_ *= std::exp(-4 * dt);
    const Rigid neck{Vec3{0, fencer_eye_height + ik::neck_in_head.y, 0.08 * std::max(flinch_, 0.0)},
                     glm::angleAxis(flinch_ - 0.08, Vec3{1, 0, 0})};
    head_ = place_ * neck * Rigid{-ik::neck_in_head};
    const Rigid free_hand{{-0.27, 0.98, -0.03},
                          glm::angleAxis(0.6, Vec3{0, 0, 1}) * glm::angleAxis(0.5, Vec3{1, 0, 0})};
    pose_ = body_.step(head_, {place_ * free_hand, sword_grip()}, dt, solver);
    toward_elbow_ = pose_.arms[1].forearm.orientation * up;
    update_hit_boxes();
}

/// The hand's pose on the hilt, with the wrist aimed at the elbow and within its bend limit.
Rigid Fencer::sword_grip() const {
    const Vec3 thumb = pointing(sword_in({{}, stance_.roll, std::min(stance_.tilt, max_fist_tilt)}));
    const Vec3 elbow = glm::mix(sword_shoulder, stance_.hand, 0.4) + Vec3{0.08, -0.12, 0.2};
    const Vec3 y = glm::normalize(ik::across(glm::normalize(elbow - stance_.hand) + Vec3{0, 0, 0.3}, thumb));
    Quat turn = place_.orientation * glm::quat_cast(glm::dmat3(glm::cross(y, -thumb), y, -thumb));
    if (toward_elbow_) {
        const Quat straighten = shortest_arc(turn * up, *toward_elbow_);
        if (const double bend = angle_between({1, 0, 0, 0}, straighten); bend > max_wrist_bend) {
            turn = glm::slerp(Quat{1, 0, 0, 0}, straighten, 1 - max_wrist_bend / bend) * turn;
        }
    }
    return {sword_.position, glm::normalize(turn)};
}

void Fencer::update_hit_boxes() {
    hit_boxes_[0] = {{head_ * Vec3{0, 0, 0.07}, head_ * Vec3{0, -0.09, 0.07}}, 0.11};
    for (std::size_t side = 0; side < 2; ++side) {
        const double out = side == 0 ? -1 : 1;
        const Vec3 hip = pose_.torso * Vec3{0.06 * out, -0.62, 0};
        const Vec3 foot = ik::across(place_ * Vec3{0.11 * out, 0, 0}, up) + 0.08 * up;
        hit_boxes_[1 + side] = {{pose_.torso * Vec3{0.065 * out, -0.2, 0}, hip}, 0.12};
        hit_boxes_[3 + side] = {{pose_.arms[side].upper_arm.position, pose_.arms[side].forearm.position}, 0.05};
        hit_boxes_[5 + side] = {{hip, foot}, 0.085};
    }
}

} // namespace marionette::game
