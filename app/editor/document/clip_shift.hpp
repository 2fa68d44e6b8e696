#pragma once

#include <marionette/animation.hpp>

namespace marionette::editor {

/// For a joint whose origin has moved by `shift`. An imported clip may give its position outright, and would put it
/// back. Any other clip is returned as it is.
[[nodiscard]] std::shared_ptr<const Clip> with_joint_shifted(const std::shared_ptr<const Clip>& clip, int joint,
                                                             const Vec3& shift);

} // namespace marionette::editor
