#pragma once

#include "engine/formats/io/json_text.hpp"

namespace marionette::sandbox {

[[nodiscard]] inline std::string json_pose(const Rigid& pose) {
    return R"({"position": )" + formats::json_point(pose.position) + R"(, "orientation": )" +
           formats::json_quaternion(pose.orientation) + "}";
}

} // namespace marionette::sandbox
