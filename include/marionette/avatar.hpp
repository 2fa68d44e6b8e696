// What an avatar does by itself: VRM 1.0's node constraints and spring bones, and blinking.
//
// Constraints and springs work on each joint's frame, as `world_matrices` gives them, after the avatar has been posed.
// Apply the constraints first.
#pragma once

#include <marionette/model.hpp>

namespace marionette {

/// Turns joints as other joints turn, or aims them at others.
class NodeConstraints {
public:
    /// Keeps no references. `held` are joints that must stay as they are posed: a constraint that would move one is
    /// left out. Throws std::invalid_argument if a constraint names no joint of the skeleton.
    NodeConstraints(const Skeleton& skeleton, const Vrm& vrm, std::span<const int> held = {});
    NodeConstraints(NodeConstraints&&) noexcept;
    NodeConstraints& operator=(NodeConstraints&&) noexcept;
    ~NodeConstraints();

    /// Turns each constrained joint, and all that hangs from it. `model` is the rotation of the skeleton's own space in
    /// that of the frames, which is the parent of its roots. Allocates nothing.
    void apply(std::span<glm::dmat4> frames, const Quat& model = {1, 0, 0, 0}) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Swings hair and clothes, and keeps them out of their colliders. It runs 60 times a second whatever the frame rate,
/// as the settings in VRM files are made for that rate.
class SpringBones {
public:
    /// As for NodeConstraints.
    SpringBones(const Skeleton& skeleton, const Vrm& vrm, std::span<const int> held = {});
    SpringBones(SpringBones&&) noexcept;
    SpringBones& operator=(SpringBones&&) noexcept;
    ~SpringBones();

    /// `frames` are in the world, and have not been swung. `placement` is how the model is sized and stood upright
    /// there, as from `Retarget::placement`: forces grow with its scale, and gravity turns with its orientation.
    ///
    /// A leap, as in a teleport, or a pause of over a quarter of a second sets nothing swinging. Allocates nothing.
    void step(std::span<const glm::dmat4> frames, const Transform& placement, double seconds);

    /// Swings these frames as the last step left the springs. They may be those of another pose. Allocates nothing.
    void apply(std::span<glm::dmat4> frames) const;

    /// Says that the next step's frames do not follow on from the last, as after a snap turn or a recentre.
    void skip_motion();

    [[nodiscard]] bool empty() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// A joint's rotation in its parent's frame, for an engine that wants a local pose back. A root's is in the frames' own
/// space.
[[nodiscard]] Quat local_orientation(const Skeleton& skeleton, std::span<const glm::dmat4> frames, int joint);

/// What shuts both eyes: a VRM's expression, or else the morphs that have one of the usual names. It has no binds if
/// the model has neither.
[[nodiscard]] Expression blink_expression(const Model& model);

/// How far the eyes are shut, from 0 to 1. They blink every four seconds or so, never in the first second, and at the
/// same times for the same seed.
[[nodiscard]] double blink_at(double seconds, std::uint32_t seed = 0);

/// Adds `amount` of it, from 0 to 1, to `weights`, which has one for each of Model::morphs. It takes none past 1.
void add_expression(const Expression& expression, double amount, std::span<float> weights);

} // namespace marionette
