#pragma once

#include "app/sandbox/feedback.hpp"
#include "app/sandbox/user/capsule.hpp"

#include <span>

namespace marionette::sandbox {

/// A cube that a limb reaches for, or a part of a puppet, in world space.
struct Target {
    Rigid pose;
    Vec3 effector{0};    ///< Where the end effector that reaches for it is.
    int joint_count = 0; ///< How many joints move that.
    std::optional<std::size_t> held_by;
    bool highlighted = false;
    bool steers = false; ///< Its limb is solved for it. Until it is first moved, it follows the effector instead.
    /// As in teleoperation: a hand that has held it grabs it again from anywhere. Its scene moves it.
    bool clutch = false;
    std::optional<std::size_t> clutch_hand; ///< This hand grabs it from anywhere, even the first time.
    /// A part's shape. It is grabbed anywhere along that, by one hand or both, and its scene moves it.
    std::optional<Capsule> capsule;
    std::optional<std::size_t> also_held_by; ///< The second hand on a part.

    [[nodiscard]] bool is_held_by(std::size_t side) const { return held_by == side || also_held_by == side; }
};

/// Something that a scene puts in a hand. The drawn hand closes on it, wherever the real one is.
struct HeldTool {
    std::size_t hand = right;
    Rigid grip;
};

/// How near a grip must be to a target's centre, in metres.
inline constexpr double grab_radius = 0.08;
/// How near it must be to a part's surface.
inline constexpr double part_grab_range = 0.05;

/// The target that a grip here would take.
[[nodiscard]] std::optional<std::size_t> nearest_in_range(const Vec3& point, std::span<const Target> targets);

/// Takes them out of the hands, as when a scene puts other targets in their place.
void drop_all(std::span<Target> targets);

/// A button made from an analogue control, with hysteresis so that it does not flicker.
[[nodiscard]] inline bool is_pressed(float level, bool was_pressed) {
    return level >= (was_pressed ? 0.35F : 0.5F);
}

/// One hand's picking up, carrying and letting go of targets.
class Grabber {
public:
    explicit Grabber(std::size_t side) : side_(side) {}

    /// Sets `highlighted` on the target in range, and leaves clearing it to the caller.
    void step(const Rigid& grip, const HandInput& hand, double dt, std::span<Target> targets, Feedback& feedback);

    /// Forgets the target that it has a clutch on, as when the targets are replaced.
    void release_clutch() { clutched_.reset(); }

private:
    std::size_t side_;
    bool squeezing_ = false;
    double grasp_left_ = 0; ///< Seconds for which a squeeze that began on nothing can still catch a target.
    bool was_near_ = false;
    std::optional<std::size_t> clutched_;
    Rigid grip_from_target_;
};

} // namespace marionette::sandbox
