#pragma once

#include "app/editor/workspace.hpp"
#include "engine/jobs/binding_job.hpp"

namespace marionette::editor {

/// The part of the side panel that binds the meshes to the skeleton.
class MeshSection {
public:
    /// Starts a binding that is wanted, and takes up one that is done. Call it in every frame, shown or not.
    void keep_binding(Workspace& work);

    /// True if the user asked to import a mesh.
    bool lay_out(Workspace& work);

private:
    void take_up(Workspace& work, Result<Model> bound) const;

    Weighting weighting_ = Weighting::smooth;
    std::shared_ptr<const Rig> bound_to_;
    std::optional<jobs::BindingJob> job_;
};

} // namespace marionette::editor
