#include "ik/skeleton/skeleton.hpp"

#include <cassert>

namespace marionette {

Skeleton::Skeleton(std::vector<Joint> joints) {
    for (std::size_t index = 0; index < joints.size(); ++index) {
        if (!joints[index].name.empty()) {
            index_by_name_.emplace(joints[index].name, static_cast<int>(index));
        }
    }
    joints_.reserve(joints.size());
    for (Joint& joint : joints) {
        add(std::move(joint));
    }
}

int Skeleton::add(Joint joint) {
    assert(joint.parent >= no_joint && joint.parent < size());
    assert(glm::length(joint.axis) > 0);
    const int index = size();
    const std::string stem = joint.name.empty() ? "joint_" + std::to_string(index) : joint.name;
    joint.name = stem;
    while (index_by_name_.emplace(joint.name, index).first->second != index) {
        joint.name = stem + "_" + std::to_string(++copies_by_name_[stem] + 1);
    }
    joint.axis = glm::normalize(joint.axis);
    joint.rest = clamp_to_limits(joint, joint.rest);
    joints_.push_back(std::move(joint));
    return index;
}

std::optional<int> Skeleton::find(std::string_view name) const {
    const auto found = index_by_name_.find(name);
    return found == index_by_name_.end() ? std::nullopt : std::optional{found->second};
}

Pose rest_pose(const Skeleton& skeleton) {
    Pose pose;
    pose.reserve(skeleton.joints().size());
    for (const Joint& joint : skeleton.joints()) {
        pose.push_back(local_transform(joint, joint.rest));
    }
    follow_mimics(skeleton, pose);
    return pose;
}

void follow_mimics(const Skeleton& skeleton, std::span<Transform> pose) {
    for (int index = 0; index < skeleton.size(); ++index) {
        if (const std::optional<Mimic>& mimic = skeleton[index].mimic) {
            const double source_value = values_of(skeleton[mimic->source], pose[mimic->source])[0];
            pose[index] = local_transform(skeleton[index], {mimic->follow(source_value)});
        }
    }
}

void forward_kinematics(const Skeleton& skeleton, std::span<const Transform> pose, std::span<Transform> world) {
    assert(pose.size() == skeleton.joints().size() && world.size() == pose.size());
    for (int index = 0; index < skeleton.size(); ++index) {
        const int parent = skeleton[index].parent;
        world[index] = parent == no_joint ? pose[index] : world[parent] * pose[index];
    }
}

} // namespace marionette
