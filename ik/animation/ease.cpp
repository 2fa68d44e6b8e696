#include "ik/skeleton/limits.hpp"

#include <marionette/animation.hpp>

#include <cassert>
#include <cmath>

namespace marionette {
using namespace ik;
namespace {

/// A path between two orientations of a joint. It is linear in the coordinates that the joint's limits use, because the
/// shortest arc could leave those limits.
class RotationPath {
public:
    RotationPath(const Joint& joint, const Transform& from, const Transform& to)
        : joint_(joint), from_(from.orientation), to_(to.orientation) {
        if (from_ == to_) {
            return;
        }
        if (joint.kind == JointKind::ball && joint.cone) {
            coordinates_ = Coordinates::swing_twist;
            const Quat back = glm::conjugate(joint.origin.orientation);
            from_parts_ = nearest_in_cone(*joint.cone, joint.axis, back * from_);
            to_parts_ = nearest_in_cone(*joint.cone, joint.axis, back * to_);
            to_parts_.twist = nearest_angle(joint.cone->twist, to_parts_.twist, from_parts_.twist);
            length_ = glm::distance(from_parts_.swing, to_parts_.swing) + std::abs(to_parts_.twist - from_parts_.twist);
        } else if (joint.kind == JointKind::hinge || (joint.kind == JointKind::ball && !turns_freely(joint))) {
            coordinates_ = Coordinates::values;
            from_values_ = values_of(joint, from, values_of(joint, to));
            to_values_ = values_of(joint, to, from_values_);
            for (int slot = 0; slot < value_count(joint.kind); ++slot) {
                length_ += std::abs(to_values_[slot] - from_values_[slot]);
            }
        } else {
            length_ = angle_between(from_, to_);
        }
    }

    /// In radians. A fraction of the path rotates the joint by at most that fraction of this.
    [[nodiscard]] double length() const { return length_; }

    [[nodiscard]] Quat at(double fraction) const {
        if (coordinates_ == Coordinates::swing_twist) {
            const SwingTwist parts{glm::mix(from_parts_.swing, to_parts_.swing, fraction),
                                   std::lerp(from_parts_.twist, to_parts_.twist, fraction)};
            return joint_.origin.orientation * join_swing_twist(parts, joint_.axis);
        }
        if (coordinates_ == Coordinates::values) {
            JointValues values{};
            for (int slot = 0; slot < value_count(joint_.kind); ++slot) {
                values[slot] = std::lerp(from_values_[slot], to_values_[slot], fraction);
            }
            return local_transform(joint_, values).orientation;
        }
        return from_ == to_ ? to_ : glm::normalize(glm::slerp(from_, to_, fraction));
    }

private:
    enum class Coordinates { arc, values, swing_twist };

    const Joint& joint_;
    Quat from_;
    Quat to_;
    Coordinates coordinates_ = Coordinates::arc;
    JointValues from_values_{};
    JointValues to_values_{};
    SwingTwist from_parts_;
    SwingTwist to_parts_;
    double length_ = 0;
};

} // namespace

bool ease_toward(const Skeleton& skeleton, std::span<Transform> pose, std::span<const Transform> goal,
                 const JointSpeed& speed, double seconds) {
    assert(pose.size() == skeleton.joints().size() && goal.size() == pose.size());
    assert(speed.turning > 0 && speed.sliding > 0 && seconds >= 0);
    double seconds_needed = 0;
    for (int index = 0; index < skeleton.size(); ++index) {
        const double turn = RotationPath(skeleton[index], pose[index], goal[index]).length();
        const double slide = glm::distance(pose[index].position, goal[index].position);
        seconds_needed = std::max({seconds_needed, turn / speed.turning, slide / speed.sliding});
    }
    if (seconds_needed <= seconds) {
        std::copy(goal.begin(), goal.end(), pose.begin());
        return true;
    }
    const double fraction = seconds / seconds_needed;
    for (int index = 0; index < skeleton.size(); ++index) {
        Transform& local = pose[index];
        local.orientation = RotationPath(skeleton[index], local, goal[index]).at(fraction);
        local.position += (goal[index].position - local.position) * fraction;
        local.scale += (goal[index].scale - local.scale) * fraction;
    }
    return false;
}

} // namespace marionette
