#pragma once

#include "app/sandbox/desktop/fault_switches.hpp"
#include "app/sandbox/desktop/simulated_user.hpp"

namespace marionette::sandbox {

/// What a window's mouse and keys tell the simulator, whichever program runs on it.
class Steering {
public:
    /// `faults` must outlive it.
    explicit Steering(FaultSwitches& faults) : faults_(faults) {}

    /// Call it for every event, even one that the panel takes, to keep track of held keys.
    void note(const WindowEvent& event) { keys_.note(event); }

    /// For an event that is meant for the user in the room. A drag may pick up one of `targets`.
    void act(const WindowEvent& event, const MirrorLayout& layout, std::span<const Target> targets);

    /// After the events of each frame in which that hand holds a tool, and before `step`.
    void use_tool(const ToolSteering& steer, std::size_t hand, const MirrorLayout& layout, double dt);
    /// After `use_tool`, if that hand holds a shield.
    void hold_up(std::size_t hand) { user_.hold_up(hand); }

    void rest_hands() { user_.rest_hands(); }

    /// After a frame's events.
    [[nodiscard]] protocol::ControlMessage step(double dt);

    [[nodiscard]] const HeldKeys& keys() const { return keys_; }
    [[nodiscard]] bool dragging() const { return drag_start_.has_value(); }

private:
    void on_press(const WindowEvent& event, const MirrorLayout& layout, std::span<const Target> targets);
    void on_move(const WindowEvent& event, const MirrorLayout& layout);

    FaultSwitches& faults_;
    HeldKeys keys_;
    SimulatedUser user_;
    glm::dvec2 cursor_{-1};
    std::optional<glm::dvec2> drag_start_;
};

} // namespace marionette::sandbox
