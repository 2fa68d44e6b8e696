#pragma once

#include <marionette/model.hpp>

namespace marionette::formats {

/// Reads the text of a skeleton XML file (docs/xml.md), which errors call `file_name`. The `NAME_end` tips come last.
Result<Skeleton> parse_skeleton_xml(std::string_view text, const std::string& file_name);

} // namespace marionette::formats
