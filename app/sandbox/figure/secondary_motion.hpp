#pragma once

#include <marionette/avatar.hpp>

namespace marionette::figure {

/// What a model does by itself once it is posed: its node constraints, its spring bones and its blinks.
class SecondaryMotion {
public:
    /// Keeps no references. Nothing here moves a joint of `held`.
    explicit SecondaryMotion(const Model& model, std::span<const int> held = {});

    [[nodiscard]] bool has_springs() const { return !springs_.empty(); }

    /// `frames` are the posed joints' in the world, and are changed. The rest is as for `SpringBones::step`.
    void step_springs(std::span<glm::dmat4> frames, const Transform& placement, double seconds);
    void skip_motion() { springs_.skip_motion(); }

    /// Sets the morphs: at rest, or as a clip has them at its `time`. It blinks unless the clip works the eyelids.
    void step_face(double seconds, const Clip* clip = nullptr, double time = 0);

    /// `model` is the rotation of the skeleton's own space in that of the frames.
    void constrain(std::span<glm::dmat4> frames, const Quat& model) const { constraints_.apply(frames, model); }
    void swing(std::span<glm::dmat4> frames) const { springs_.apply(frames); }
    [[nodiscard]] std::span<const float> morph_weights() const { return weights_; }

private:
    NodeConstraints constraints_;
    SpringBones springs_;
    Expression blink_;
    std::vector<float> rest_weights_;
    std::vector<float> weights_;
    double seconds_ = 0;
};

} // namespace marionette::figure
