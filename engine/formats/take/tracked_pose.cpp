#include "engine/formats/take/tracked_pose.hpp"

#include "engine/formats/io/json_text.hpp"

#include <fmt/format.h>

namespace marionette::formats {

TrackedPose::TrackedPose(const Skeleton& skeleton) : skeleton_(skeleton), pose_(rest_pose(skeleton)) {
    for (const Joint& joint : skeleton.joints()) {
        values_.push_back(joint.rest);
        json_names_.push_back(json_string(joint.name));
    }
    follow_sources();
}

void TrackedPose::set(int joint, const JointValues& values) {
    values_[joint] = values;
    pose_[joint] = local_transform(skeleton_[joint], values);
}

void TrackedPose::follow_sources() {
    for (int index = 0; index < skeleton_.size(); ++index) {
        if (const std::optional<Mimic>& mimic = skeleton_[index].mimic) {
            set(index, {mimic->follow(values_[mimic->source][0])});
        }
    }
}

void TrackedPose::move_to(const Pose& pose) {
    for (int index = 0; index < skeleton_.size(); ++index) {
        if (pose[index] != pose_[index]) {
            values_[index] = values_of(skeleton_[index], pose[index], values_[index]);
            pose_[index] = pose[index];
        }
    }
    follow_sources();
}

std::string TrackedPose::values_as_json() const {
    std::string text = "{";
    for (int index = 0; index < skeleton_.size(); ++index) {
        if (const int count = value_count(skeleton_[index].kind); count > 0) {
            text += fmt::format("{}{}: {}", text.size() > 1 ? ", " : "", json_names_[index],
                                json_list(std::span(values_[index]).first(count)));
        }
    }
    return text + "}";
}

} // namespace marionette::formats
