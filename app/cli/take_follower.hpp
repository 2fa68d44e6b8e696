#pragma once

#include "engine/formats/take/take.hpp"

namespace marionette::cli {

/// The body of the person in a take, with no sandbox. It follows an estimated device for as long as the sandbox does,
/// and measures the person again if their feet hang in the air.
class TakeFollower {
public:
    /// Only trackers with these `roles` are followed, if they are given.
    TakeFollower(const Profile& profile, const std::optional<protocol::TrackerRoles>& roles, double floor = 0)
        : profile_(profile), roles_(roles), body_(profile), input_{.floor = floor} {}

    const BodyPose& follow(RigState rig, double seconds);

    /// Forgets the past, as at a cut.
    void reset() { body_.reset(); }

    /// Where it was last tracked.
    [[nodiscard]] const Rigid& head() const { return input_.head; }

private:
    void drop_stale_estimates(RigState& rig, double seconds);
    void warn_of_spare_trackers(const RigState& rig);
    [[nodiscard]] bool has_outgrown(const BodyPose& pose, double seconds);

    Profile profile_;
    std::optional<protocol::TrackerRoles> roles_;
    Body body_;
    BodyInput input_;
    std::array<double, 2 + tracker_names.size()> seconds_estimated_{}; ///< For the hands, and then the trackers.
    double seconds_aloft_ = 0;
    bool has_started_ = false;
    bool has_warned_ = false;
};

} // namespace marionette::cli
