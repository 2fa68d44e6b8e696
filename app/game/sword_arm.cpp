#include "app/game/sword_arm.hpp"

#include "app/game/servo.hpp"

namespace marionette::game {
namespace {

constexpr Vec3 sword_shoulder{0.16, 1.42, -0.04};
constexpr Vec3 between_shoulders{-0.02, 1.42, -0.04};
constexpr double reach_m = 0.56;
constexpr double two_handed_reach_m = 0.46;
constexpr double nearest_hand_z = -0.26;

} // namespace

Vec3 side_at(double roll) {
    return {-std::sin(roll), std::cos(roll), 0};
}

Rigid sword_in(const Stance& stance) {
    return {stance.hand,
            glm::angleAxis(stance.roll, Vec3{0, 0, 1}) * glm::angleAxis(half_turn / 2 - stance.tilt, Vec3{1, 0, 0})};
}

Vec3 within_reach(const Vec3& hand, bool two_handed) {
    const Vec3& centre = two_handed ? between_shoulders : sword_shoulder;
    const double reach = two_handed ? two_handed_reach_m : reach_m;
    const double ahead = nearest_hand_z - (two_handed ? 0.04 : 0) - centre.z; // The lower fist needs room too.
    const Vec3 stretch{two_handed ? 1.5 : 1, 1, 1};                           // Two arms do not reach far to a side.
    Vec3 offset = stretch * (hand - centre);
    offset = ik::clamp_length({offset.x, offset.y, std::min(offset.z, ahead)}, reach);
    if (offset.z > ahead) {
        offset =
            ik::clamp_length({offset.x, offset.y, 0}, std::sqrt(reach * reach - ahead * ahead)) + Vec3{0, 0, ahead};
    }
    return centre + offset / stretch;
}

void SwordArm::step(const Stance& goal, const Agility& limits) {
    // To miss the body, the blade leans back only when in position, and rolls only when tilted forward again.
    const bool arrived = is_near(goal);
    const double tilt = arrived ? goal.tilt : std::max(goal.tilt, 0.1);
    const double to_roll = stance_.tilt < 0 && !arrived ? 0 : goal.roll - stance_.roll;

    last_ = stance_;
    stance_.hand += servo(goal.hand - stance_.hand, hand_velocity_, limits.speed, limits.acceleration);
    const Vec3 turn =
        servo({to_roll, tilt - stance_.tilt, 0}, turn_velocity_, limits.turn_speed, limits.turn_acceleration);
    stance_.roll += turn.x;
    stance_.tilt += turn.y;
}

void SwordArm::stop_at(double fraction) {
    stance_ = {glm::mix(last_.hand, stance_.hand, fraction), glm::mix(last_.roll, stance_.roll, fraction),
               glm::mix(last_.tilt, stance_.tilt, fraction)};
    hand_velocity_ = turn_velocity_ = Vec3(0);
}

bool SwordArm::is_near(const Stance& goal) const {
    return glm::distance(goal.hand, stance_.hand) < 0.1 && std::abs(goal.roll - stance_.roll) < 0.3;
}

} // namespace marionette::game
