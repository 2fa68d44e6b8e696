#pragma once

#include "app/sandbox/rig/clip_recorder.hpp"
#include "app/sandbox/rig/posed_model.hpp"
#include "app/sandbox/rig/puppet.hpp"

namespace marionette::sandbox::puppet {

/// A model as a puppet on its plinth, with the keys that are made of it.
class Subject {
public:
    /// For `setup.file`, upright and at a handy size. Null if it has no part that a hand could take.
    [[nodiscard]] static std::unique_ptr<Subject> stand(const SceneSetup& setup);

    /// `plinth_y` is in the rigging's space.
    Subject(const SceneSetup& setup, PuppetRigging rigging, double plinth_y);

    void step(const SceneStep& step, Feedback& feedback, std::size_t& selected);
    void draw(const scenery::Shapes& shapes, DrawList& list) const;
    void move(const Rigid& new_from_old);

    Puppet puppet;
    ClipRecorder recorder;

private:
    void draw_plinth(DrawList& list) const;

    std::shared_ptr<const OpenFile> file_;
    PosedModel meshes_;
    MeshLease lease_;
    MeshId cylinder_;
    Vec3 plinth_; ///< The middle of its top, in the puppet's stage.
    double plinth_width_m_ = 0.36;
    double rod_m_ = 0;    ///< The height of the rod that a rig with no feet is mounted on.
    mutable Pose frames_; ///< Scratch.
};

} // namespace marionette::sandbox::puppet
