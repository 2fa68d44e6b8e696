#pragma once

#include "app/sandbox/rig/limbs.hpp"
#include "app/sandbox/user/grabber.hpp"

#include <marionette/solver.hpp>

namespace marionette::sandbox {

/// A skeleton in the room, with a target for each limb. The solver gives a goal pose, and the shown pose follows it.
class IkRig {
public:
    /// In its rest pose, with every target following its end effector.
    IkRig(Skeleton skeleton, const Transform& world_from_skeleton);

    /// Moves the goal pose toward the targets that have moved, and returns how many iterations that took. By default it
    /// takes as many as fit in a frame.
    int solve(SolverKind solver, std::optional<int> max_iterations = {});

    /// `speed` limits the shown joints, in radians a second; with none, they are at the goal at once.
    void show(std::optional<double> speed, double dt);

    /// Sets the pose at once, as from a clip. Limbs whose targets have been moved keep their own.
    void follow(const Pose& pose);

    void return_to_rest();

    /// Every target follows its end effector again, and the limbs go back to rest.
    void let_go();

    /// Carries the skeleton and its targets along.
    void move(const Rigid& new_from_old);

    /// Takes a skeleton with the same limbs but other joints. The targets stay, and so do joints of the same name.
    void reshape(Skeleton skeleton);

    /// Puts a target here, and has its limb follow from now on.
    void steer(std::size_t target, const Vec3& position);

    /// Solves to convergence, with no easing, and with the limbs bent out toward `pole` (in the skeleton's axes) if one
    /// is given.
    void settle(const std::optional<Vec3>& pole);

    [[nodiscard]] const Skeleton& skeleton() const { return skeleton_; }
    [[nodiscard]] const Pose& pose() const { return shown_; }
    [[nodiscard]] const Transform& placement() const { return world_from_skeleton_; }
    /// Each joint's frame, in world space.
    [[nodiscard]] std::span<const Transform> frames() const { return frames_; }
    /// Limb i follows target i.
    [[nodiscard]] std::span<const LimbPath> limbs() const { return limbs_; }
    [[nodiscard]] std::span<Target> targets() { return targets_; }
    [[nodiscard]] std::span<const Target> targets() const { return targets_; }
    /// The limb's joints from its base to its effector, which under the analytic solver is the second bone's tip.
    [[nodiscard]] std::span<const int> solved_part(std::size_t limb) const;

private:
    int solve_limbs(const std::optional<Vec3>& pole, std::optional<int> max_iterations);
    void update_frames();

    Skeleton skeleton_;
    Solver solver_;
    SolverKind kind_ = SolverKind::automatic;
    Transform world_from_skeleton_;
    std::vector<LimbPath> limbs_;
    std::vector<Target> targets_;
    std::vector<std::optional<Vec3>> solved_for_; ///< Where each target was when its limb last settled.
    std::vector<bool> steered_;                   ///< Scratch, for each joint.
    Pose goal_;
    Pose shown_;
    std::vector<Transform> frames_;
};

} // namespace marionette::sandbox
