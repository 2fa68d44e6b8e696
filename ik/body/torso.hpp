#pragma once

#include "ik/skeleton/rigid.hpp"

#include <optional>

namespace marionette {

/// The point that the head nods and turns about, from between the eyes. It is the origin of the torso's frame.
inline constexpr Vec3 neck_in_head{0, -0.075, 0.08};

/// At rest. Negate x for the left.
inline constexpr Vec3 right_shoulder_in_torso{0.18, -0.15, 0};

/// An upright torso that hangs from the neck. Its heading ignores a glance and follows a turn.
class Torso {
public:
    /// Returns world_from_torso, `seconds` after the last step. The first step faces the way that the head does.
    Rigid step(const Rigid& head, double seconds);

private:
    std::optional<double> heading_; ///< About +Y.
    double seconds_looking_away_ = 0;
};

} // namespace marionette
