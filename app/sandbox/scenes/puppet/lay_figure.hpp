#pragma once

#include <marionette/model.hpp>

namespace marionette::sandbox::puppet {

/// An artist's wooden figure with a person's joint limits, 1.7 m tall, standing at ease on y = 0 and facing +Z. Its
/// joints have the names of VRM's bones.
[[nodiscard]] Model make_lay_figure();

} // namespace marionette::sandbox::puppet
