#pragma once

#include <marionette/animation.hpp>

namespace marionette::editor {

/// Adapts a clip to a joint whose origin moved by `shift`. An imported clip may store the joint's absolute position,
/// which would undo the move. Any other clip is returned unchanged.
[[nodiscard]] std::shared_ptr<const Clip> with_joint_shifted(const std::shared_ptr<const Clip>& clip, int joint,
                                                             const Vec3& shift);

} // namespace marionette::editor
