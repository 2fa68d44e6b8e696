#pragma once

#include "app/editor/panels/joint_tree.hpp"

#include <marionette/skin.hpp>

#include <atomic>
#include <future>

namespace marionette {

/// The settings for posing or for building, over the tree of joints.
class SidePanel {
public:
    /// True if the user asked to import a mesh.
    bool lay_out(Workspace& work, const Rect& area);

private:
    bool lay_out_mesh(Workspace& work);
    void start_binding(const Document& document);
    void take_up_binding(Workspace& work);

    JointTree tree_;
    std::string typed_name_;
    Weighting weighting_ = Weighting::smooth;
    std::shared_ptr<const Rig> binding_to_;
    std::atomic<double> progress_ = 0;
    std::future<Result<Model>> binding_; ///< Last, so that it is waited for first.
};

} // namespace marionette
