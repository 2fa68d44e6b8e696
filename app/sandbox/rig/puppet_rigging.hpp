#pragma once

#include "app/sandbox/rig/body_parts.hpp"
#include "ik/puppet/whole_body.hpp"

namespace marionette::sandbox {

/// How a model is handled as a puppet.
struct PuppetRigging {
    std::vector<BodyPart> parts; ///< With none, it cannot be handled.
    ik::WholeBodySetup setup;
    /// It has no feet, and starts pinned by its base, as a robot arm or a chain does. The first part shows that pin.
    bool is_mounted = false;
};

/// A skeleton with more has no parts, as its solve would not fit in a frame.
inline constexpr int most_puppet_joints = 2000;

/// Finds a model's parts, and pins a humanoid's feet, or the limbs that any other rig stands on. `skeleton` is the
/// model's unless that has no meshes. `base` stands it in a space with +Y up, in metres, facing +Z.
[[nodiscard]] PuppetRigging rig_puppet(const Model& model, const Skeleton& skeleton, const Pose& pose,
                                       const Transform& base);

} // namespace marionette::sandbox
