#pragma once

#include "app/sandbox/puppet.hpp"

#include <marionette/model.hpp>

namespace marionette::sandbox {

enum class ChainPlace : std::uint8_t { aside, ahead };

/// Our chain, within reach of upright eyes at `eyes`, with its target well inside its reach.
/// With no count, it has 4 joints aside and 8 ahead.
[[nodiscard]] Puppet stage_chain(ChainPlace place, std::optional<int> joints, const Rigid& eyes);

struct Staged {
    Puppet puppet;
    Rigid foot; ///< Under its middle, level with its lowest point.
};

/// A file's model in `pose`, upright and at a handy size, in front of `eyes`. A bare skeleton's lone limb bends to put
/// its target well inside its reach.
[[nodiscard]] Staged stage_model(const Model& model, const Pose& pose, const Rigid& eyes);

} // namespace marionette::sandbox
