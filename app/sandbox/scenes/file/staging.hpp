#pragma once

#include "app/sandbox/rig/ik_rig.hpp"

#include <marionette/model.hpp>

namespace marionette::sandbox::file {

struct Staged {
    IkRig rig;
    Rigid foot; ///< Under its middle, level with its lowest point.
};

/// A file's model in `pose`, upright and at a handy size, in front of `eyes`. A bare skeleton's lone limb bends to put
/// its target well inside its reach.
[[nodiscard]] Staged stage_model(const Model& model, const Pose& pose, const Rigid& eyes);

} // namespace marionette::sandbox::file
