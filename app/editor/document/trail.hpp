#pragma once

#include "app/editor/document/document.hpp"

namespace marionette::editor {

/// A joint's motion path: its position at each frame near the current one. A long one is computed over several updates.
class MotionPath {
public:
    /// True if there is more to compute.
    bool update(const Document& document, int joint);

    /// By frame. Some may not be computed yet.
    [[nodiscard]] const std::map<int, Vec3>& places() const { return places_; }

private:
    [[nodiscard]] Vec3 place_at(int frame) const;

    std::shared_ptr<const Clip> clip_;
    std::shared_ptr<const Rig> rig_;
    int joint_ = no_joint;
    std::vector<int> chain_; ///< From the joint up to its root.
    std::map<int, Vec3> places_;
};

} // namespace marionette::editor
