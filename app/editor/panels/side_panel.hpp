#pragma once

#include "app/editor/panels/joint_tree.hpp"
#include "app/editor/panels/mesh_section.hpp"

namespace marionette::editor {

/// The settings for posing or for building, over the tree of joints.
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
