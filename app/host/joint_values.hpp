#pragma once

#include "app/sandbox/scene.hpp"
#include "engine/formats/take/tracked_pose.hpp"

namespace marionette::host {

/// A scene's joint values from frame to frame, as a trace has them.
class JointValuesJson {
public:
    [[nodiscard]] formats::JsonValue next(const sandbox::SceneStatus& scene);

private:
    Skeleton skeleton_; ///< A copy, as the scene may change or destroy its own.
    std::optional<formats::TrackedPose> pose_;
};

} // namespace marionette::host
