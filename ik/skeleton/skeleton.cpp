#include <marionette/skeleton.hpp>

#include <cassert>
#include <stdexcept>

namespace marionette {
namespace {

void check_mimic(const Joint& joint, std::span<const Joint> others) {
    if (joint.mimic &&
        (joint.mimic->source < 0 || joint.mimic->source >= std::ssize(others) || others[joint.mimic->source].mimic)) {
        throw std::invalid_argument("joint '" + joint.name + "' must mimic one that is there and is no mimic itself");
    }
}

} // namespace

Skeleton::Skeleton(std::vector<Joint> joints) {
    for (std::size_t index = 0; index < joints.size(); ++index) {
        check_mimic(joints[index], joints);
        if (!joints[index].name.empty()) {
            index_by_name_.emplace(joints[index].name, static_cast<int>(index));
        }
    }
    joints_.reserve(joints.size());
    for (Joint& joint : joints) {
        append(std::move(joint));
    }
}

int Skeleton::add(Joint joint) {
    check_mimic(joint, joints_);
    return append(std::move(joint));
}

int Skeleton::append(Joint joint) {
    const auto in_order = [](const Range& range) { return range.min <= range.max; };
    if (joint.parent < no_joint || joint.parent >= size()) {
        throw std::invalid_argument("the parent of joint '" + joint.name + "' must be added before it");
    }
    if (const double length = glm::length(joint.axis); length == 0 || !std::isfinite(length)) {
        throw std::invalid_argument("the axis of joint '" + joint.name + "' has no direction");
    }
    const bool cone_in_order = !joint.cone || (joint.cone->swing >= 0 && in_order(joint.cone->twist));
    if (!cone_in_order || !std::all_of(joint.limits.begin(), joint.limits.end(), in_order)) {
        throw std::invalid_argument("a range of joint '" + joint.name + "' ends before it starts");
    }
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

void world_matrices(const Skeleton& skeleton, std::span<const Transform> pose, std::span<glm::dmat4> world) {
    for (int index = 0; index < skeleton.size(); ++index) {
        const int parent = skeleton[index].parent;
        world[index] = parent == no_joint ? matrix_of(pose[index]) : world[parent] * matrix_of(pose[index]);
    }
}

std::vector<glm::dmat4> world_matrices(const Skeleton& skeleton, std::span<const Transform> pose) {
    std::vector<glm::dmat4> world(pose.size());
    world_matrices(skeleton, pose, world);
    return world;
}

bool is_below(const Skeleton& skeleton, int joint, int ancestor) {
    do {
        joint = skeleton[joint].parent;
    } while (joint > ancestor);
    return joint == ancestor;
}

} // namespace marionette
