#include "app/sandbox/figure/first_person.hpp"

namespace marionette::figure {

Vec3 setback(const Rigid& head, const BodyPose& body) {
    constexpr double farthest_m = 0.15;
    const double looking_down = (head.orientation * Vec3{0, 0, 1}).y; // The sine of its angle.
    const Vec3 back = body.torso.orientation * Vec3{0, 0, 1};
    return farthest_m * glm::smoothstep(0.25, 0.9, looking_down) * Vec3{back.x, 0, back.z};
}

BodyPose drawn_back(BodyPose body, const Vec3& setback) {
    using enum BodyJoint;
    body.torso.position += setback;
    for (const BodyJoint joint : {chest, upper_chest, neck, head}) {
        body.joints[joint].position += setback;
    }
    for (const BodyJoint joint : {hips, spine, left_upper_leg, right_upper_leg}) {
        body.joints[joint].position += 0.8 * setback - Vec3{0, 0.07 * glm::length(setback), 0}; // The legs still reach.
    }
    return body;
}

} // namespace marionette::figure
