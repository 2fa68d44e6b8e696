#pragma once

#include <marionette/body.hpp>

namespace marionette::ik {

struct TrackedPart {
    Rigid pose;
    double presence = 0; ///< How far to trust the pose over an estimate, from 0 to 1.
};

using TrackedParts = EnumArray<TrackerRole, TrackedPart, tracker_names.size()>;

[[nodiscard]] inline Rigid overridden(const Rigid& estimate, const TrackedPart& part) {
    return part.presence == 0 ? estimate : part.presence == 1 ? part.pose : blend(estimate, part.pose, part.presence);
}

/// Turns trackers that come and go into parts of the body that never jump.
class WornTrackers {
public:
    /// A lost part goes along with `neck` while it fades. At the first step, nothing needs fading in.
    const TrackedParts& step(const Trackers& trackers, const Trackers& mounts, const Vec3& neck, double seconds);

    void turn_by(const Quat& turn);

private:
    struct Fade {
        Rigid from_neck; ///< The last pose.
        double level = 0;
        bool is_tracked = false;
        Rigid gap;           ///< From where a tracker came back, to where its part had been held.
        double gap_left = 0; ///< From 1 down to 0.
    };

    bool has_started_ = false;
    std::array<Fade, tracker_names.size()> fades_;
    TrackedParts parts_{};
};

} // namespace marionette::ik
