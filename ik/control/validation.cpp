#include "ik/control/validation.hpp"

#include <cmath>
#include <stdexcept>

namespace marionette::ik {
namespace {

void require(bool holds, const char* cause) {
    if (!holds) {
        throw std::invalid_argument(cause);
    }
}

bool is_positive(double number) {
    return number > 0 && std::isfinite(number);
}

void validate(const Skeleton& skeleton, const CollisionLimit& limit) {
    require(is_positive(limit.clearance), "the clearance must be above zero");
    for (const ConvexShape& shape : limit.shapes) {
        require(shape.joint >= 0 && shape.joint < skeleton.size(), "a shape's joint is not in the skeleton");
        require(!shape.points.empty() && shape.radius >= 0 && std::isfinite(shape.radius) &&
                    std::ranges::all_of(shape.points, [](const Vec3& one) { return std::isfinite(glm::length(one)); }),
                "a shape needs finite points, and a radius of zero or more");
    }
    for (const Plane& plane : limit.planes) {
        require(std::abs(glm::length(plane.normal) - 1) < 1e-6 && std::isfinite(plane.height),
                "a plane needs a normal of unit length, and a finite height");
    }
}

} // namespace

void validate(const Skeleton& skeleton, const ControlTasks& tasks, const ControlLimits& limits) {
    const auto known = [&](int joint) { return joint >= 0 && joint < skeleton.size(); };
    require(std::ranges::all_of(tasks.tools, known, &ToolTask::effector), "an effector is not in the skeleton");
    for (const int joint : tasks.joints) {
        require(known(joint) && value_count(skeleton[joint].kind) == 1 && !skeleton[joint].mimic,
                "a joint task needs a hinge or slider that is no mimic");
        require(std::ranges::count(tasks.joints, joint) == 1, "a joint has two tasks");
    }
    if (!tasks.posture.empty()) {
        validate_values(tasks.posture, skeleton.joints().size());
    }
    require(limits.accelerations.empty() || limits.accelerations.size() == skeleton.joints().size(),
            "there must be one acceleration for each joint, or none");
    require(is_positive(limits.acceleration) && std::ranges::all_of(limits.accelerations, is_positive),
            "an acceleration limit must be above zero");
    require(is_positive(limits.default_hinge_speed) && is_positive(limits.default_slider_speed) &&
                std::ranges::all_of(skeleton.joints(), [](const Joint& one) { return one.max_speed.value_or(1) > 0; }),
            "a speed limit must be above zero");
    validate(skeleton, limits.collisions);
}

void validate_values(std::span<const double> values, std::size_t joint_count) {
    require(values.size() == joint_count && std::ranges::all_of(values, [](double one) { return std::isfinite(one); }),
            "there must be one finite value for each joint");
}

} // namespace marionette::ik
