#pragma once

#include "engine/formats/io/xml_file.hpp"

namespace marionette::formats {

/// The robot with only the elements that we use, each checked and spelled as urdfdom expects. urdfdom's own errors
/// have no line, and it refuses a robot over things that do not matter here, such as a limit with no `effort`.
Result<std::string> clean_urdf(const XmlFile& file);

} // namespace marionette::formats
