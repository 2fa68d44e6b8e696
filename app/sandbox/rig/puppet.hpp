#pragma once

#include "app/sandbox/rig/puppet_rigging.hpp"
#include "app/sandbox/scene.hpp"
#include "app/sandbox/user/trigger_click.hpp"

namespace marionette::sandbox {

/// A rig in the room that hands take by any part, and whose whole body follows. Part i is target i.
class Puppet {
public:
    /// `rigging` was made for `skeleton`, and has parts. Its space stands level in the world at `world_from_stage`.
    Puppet(const Skeleton& skeleton, PuppetRigging rigging, const Rigid& world_from_stage);

    /// Follows the hands that hold it, and their triggers. A part that a trigger pins becomes `selected`. Allocates
    /// nothing.
    void step(const SceneStep& step, Feedback& feedback, std::size_t& selected);
    void move(const Rigid& new_from_old);
    /// Back to the first pose and pins, out of the hands.
    void reset();

    /// False if it has too many pins for another.
    bool set_pinned(std::size_t part, bool pinned);
    [[nodiscard]] bool is_pinned(std::size_t part) const { return body_.is_pinned(pin_joint(part)); }
    /// The point in the world that a pin on this part holds, or nothing if it holds the whole part.
    [[nodiscard]] std::optional<Vec3> pivot(std::size_t part) const;
    [[nodiscard]] bool is_mounted() const { return is_mounted_; }

    /// The one that it was given, with every root made a free joint, so that a key can hold where it was carried.
    [[nodiscard]] const Skeleton& skeleton() const { return skeleton_; }
    [[nodiscard]] const Pose& pose() const { return pose_; }
    /// Where the skeleton's own space is in the world.
    [[nodiscard]] Transform placement() const;
    [[nodiscard]] std::span<const BodyPart> parts() const { return parts_; }
    /// Their joints' names.
    [[nodiscard]] std::span<const std::string_view> part_names() const { return names_; }
    /// Of a part's joint, in the world.
    [[nodiscard]] Rigid frame(std::size_t part) const { return world_from_stage_ * body_.frame(parts_[part].joint); }
    [[nodiscard]] const Rigid& stage() const { return world_from_stage_; }
    [[nodiscard]] std::span<Target> targets() { return targets_; }
    [[nodiscard]] std::span<const Target> targets() const { return targets_; }
    /// A line for a user who has just asked for what the pins do not allow, or nothing.
    [[nodiscard]] std::string_view prompt() const { return prompt_left_s_ > 0 ? prompt_ : std::string_view(); }

    /// Adds the member `puppet`.
    void trace(formats::JsonObject& line) const;

private:
    struct Hold {
        std::size_t part = 0;
        Vec3 point{0};        ///< On the part's axis, in its joint's frame.
        Rigid grip;           ///< In the world, as of the last solve.
        Rigid grip_from_part; ///< The held point, with the frame's orientation.
        /// The grip's orientation, for as long as the part is free to turn in the hand.
        std::optional<Quat> loose_at;
    };

    [[nodiscard]] int pin_joint(std::size_t part) const {
        return is_mounted_ && part == 0 ? no_joint : parts_[part].joint;
    }
    [[nodiscard]] std::optional<std::size_t> part_held_by(std::size_t side) const;
    void update_hold(std::size_t side, const SceneStep& step);
    /// Makes the hand ask for the part just where it is now.
    void slacken(Hold& hold) const;
    void keep_pose();
    /// Gives the part that it was clicked on, if any.
    std::optional<std::size_t> work_trigger(std::size_t side, const SceneStep& step, Feedback& feedback);
    void update_nudge();
    int solve(const std::array<Rigid, 2>& grips);
    void update_pose();
    void update_targets();
    void say(std::string_view line);

    Skeleton skeleton_;
    std::vector<BodyPart> parts_;
    bool is_mounted_;
    Transform stage_from_skeleton_;
    ik::WholeBody body_;
    Rigid world_from_stage_;
    Pose pose_;
    std::vector<std::string_view> names_;
    std::vector<Target> targets_;
    std::array<std::optional<Hold>, 2> holds_;
    std::array<std::optional<std::size_t>, 2> dropped_; ///< By a reset, for the next step to report.
    std::array<TriggerClick, 2> clicks_;
    std::optional<std::size_t> nudged_; ///< The part whose target the arrow keys have moved.
    std::string_view prompt_;
    double prompt_left_s_ = 0;
};

} // namespace marionette::sandbox
