#include "app/sandbox/figure/secondary_motion.hpp"

namespace marionette::figure {

SecondaryMotion::SecondaryMotion(const Model& model, std::span<const int> held)
    : constraints_(model.skeleton, model.vrm, held), springs_(model.skeleton, model.vrm, held),
      blink_(blink_expression(model)), rest_weights_(rest_weights(model)), weights_(rest_weights_) {}

void SecondaryMotion::step_springs(std::span<glm::dmat4> frames, const Transform& placement, double seconds) {
    constrain(frames, placement.orientation);
    springs_.step(frames, placement, seconds);
}

void SecondaryMotion::step_face(double seconds, const Clip* clip, double time) {
    seconds_ += seconds;
    std::ranges::copy(rest_weights_, weights_.begin());
    if (clip != nullptr) {
        sample_morphs(*clip, time, weights_);
    }
    const auto works_eyelids = [&](const MorphTrack& track) {
        return std::ranges::count(blink_.binds, track.morph, &MorphBind::morph) > 0;
    };
    if (clip == nullptr || std::ranges::none_of(clip->morphs, works_eyelids)) {
        add_expression(blink_, blink_at(seconds_), weights_);
    }
}

} // namespace marionette::figure
