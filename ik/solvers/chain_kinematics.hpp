#pragma once

#include <marionette/skeleton.hpp>

namespace marionette::ik {

/// Forward kinematics and the Jacobian of one end effector, as a product of single-axis motions. Fixed joints and
/// scales are folded into the offsets between the motions.
class ChainKinematics {
public:
    ChainKinematics(const Skeleton& skeleton, int effector);

    /// For each value, its joint. Empty if no joint moves the end effector.
    [[nodiscard]] std::span<const int> joints() const { return joints_; }
    [[nodiscard]] Rigid forward(std::span<const double> values) const;
    /// `matrix` has six rows of a number for each value.
    void jacobian(std::span<const double> values, std::span<double> matrix) const;

private:
    struct Motion {
        Rigid offset; ///< From the frame after the previous motion.
        Vec3 axis;    ///< Of unit length for a rotation. For a translation, the motion for each unit of value.
        bool slides = false;
        std::size_t column = 0; ///< Which value drives it.
        Mimic map;              ///< The identity, except for a mimic.

        [[nodiscard]] Rigid after(const Rigid& before, std::span<const double> values) const;
    };

    void add_motions(const Skeleton& skeleton, int index, const Vec3& parent_scale);
    /// Gives the joint its values if it has none yet.
    std::size_t first_column(const Skeleton& skeleton, int index);

    std::vector<int> joints_;
    std::vector<Motion> motions_;
    Rigid tip_; ///< From the frame after the last motion.
};

} // namespace marionette::ik
