#include "app/host/follow_camera.hpp"

#include "ik/body/heading.hpp"

namespace marionette::host {
namespace {

constexpr double half_view = 0.36; // The tangent of half the narrower angle of view: that of a normal lens.
constexpr double margin_m = 0.3;   // Beyond the joints, for a head, hair and fingers.
constexpr double jump_m = 1.5;

// Each is the time in which it makes up two thirds of the way.
constexpr double pan_s = 0.2;
constexpr double orbit_s = 1.5;
constexpr double back_away_s = 0.15;
constexpr double close_in_s = 2.5;

} // namespace

void FollowCamera::step(const BodyJoints& joints, const Quat& facing, double dt) {
    Vec3 low = joints[BodyJoint::hips].position;
    Vec3 high = low;
    for (const Rigid& joint : joints) {
        low = glm::min(low, joint.position);
        high = glm::max(high, joint.position);
    }
    const Vec3& hips = joints[BodyJoint::hips].position;
    const Vec3 middle{hips.x, (low.y + high.y + margin_m / 2) / 2, hips.z};
    const bool cuts = radius_ == 0 || glm::distance(middle, subject_.position) > jump_m;
    const auto share = [&](double seconds) { return cuts ? 1 : 1 - std::exp(-std::max(dt, 0.0) / seconds); };
    subject_ = {glm::mix(subject_.position, middle, share(pan_s)),
                glm::normalize(glm::slerp(subject_.orientation, facing, share(orbit_s)))};
    double needed = 0;
    for (const Rigid& joint : joints) {
        needed = std::max(needed, glm::distance(joint.position, subject_.position) + margin_m);
    }
    radius_ = glm::mix(radius_, needed, share(needed > radius_ ? back_away_s : close_in_s));
}

Camera FollowCamera::camera() const {
    // A little off each axis, so that what the figure handles does not hide it. In front is on its sunlit side.
    const double round = angle_ == CameraAngle::front ? -150 : angle_ == CameraAngle::side ? -90 : 25;
    const double distance = radius_ * std::hypot(1, half_view) / half_view;
    const Rigid pose =
        subject_ * Rigid{.orientation = ik::yawed(glm::radians(round)) * ik::pitched(-0.1)} * Rigid{{0, 0, distance}};
    const glm::dvec2 half = half_view * glm::max(glm::dvec2(aspect_, 1 / aspect_), 1.0);
    return {pose, {-half.x, half.x, half.y, -half.y}};
}

} // namespace marionette::host
