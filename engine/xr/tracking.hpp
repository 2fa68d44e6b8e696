#pragma once

#include "engine/xr/controllers.hpp"
#include "engine/xr/hands.hpp"
#include "engine/xr/trackers.hpp"

namespace marionette::xr {

/// Where the eyes are for one frame: as cameras, and as the runtime wants them back.
struct Eyes {
    std::array<Camera, 2> cameras;
    std::array<XrView, 2> views;
    XrSpace space = XR_NULL_HANDLE;
};

/// What is known of the user. It outlives a session, so that the next goes on from where a lost one stopped.
struct TrackedUser {
    Input input;
    std::optional<XrTime> start; ///< The display time that is time 0.
    XrDuration elapsed = 0;
};

/// Turns a session's spaces and actions into Input, with the floor at y = 0.
///
/// That is stage space. Where there is none, or it cannot be located, it is local floor space, and failing that
/// local space lowered by a standing eye height.
class Tracking {
public:
    Tracking(const Runtime& runtime, Session& session, TrackedUser& user);

    /// Nothing until the first focused frame, which is time 0.
    [[nodiscard]] const Input* read(const Frame& frame);

    /// Nothing while the runtime does not know.
    [[nodiscard]] std::optional<Eyes> locate_eyes(const Frame& frame) const;

    void vibrate(const Haptics& pulses) const { controllers_.vibrate(pulses); }

    [[nodiscard]] const Controllers& controllers() const { return controllers_; }

    /// Where the height of the floor comes from: "stage", "local floor" or "guess".
    [[nodiscard]] std::string_view floor_source() const;

private:
    void advance_clock(XrTime display_time);
    void read_head(XrTime time);
    void read_hands(XrTime time);
    void read_moves(XrTime time);
    [[nodiscard]] std::optional<Rigid> locate_head(XrSpace base, XrTime time) const;
    [[nodiscard]] XrSpace world() const { return (on_stage_ ? stage_ : local_floor_).get(); }

    Session& session_;
    TrackedUser& user_;
    Controllers controllers_;
    HandTrackers hands_;
    BodyTrackers trackers_;
    Owned<XrSpace> head_;
    XrReferenceSpaceType local_type_; ///< What `local_floor_` is made from.
    Owned<XrSpace> local_floor_;
    Owned<XrSpace> stage_;
    std::array<bool, 2> was_bare_{};
    bool on_stage_;
    bool stage_located_ = false;
};

} // namespace marionette::xr
