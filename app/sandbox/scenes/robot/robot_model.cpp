#include "app/sandbox/scenes/robot/robot_model.hpp"

#include "app/scenery/model_materials.hpp"
#include <marionette/solver.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace marionette::sandbox::robot {
namespace {

constexpr int ready_attempts = 48;

/// Each range's middle, shifted by up to `spread` of its half-width, differently for each seed.
Pose near_middle(const Skeleton& skeleton, double spread, int seed) {
    Pose pose(skeleton.size());
    for (int index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        JointValues values = middle_values(joint);
        if (joint.kind == JointKind::hinge) {
            const double scatter = std::sin((seed + 1) * (index + 1) * std::numbers::phi * 10);
            values[0] += spread * scatter * std::min(joint.limits[0].width() / 2, half_turn);
        }
        pose[index] = local_transform(joint, values);
    }
    follow_mimics(skeleton, pose);
    return pose;
}

/// Low for a pose with its joints near their middles and its elbow up.
double posture_cost(const Skeleton& skeleton, const RobotArm& arm, const Pose& pose, double reach) {
    std::vector<Transform> world(skeleton.size());
    forward_kinematics(skeleton, pose, world);
    double sum = 0;
    for (const int index : arm.joints) {
        const Joint& joint = skeleton[index];
        const double off_middle = (values_of(joint, pose[index])[0] - middle_values(joint)[0]) /
                                  std::clamp(joint.limits[0].width() / 2, 1e-6, full_turn);
        sum += off_middle * off_middle - world[index].position.z / reach;
    }
    return sum;
}

/// With its joints mid-range, a robot's arms may be too far apart for one person's hands, so bring them in.
Pose with_arms_gathered(const Skeleton& skeleton, std::span<const RobotArm> arms) {
    constexpr double half_span_m = 0.3;
    Pose pose = near_middle(skeleton, 0, 0);
    std::vector<Transform> world(skeleton.size());
    forward_kinematics(skeleton, pose, world);
    std::vector<Goal> goals;
    for (const RobotArm& arm : arms) {
        const Vec3 tool = world[arm.effector].position;
        goals.push_back({arm.effector, Vec3{tool.x, std::clamp(tool.y, -half_span_m, half_span_m), tool.z}});
    }
    Solver(skeleton).solve({.goals = goals}, pose);
    return pose;
}

/// A rest pose is a poor start: it is often singular, with the arm straight, or on a limit.
Pose find_ready_pose(const Skeleton& skeleton, std::span<const RobotArm> arms) {
    if (arms.size() != 1) {
        return with_arms_gathered(skeleton, arms);
    }
    const RobotArm& arm = arms.front();
    Pose best = near_middle(skeleton, 0.3, 0);
    if (!arm.steers_orientation()) {
        return best;
    }
    std::vector<Transform> world(skeleton.size());
    forward_kinematics(skeleton, best, world);
    double reach = 0;
    for (int joint = arm.effector; joint != arm.joints.front(); joint = skeleton[joint].parent) {
        reach += glm::length(best[joint].position);
    }

    Solver solver(skeleton);
    std::optional<double> least;
    for (int attempt = 0; attempt < ready_attempts; ++attempt) {
        // By convention a tool points along its Z, but its X may face any way, so try each quarter turn.
        const Quat down = glm::angleAxis(attempt * half_turn / 2, Vec3{0, 0, 1}) * Quat{0, 1, 0, 0};
        const Goal goal{arm.effector, world[arm.joints.front()].position + reach * Vec3{0.45, 0, 0.08}, down};
        Pose pose = near_middle(skeleton, 0.4, attempt);
        if (solver.solve({.goals = {&goal, 1}}, pose).status == SolveStatus::reached) {
            if (const double score = posture_cost(skeleton, arm, pose, reach); !least || score < *least) {
                least = score;
                best = std::move(pose);
            }
        }
    }
    return best;
}

} // namespace

Robot::Robot(const Model& model, std::span<const int> effectors, MeshLibrary& meshes)
    : lease(meshes), skeleton(model.skeleton) {
    for (const int effector : effectors.empty() ? find_tools(model) : std::vector(effectors.begin(), effectors.end())) {
        arms.push_back(arm_to(skeleton, effector));
    }
    ready = find_ready_pose(skeleton, arms);

    std::vector<Transform> world(skeleton.size());
    forward_kinematics(skeleton, ready, world);
    const std::vector<std::optional<MaterialId>> materials = scenery::add_materials(model, lease);
    for (const Part& part : model.parts) {
        for (const glm::vec3& position : part.mesh.positions) {
            lowest = std::min(lowest, (world[part.joint].rigid() * Vec3(position)).z);
        }
        const std::optional<MaterialId> material = materials[parts.size()];
        parts.push_back({part.joint,
                         {.mesh = lease.add({part.mesh}),
                          .colour = part.colour,
                          .shading = material ? Shading::model : Shading::solid,
                          .material = material}});
    }
}

} // namespace marionette::sandbox::robot
