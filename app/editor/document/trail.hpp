#pragma once

#include "app/editor/document/document.hpp"

namespace marionette::editor {

/// Where one joint is at each frame near the current one. A long clip's is worked out a little in each update.
class Trail {
public:
    /// True if there is more to work out.
    bool update(const Document& document, int joint);

    /// By frame. Some may be missing as yet.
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
