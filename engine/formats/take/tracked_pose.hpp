#pragma once

#include <marionette/skeleton.hpp>

namespace marionette::formats {

/// A pose together with its joints' values, so that an angle counts on past a half turn instead of jumping back.
class TrackedPose {
public:
    /// At rest. The skeleton must outlive it.
    explicit TrackedPose(const Skeleton& skeleton);

    [[nodiscard]] const Pose& pose() const { return pose_; }

    /// Mimics of the joint follow at the next `follow_sources` or `move_to`.
    void set(int joint, const JointValues& values);
    void follow_sources();

    /// Takes the values for `pose` that are nearest to the last.
    void move_to(const Pose& pose);

    /// `{"JOINT": [...], ...}` for every joint that can move.
    [[nodiscard]] std::string values_as_json() const;

private:
    const Skeleton& skeleton_;
    Pose pose_;
    std::vector<JointValues> values_;
    std::vector<std::string> json_names_;
};

} // namespace marionette::formats
