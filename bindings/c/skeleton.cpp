#include "bindings/c/boundary.hpp"

#include <marionette/model.hpp>

namespace marionette::c {
namespace {

Joint read_joint(const MarionetteJoint& given, std::size_t index) {
    const std::string what = std::string("joint ").append(given.name == nullptr ? std::to_string(index) : given.name);
    Joint joint{.name = given.name == nullptr ? "" : given.name,
                .parent = given.parent,
                .kind = read_enum<JointKind>(given.kind, MARIONETTE_FREE + 1, "the kind of " + what),
                .origin = read(given.origin, what),
                .axis = read(given.axis, what)};
    for (std::size_t axis = 0; axis < joint.limits.size(); ++axis) {
        joint.limits[axis] = {given.lower[axis], given.upper[axis]};
    }
    std::ranges::copy(given.rest, joint.rest.begin());
    if (finite(given.cone_swing, what) != 0) {
        require(joint.kind == JointKind::ball, what, "has a cone, and is no ball");
        joint.cone = Cone{given.cone_swing, {given.cone_twist[0], given.cone_twist[1]}};
    }
    if (given.max_speed != 0) {
        joint.max_speed = given.max_speed;
    }
    if (given.mimic_source != MARIONETTE_NO_JOINT) {
        joint.mimic = Mimic{given.mimic_source, given.mimic_multiplier, given.mimic_offset};
    }
    return joint;
}

const Joint& joint_in(const MarionetteSkeleton* skeleton, int32_t joint) {
    return skeleton_of(skeleton)[common::joint_of(skeleton_of(skeleton), joint, "the joint")];
}

} // namespace
} // namespace marionette::c

using namespace marionette;
using namespace marionette::c;

MarionetteError marionette_joint_defaults(MarionetteJoint* joint) {
    return guarded([&] {
        at(joint, "the joint") = {.parent = MARIONETTE_NO_JOINT,
                                  .kind = MARIONETTE_FIXED,
                                  .origin = written(Transform{}),
                                  .axis = {1, 0, 0},
                                  .lower = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL},
                                  .upper = {HUGE_VAL, HUGE_VAL, HUGE_VAL},
                                  .cone_twist = {-HUGE_VAL, HUGE_VAL},
                                  .mimic_multiplier = 1,
                                  .mimic_source = MARIONETTE_NO_JOINT};
    });
}

MarionetteError marionette_skeleton_create(const MarionetteJoint* joints, size_t joint_count,
                                           MarionetteSkeleton** skeleton) {
    return create(skeleton, [&] {
        require(joint_count <= max_joints, "joint_count", "is over the limit of 100,000");
        std::vector<Joint> all;
        for (const MarionetteJoint& joint : array(joints, joint_count, "the array of joints")) {
            all.push_back(read_joint(joint, all.size()));
        }
        return MarionetteSkeleton{common::checked_skeleton(std::move(all))};
    });
}

void marionette_skeleton_destroy(MarionetteSkeleton* skeleton) {
    delete skeleton;
}

MarionetteError marionette_skeleton_joint_count(const MarionetteSkeleton* skeleton, size_t* joint_count) {
    return guarded([&] { at(joint_count, "joint_count") = skeleton_of(skeleton).joints().size(); });
}

MarionetteError marionette_skeleton_find(const MarionetteSkeleton* skeleton, const char* name, int32_t* joint) {
    return guarded(
        [&] { at(joint, "the joint") = skeleton_of(skeleton).find(&at(name, "the name")).value_or(no_joint); });
}

MarionetteError marionette_skeleton_rest_pose(const MarionetteSkeleton* skeleton, MarionetteTransform* pose,
                                              size_t joint_count) {
    return guarded([&] { write_pose(rest_pose(skeleton_of(skeleton)), pose, joint_count); });
}

MarionetteError marionette_joint_transform(const MarionetteSkeleton* skeleton, int32_t joint, const double* values,
                                           MarionetteTransform* local) {
    return guarded([&] {
        const Joint& one = joint_in(skeleton, joint);
        JointValues given{};
        std::ranges::copy(common::all_finite(array(values, value_count(one.kind), "values"), "values"), given.begin());
        at(local, "the transform") = written(local_transform(one, given));
    });
}

MarionetteError marionette_joint_values(const MarionetteSkeleton* skeleton, int32_t joint,
                                        const MarionetteTransform* local, double* values) {
    return guarded([&] {
        const JointValues found =
            values_of(joint_in(skeleton, joint), read(at(local, "the transform"), "the transform"));
        std::ranges::copy(found, array(values, found.size(), "values").begin());
    });
}

MarionetteError marionette_forward_kinematics(const MarionetteSkeleton* skeleton, const MarionetteTransform* pose,
                                              MarionetteTransform* world, size_t joint_count) {
    return guarded([&] {
        Pose local(skeleton_of(skeleton).size());
        Pose frames(local.size());
        read_pose(pose, joint_count, local);
        forward_kinematics(skeleton_of(skeleton), local, frames);
        write_pose(frames, world, joint_count);
    });
}
