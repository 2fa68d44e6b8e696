#pragma once

#include "app/sandbox/scenes/robot/steering.hpp"

namespace marionette::sandbox::robot {

/// Lets the user feel and read what holds a robot back.
class Hindrances {
public:
    /// `steering` must outlive it.
    explicit Hindrances(const Steering& steering);

    /// `targets` say which hand has each arm.
    void step(std::span<const Target> targets, double dt, Haptics& haptics);

    /// The arms' joints that are within a twentieth of their range of a limit.
    [[nodiscard]] std::span<const int> near_limit() const { return near_limit_; }
    [[nodiscard]] bool is_near_limit(int joint) const { return std::ranges::count(near_limit_, joint) > 0; }
    /// Empty unless something has held an arm back for a moment.
    [[nodiscard]] std::string_view prompt() const { return prompt_; }

private:
    struct Arm {
        double held_back_s = 0;
        double free_s = 0;
        double next_pulse_s = 0;
        std::string_view cause;
    };

    /// True if one of the arm's joints has just come near a limit.
    bool watch_limits(const RobotArm& arm);
    [[nodiscard]] std::string_view cause_of(const ToolStatus& status) const;

    const Steering& steering_;
    std::vector<Arm> arms_;
    std::vector<int> near_limit_;
    std::vector<std::string> limit_prompts_; ///< By joint.
    std::string_view prompt_;
};

} // namespace marionette::sandbox::robot
