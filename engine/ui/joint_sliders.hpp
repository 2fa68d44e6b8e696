#pragma once

#include <marionette/skeleton.hpp>

namespace marionette::ui {

/// Fills the rest of the line with a slider for each way that a joint turns or slides, within its limits, in degrees.
/// True if the user changed `values`.
bool joint_sliders(const Joint& joint, JointValues& values);

} // namespace marionette::ui
