#pragma once

#include "ik/skeleton/joint.hpp"

namespace marionette {

/// Fills the rest of the line with a slider for each way that a joint turns or slides, within its limits, in degrees.
/// True if the user changed `values`.
bool joint_sliders(const Joint& joint, JointValues& values);

} // namespace marionette
