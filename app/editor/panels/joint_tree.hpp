#pragma once

#include "app/editor/workspace.hpp"

namespace marionette::editor {

/// A row for each joint, with sliders in pose mode. Only branches are indented, so that a long chain fits.
class JointTree {
public:
    /// Fills the rest of the window.
    void lay_out(Workspace& work);

private:
    struct Row {
        int joint = 0;
        int level = 0;
        bool folds = false; ///< It starts a branch of several joints, so it can be collapsed.
        bool is_leaf = false;
    };

    void list_rows();
    void lay_out_row(Workspace& work, const Row& row);

    std::shared_ptr<const Rig> rig_;
    std::vector<Row> rows_;
    std::set<std::string> folded_;
    std::vector<WaveJoint> waving_;
    int last_selected_ = no_joint;
};

} // namespace marionette::editor
