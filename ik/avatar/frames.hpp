// What constraints and springs both do with a skeleton and its joints' frames.
#pragma once

#include <marionette/skeleton.hpp>

namespace marionette::ik {

/// Throws std::invalid_argument, which says `what` named it, unless the skeleton has this joint.
void require_joint(const Skeleton& skeleton, int joint, const char* what);

/// For each joint, whether it is one of `held` or above one.
[[nodiscard]] std::vector<bool> carriers_of(const Skeleton& skeleton, std::span<const int> held);

/// Without its scale or shear.
[[nodiscard]] Quat orientation_of(const glm::dmat4& frame);

/// A rigid motion that is applied to many frames.
struct FrameMotion {
    explicit FrameMotion(const Rigid& motion) : turn(glm::mat3_cast(motion.orientation)), shift(motion.position) {}

    void move(glm::dmat4& frame) const {
        for (int column = 0; column < 4; ++column) {
            frame[column] = {turn * Vec3(frame[column]) + frame[column].w * shift, frame[column].w};
        }
    }

    glm::dmat3 turn;
    Vec3 shift;
};

[[nodiscard]] inline Rigid turning_about(const Vec3& pivot, const Quat& turn) {
    return {pivot - turn * pivot, turn};
}

} // namespace marionette::ik
