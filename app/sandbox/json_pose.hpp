#pragma once

#include "engine/formats/io/json_text.hpp"

namespace marionette {

[[nodiscard]] inline std::string json_pose(const Rigid& pose) {
    return R"({"position": )" + json_point(pose.position) + R"(, "orientation": )" + json_quaternion(pose.orientation) +
           "}";
}

} // namespace marionette
