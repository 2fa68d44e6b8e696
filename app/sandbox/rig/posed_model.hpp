#pragma once

#include "app/sandbox/figure/secondary_motion.hpp"
#include "app/scenery/model_view.hpp"

namespace marionette::sandbox {

/// A model's meshes in a given pose, with what they do by themselves: morphs, blinks, constraints and swinging hair.
class PosedModel {
public:
    PosedModel(const Model& model, MeshLibrary& meshes)
        : view_(model, meshes), motion_(model), world_(model.skeleton.size()) {}

    /// The morphs are those of `clip` at its `time`, if there is one.
    void step(const Skeleton& skeleton, const Pose& pose, const Transform& placement, double dt,
              const Clip* clip = nullptr, double time = 0);
    /// The next step's movement sets nothing swinging.
    void skip_motion() { motion_.skip_motion(); }
    /// Gives the items that it added, which are good until the list next grows.
    std::span<DrawItem> draw(const Skeleton& skeleton, const Pose& pose, const Transform& placement,
                             DrawList& list) const;

private:
    scenery::ModelView view_;
    figure::SecondaryMotion motion_;
    mutable std::vector<glm::dmat4> world_; ///< Scratch.
};

} // namespace marionette::sandbox
