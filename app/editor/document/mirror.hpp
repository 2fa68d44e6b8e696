#pragma once

#include "app/editor/document/document.hpp"

// Mirroring from one side of a figure to the other. `joint` may be any joint of the limb.
namespace marionette::editor {

struct Mirrored {
    std::string report; ///< What was done, as a sentence for the user.
    Losses losses;
};

/// Makes the limb's counterpart its mirror image at rest: places, kinds, axes, limits, boxes and mimics. One that is
/// missing is added, and names get a side. One that exists keeps its frames, and so its keys and weights.
Result<Mirrored> mirror_limb(Document& document, int joint);

/// Poses the limb's counterpart as its mirror image, as seen from the trunk.
Result<Mirrored> mirror_limb_pose(Document& document, int joint);

/// Mirrors the whole pose: the sides change places, and the trunk leans and turns the other way.
Result<Mirrored> flip_pose(Document& document);

} // namespace marionette::editor
