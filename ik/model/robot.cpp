#include "ik/model/robot_steps.hpp"

#include <cmath>
#include <stdexcept>

namespace marionette {
using namespace ik;
namespace {

/// Under the base of a single arm that is fixed to the world, and has the joints to keep off it.
std::optional<double> usual_table(const Skeleton& skeleton, const Robot& robot, bool has_legs) {
    constexpr std::size_t fewest_joints = 3;
    const auto is_mobile = [](const Joint& joint) {
        return joint.kind == JointKind::free ||
               (joint.kind == JointKind::slider && std::isinf(joint.limits[0].width()));
    };
    if (has_legs || robot.arms.size() != 1 || robot.arms.front().joints.size() < fewest_joints ||
        std::ranges::any_of(skeleton.joints(), is_mobile)) {
        return std::nullopt;
    }
    const std::vector<Transform> frames = frames_at(skeleton, values_at_rest(skeleton));
    double lowest = 0;
    for (const ConvexShape& shape : robot.limits.collisions.shapes) {
        for (const Vec3& point : shape.points) {
            if (moving_ancestor(skeleton, shape.joint) == no_joint) {
                lowest = std::min(lowest, (frames[shape.joint].rigid() * point).z);
            }
        }
    }
    constexpr double spigot_m = 0.04; // A base may have a part that sinks into what it is bolted to.
    return lowest < -spigot_m ? lowest : 0;
}

/// A gripper's fingers are made to meet each other and their palm.
void skip_pairs_in_grippers(const Skeleton& skeleton, std::span<const int> palms, CollisionLimit& limit) {
    for (int finger = 0; finger < skeleton.size(); ++finger) {
        for (int other = 0; other < skeleton.size() && palms[finger] != no_joint; ++other) {
            if (palms[other] == palms[finger] || moving_ancestor(skeleton, other) == palms[finger]) {
                limit.skipped.emplace_back(finger, other);
            }
        }
    }
}

void set_table(Robot& robot, std::optional<double> height) {
    robot.table = height;
    robot.limits.collisions.planes.assign(height ? 1 : 0, {.height = height.value_or(0)});
}

} // namespace

std::vector<Transform> ik::frames_at(const Skeleton& skeleton, std::span<const double> values) {
    Pose pose(skeleton.size());
    set_pose(skeleton, values, pose);
    std::vector<Transform> frames(pose.size());
    forward_kinematics(skeleton, pose, frames);
    return frames;
}

std::vector<double> ik::values_at_rest(const Skeleton& skeleton) {
    std::vector<double> values;
    for (const Joint& joint : skeleton.joints()) {
        values.push_back(value_count(joint.kind) == 1 ? joint.rest[0] : 0);
    }
    return values;
}

std::string link_name(const Model& model, int joint) {
    const auto link = std::ranges::find(model.links, joint, &Link::joint);
    return link == model.links.end() ? model.skeleton[joint].name : link->name;
}

Robot describe_robot(const Model& model, const RobotOptions& options) {
    const Skeleton& skeleton = model.skeleton;
    if (!std::ranges::all_of(options.effectors, [&](int joint) { return joint >= 0 && joint < skeleton.size(); })) {
        throw std::invalid_argument("an effector is not in the skeleton");
    }
    RobotLimbs limbs = find_limbs(model, options.effectors);
    Robot robot{.arms = std::move(limbs.arms)};
    for (RobotArm& arm : robot.arms) {
        find_jaw_travel(model, limbs.palms, arm);
        robot.tasks.tools.push_back({arm.effector, arm.oriented});
        std::ranges::transform(arm.jaws, std::back_inserter(robot.tasks.joints), &Jaw::joint);
    }
    fit_collision_shapes(model, robot);
    robot.limits.collisions.skipped = options.skipped;
    skip_pairs_in_grippers(skeleton, limbs.palms, robot.limits.collisions);

    const bool is_usual_table = !options.table && !options.no_table;
    set_table(robot, is_usual_table     ? usual_table(skeleton, robot, limbs.has_legs)
                     : options.no_table ? std::nullopt
                                        : options.table);
    std::vector<double> ready = find_ready_pose(skeleton, robot, limbs.has_legs);
    if (is_usual_table && robot.table &&
        frames_at(skeleton, ready)[robot.arms.front().effector].position.z < *robot.table) {
        set_table(robot, std::nullopt); // It hangs from a ceiling or a gantry.
        ready = find_ready_pose(skeleton, robot, limbs.has_legs);
    }
    robot.tasks.posture = std::move(ready);
    return robot;
}

} // namespace marionette
