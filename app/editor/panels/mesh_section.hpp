#pragma once

#include "app/editor/workspace.hpp"
#include "engine/jobs/binding_job.hpp"

namespace marionette::editor {

/// The part of the side panel that binds the meshes to the skeleton.
class MeshSection {
public:
    /// Starts a requested binding, and applies a finished one. Call it every frame, even when the section is hidden.
    void update_binding(Workspace& work);

    /// True if the user asked to import a mesh.
    bool lay_out(Workspace& work);

private:
    void apply_binding(Workspace& work, Result<Model> bound) const;

    Weighting weighting_ = Weighting::smooth;
    std::shared_ptr<const Rig> bound_to_;
    std::optional<jobs::BindingJob> job_;
};

} // namespace marionette::editor
