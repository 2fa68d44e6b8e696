#pragma once

#include <marionette/model.hpp>

namespace marionette::formats {

inline constexpr std::size_t max_urdf_links = 100'000;

inline constexpr std::string_view xacro_advice =
    "this is xacro, not plain URDF; convert it with `xacro FILE -o robot.urdf` (from ROS, or `pip install xacro`)";

/// Reads the text of a URDF file (docs/urdf.md), which errors call `file_name`. Opens no mesh, and makes no parts.
Result<Model> parse_urdf(std::string_view text, const std::string& file_name);

} // namespace marionette::formats
