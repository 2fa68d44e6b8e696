#pragma once

#include "engine/formats/io/json_text.hpp"

#include <marionette/body.hpp>

namespace marionette::formats {

/// A pose for each bone, by its name in VRM.
[[nodiscard]] inline JsonObject joints_json(const BodyJoints& joints) {
    JsonObject object;
    object.reserve(joints.size());
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        object.push_back({body_joint_names[joint], joints[joint]});
    }
    return object;
}

} // namespace marionette::formats
