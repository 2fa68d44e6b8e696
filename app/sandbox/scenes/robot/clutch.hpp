#pragma once

#include "engine/input/input.hpp"

namespace marionette::sandbox::robot {

/// Turns one hand's motion into a tool's target, and its trigger into a gripper's closure. It takes up from wherever
/// the tool and the gripper are, so nothing jumps when a hand takes hold, or is found again. Poses are in the robot's
/// frame.
class Clutch {
public:
    /// The tool moves by `scale` times the hand's motion, and turns about itself as the hand turns.
    void follow(const Rigid& grip, float trigger, double scale, const Rigid& tool, double closure);

    /// The keys move the target, with a hand on it or without.
    void nudge(const Vec3& offset, const Rigid& tool);

    /// With no hand, only a nudge keeps a target, and only for a while.
    void idle(double dt);
    void stop() { *this = {}; }

    /// The next pose of the hand counts as no motion, as when the robot has been turned round.
    void forget_grip() { last_grip_.reset(); }

    [[nodiscard]] const std::optional<Rigid>& target() const { return target_; }
    [[nodiscard]] const std::optional<double>& closure() const { return closure_; }

private:
    std::optional<Rigid> target_;
    std::optional<Rigid> last_grip_;
    std::optional<double> closure_; ///< Nothing until the trigger has taken over.
    double nudge_left_s_ = 0;
};

} // namespace marionette::sandbox::robot
