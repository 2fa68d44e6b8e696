#include "ik/solvers/chain_kinematics.hpp"

#include <utility>

namespace marionette::ik {

ChainKinematics::ChainKinematics(const Skeleton& skeleton, int effector) {
    std::vector<int> path;
    for (int index = effector; index != no_joint; index = skeleton[index].parent) {
        path.push_back(index);
    }
    std::reverse(path.begin(), path.end());
    const Pose rest = rest_pose(skeleton);
    Vec3 scale{1};
    for (const int index : path) {
        const Joint& joint = skeleton[index];
        const bool moves =
            joint.kind != JointKind::fixed && (!joint.mimic || skeleton[joint.mimic->source].kind != JointKind::fixed);
        const Transform& local = moves ? joint.origin : rest[index];
        tip_ = tip_ * Rigid{scale * local.position, local.orientation};
        if (moves) {
            add_motions(skeleton, index, scale);
        }
        scale *= local.scale;
    }
}

void ChainKinematics::add_motions(const Skeleton& skeleton, int index, const Vec3& parent_scale) {
    const Joint& joint = skeleton[index];
    const std::size_t first = first_column(skeleton, joint.mimic ? joint.mimic->source : index);
    const auto add = [&](std::size_t slot, const Vec3& axis, bool slides) {
        if (joint.mimic && slot > 0) {
            return; // `follow_mimics` sets the first value, and zeroes the others.
        }
        const Quat& origin = joint.origin.orientation;
        motions_.push_back({std::exchange(tip_, {}),
                            slides ? glm::conjugate(origin) * (parent_scale * (origin * axis)) : axis, slides,
                            first + slot, joint.mimic.value_or(Mimic{})});
    };
    if (value_count(joint.kind) == 1) {
        add(0, joint.axis, joint.kind == JointKind::slider);
        return;
    }
    const glm::dmat3 axes(1);
    const int translations = joint.kind == JointKind::free ? 3 : 0;
    for (int k = 0; k < translations; ++k) {
        add(k, axes[k], true);
    }
    for (int k = 2; k >= 0; --k) { // Rz * Ry * Rx, as in `euler_rotation`.
        add(translations + k, axes[k], false);
    }
}

std::size_t ChainKinematics::first_column(const Skeleton& skeleton, int index) {
    const std::size_t column = std::find(joints_.begin(), joints_.end(), index) - joints_.begin();
    if (column == joints_.size()) {
        joints_.insert(joints_.end(), value_count(skeleton[index].kind), index);
    }
    return column;
}

Rigid ChainKinematics::Motion::after(const Rigid& before, std::span<const double> values) const {
    const double value = map.follow(values[column]);
    if (slides) {
        return before * Rigid{offset * (axis * value), offset.orientation};
    }
    return before * Rigid{offset.position, offset.orientation * glm::angleAxis(value, axis)};
}

Rigid ChainKinematics::forward(std::span<const double> values) const {
    Rigid frame;
    for (const Motion& motion : motions_) {
        frame = motion.after(frame, values);
    }
    return frame * tip_;
}

/// A rotation about w through p moves the tip by w x (tip - p). The term w x tip is added once the tip is known, so
/// one pass will do, with no scratch memory.
void ChainKinematics::jacobian(std::span<const double> values, std::span<double> matrix) const {
    const std::size_t columns = values.size();
    const auto add = [&](std::size_t first_row, std::size_t column, const Vec3& rate) {
        for (int k = 0; k < 3; ++k) {
            matrix[(first_row + k) * columns + column] += rate[k];
        }
    };
    std::fill(matrix.begin(), matrix.end(), 0.0);
    Rigid frame;
    for (const Motion& motion : motions_) {
        frame = motion.after(frame, values);
        const Vec3 axis = frame.orientation * motion.axis * motion.map.multiplier;
        add(0, motion.column, motion.slides ? axis : glm::cross(frame.position, axis));
        if (!motion.slides) {
            add(3, motion.column, axis);
        }
    }
    const Vec3 tip = frame * tip_.position;
    for (std::size_t column = 0; column < columns; ++column) {
        const Vec3 angular{matrix[3 * columns + column], matrix[4 * columns + column], matrix[5 * columns + column]};
        add(0, column, glm::cross(angular, tip));
    }
}

} // namespace marionette::ik
