#pragma once

#include "engine/formats/io/text_file.hpp"

#include <marionette/model.hpp>
#include <marionette/solver.hpp>

#include <vector>

namespace marionette::formats {

/// Reads on to the next line of a targets file, `{"JOINT": {"position": [x, y, z]}, ...}`, and replaces `goals` with
/// its own. Gives false after the last.
Result<bool> read_goals(LineReader& lines, const Model& model, std::vector<Goal>& goals);

} // namespace marionette::formats
