#pragma once

#include "app/editor/panels/joint_tree.hpp"
#include "engine/jobs/binding_job.hpp"

namespace marionette::editor {

/// Edits the selected joint. `typed` holds its name while that is being edited.
void lay_out_joint_form(Workspace& work, std::string& typed);

/// The settings of the wave that is being tried.
void lay_out_wave_section(Workspace& work);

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

/// The settings for pose or build mode, above the joint tree.
class SidePanel {
public:
    /// True if the user asked to import a mesh.
    bool lay_out(Workspace& work, const Rect& area);

private:
    MeshSection mesh_;
    JointTree tree_;
    std::string typed_name_;
};

} // namespace marionette::editor
