#include "app/host/follow_camera.hpp"

#include "ik/body/heading.hpp"

namespace marionette::host {
namespace {

constexpr double half_narrower_view = 0.36; // A tangent: that of a normal lens.
constexpr double filled_share = 0.86;       // Of the picture, which leaves room for what the camera has yet to follow.
constexpr double nearest_m = 1;
constexpr double jump_m = 1.5;

// Each is the time in which it makes up two thirds of the way.
constexpr double pan_s = 0.2;
constexpr double orbit_s = 1.5;
constexpr double back_away_s = 0.15;
constexpr double close_in_s = 2.5;

/// A little off each axis, so that what the figure handles does not hide it. The sun is on its left.
double degrees_round(CameraAngle angle) {
    return angle == CameraAngle::front ? -150 : angle == CameraAngle::side ? -90 : -22;
}

} // namespace

FollowCamera::FollowCamera(CameraAngle angle, double aspect)
    : angle_(ik::yawed(glm::radians(degrees_round(angle))) * ik::pitched(-0.1)),
      half_view_(half_narrower_view * glm::max(glm::dvec2(aspect, 1 / aspect), 1.0)) {}

/// The meshes and not the joints, as an avatar's head or hat may reach far beyond its last joint.
void FollowCamera::find_balls(const figure::Figure& figure, const MeshLibrary& meshes) {
    drawn_.clear();
    balls_.clear();
    figure.draw(drawn_);
    for (const DrawItem& item : drawn_.items) {
        if ((item.cameras & seen_by::third_person) == 0) {
            continue;
        }
        for (const Bounds& box : meshes[item.mesh].bounds) {
            const glm::mat4 placed = drawn_.world_from_bounds(item, box);
            const glm::vec3 half = box.half_size * glm::length(placed[0]);
            balls_.push_back({placed * glm::vec4(box.centre, 1), std::max({half.x, half.y, half.z})});
        }
    }
}

void FollowCamera::step(const figure::Figure& figure, const MeshLibrary& meshes, double dt) {
    find_balls(figure, meshes);
    const Vec3 hips = figure.joints()[BodyJoint::hips].position;
    Range heights{hips.y, hips.y};
    for (const Ball& ball : balls_) {
        heights = {std::min(heights.min, ball.centre.y - ball.radius),
                   std::max(heights.max, ball.centre.y + ball.radius)};
    }
    const Vec3 middle{hips.x, (heights.min + heights.max) / 2, hips.z};
    const bool cuts = distance_ == 0 || !(glm::distance(middle, subject_.position) < jump_m);
    const auto share = [&](double seconds) { return 1 - std::exp(-std::max(dt, 0.0) / seconds); };
    const Rigid wanted{middle, figure.body().steady_neck().orientation};
    subject_ = cuts ? wanted
                    : Rigid{glm::mix(subject_.position, middle, share(pan_s)),
                            glm::normalize(glm::slerp(subject_.orientation, wanted.orientation, share(orbit_s)))};
    const Rigid view_from_world = inverse(subject_ * Rigid{.orientation = angle_});
    double needed = nearest_m;
    for (const Ball& ball : balls_) {
        const Vec3 seen = view_from_world * ball.centre;
        const glm::dvec2 away = (glm::abs(glm::dvec2(seen)) + ball.radius) / (filled_share * half_view_);
        needed = std::max(needed, seen.z + std::max(away.x, away.y));
    }
    distance_ = cuts ? needed : glm::mix(distance_, needed, share(needed > distance_ ? back_away_s : close_in_s));
}

Camera FollowCamera::camera() const {
    return {subject_ * Rigid{.orientation = angle_} * Rigid{{0, 0, distance_}},
            {-half_view_.x, half_view_.x, half_view_.y, -half_view_.y}};
}

} // namespace marionette::host
