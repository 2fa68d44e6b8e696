#pragma once

#include "app/editor/panels/joint_tree.hpp"
#include "app/editor/panels/mesh_section.hpp"

namespace marionette::editor {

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
