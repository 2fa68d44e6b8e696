#pragma once

#include "engine/ui/live_sliders.hpp"

#include <marionette/skeleton.hpp>

namespace marionette::ui {

/// Fills the rest of the line with a slider for each way that a joint turns or slides, within its limits, in degrees.
/// True if the user changed `values`.
bool joint_sliders(const Joint& joint, JointValues& values);

/// The same, as live sliders that follow `values`. Gives the new values if the user changed them.
[[nodiscard]] std::optional<JointValues> joint_sliders(const Joint& joint, const JointValues& values,
                                                       LiveSliders& sliders);

} // namespace marionette::ui
