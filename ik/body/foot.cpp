// The figures here match those in scripts/body_model.
#include "ik/body/foot.hpp"

#include "ik/body/heading.hpp"
#include "ik/skeleton/rotation.hpp"

namespace marionette::ik {
namespace {

constexpr Vec3 up{0, 1, 0};

/// From a foothold's place to the ankle.
Vec3 ankle_offset(const Quat& turn, double yaw, const FootShape& shape) {
    constexpr double heel_share = 0.42; // How far the heel is behind the ankle, over how far the ball is ahead.
    const bool is_heel_up = (turn * Vec3{0, 0, 1}).y > 0;
    const Vec3 pivot = is_heel_up ? shape.ball : Vec3{0, shape.ball.y, -heel_share * shape.ball.z};
    Vec3 offset = yawed(yaw) * pivot - turn * pivot;
    offset.y = shape.ankle_height + std::max(offset.y, shape.ball.y / 2); // A foot on its side has some width.
    return offset;
}

} // namespace

FootShape foot_shape(double bone) {
    constexpr double ball_height_m = 0.025;
    constexpr double slope_rad = glm::radians(17.0);
    const Vec3 ball = -bone * Vec3{0, std::sin(slope_rad), std::cos(slope_rad)};
    return {ball_height_m - ball.y, ball};
}

Rigid ankle_of(const Foothold& hold, const FootShape& shape) {
    const Quat turn = yawed(hold.yaw) * join_swing_twist({hold.tilt}, up);
    return {hold.place + ankle_offset(turn, hold.yaw, shape), turn};
}

Foothold foothold_of(const Rigid& ankle, const FootShape& shape) {
    const SwingTwist parts = split_swing_twist(ankle.orientation, up);
    return {ankle.position - ankle_offset(ankle.orientation, parts.twist, shape), parts.twist,
            yawed(-parts.twist) * parts.swing};
}

} // namespace marionette::ik
