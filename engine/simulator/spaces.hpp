#pragma once

#include "engine/simulator/session.hpp"

namespace marionette::simulator {

/// XrViewStateFlags uses the same bits.
inline constexpr XrSpaceLocationFlags fully_tracked =
    XR_SPACE_LOCATION_ORIENTATION_VALID_BIT | XR_SPACE_LOCATION_POSITION_VALID_BIT |
    XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT | XR_SPACE_LOCATION_POSITION_TRACKED_BIT;

/// What a space is fixed to: a pose action or a tracker, or else a reference space.
struct Anchor {
    XrReferenceSpaceType reference = XR_REFERENCE_SPACE_TYPE_STAGE;
    std::shared_ptr<const ActionDefinition> action;
    XrPath subaction_path = XR_NULL_PATH;
    std::optional<std::size_t> tracker; ///< Its slot.

    bool operator==(const Anchor&) const = default;
};

struct Space : SessionChild {
    using SessionChild::SessionChild;

    /// In stage space, with the devices as in `rig`. Nothing while it is untracked.
    [[nodiscard]] std::optional<Rigid> locate(const RigState& rig, XrTime time) const;

    Anchor anchor;
    Rigid anchor_from_space;
};

XrResult add_space(Session& session, Anchor anchor, const XrPosef& anchor_from_space, XrSpace* created);

/// Fills an XrSpaceVelocity, or a struct like it, by finite difference. It is invalid if either pose is unknown.
template <typename Velocity>
void write_velocity(const std::optional<Rigid>& from, const std::optional<Rigid>& to, double seconds,
                    Velocity& velocity) {
    velocity.velocityFlags = 0;
    velocity.linearVelocity = velocity.angularVelocity = {};
    if (from && to) {
        velocity.velocityFlags = XR_SPACE_VELOCITY_LINEAR_VALID_BIT | XR_SPACE_VELOCITY_ANGULAR_VALID_BIT;
        velocity.linearVelocity = to_xr((to->position - from->position) / seconds);
        velocity.angularVelocity = to_xr(rotation_between(from->orientation, to->orientation) / seconds);
    }
}

} // namespace marionette::simulator
