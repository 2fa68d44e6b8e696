#include "app/host/joint_values.hpp"

namespace marionette::host {
namespace {

bool have_same_joints(const Skeleton& first, const Skeleton& second) {
    const auto same = [](const Joint& a, const Joint& b) {
        return a.name == b.name && a.kind == b.kind && a.origin == b.origin && a.axis == b.axis;
    };
    return std::equal(first.joints().begin(), first.joints().end(), second.joints().begin(), second.joints().end(),
                      same);
}

} // namespace

formats::JsonValue JointValuesJson::next(const sandbox::SceneStatus& scene) {
    if (scene.skeleton == nullptr) {
        pose_.reset();
        return formats::JsonObject();
    }
    if (!pose_ || !have_same_joints(*scene.skeleton, skeleton_)) {
        skeleton_ = *scene.skeleton;
        pose_.emplace(skeleton_);
    }
    pose_->move_to(*scene.pose);
    for (int joint = 0; joint < std::ssize(scene.robot_values); ++joint) {
        if (value_count(skeleton_[joint].kind) == 1) {
            pose_->set(joint, {scene.robot_values[joint]});
        }
    }
    return formats::JsonValue::raw(pose_->values_as_json());
}

} // namespace marionette::host
