#pragma once

#include <marionette/model.hpp>

namespace marionette::sandbox {

/// A masked fencer 1.75 m tall, skinned, with hanging arms and closed fists. It faces -Z, and its first part is the
/// jacket.
[[nodiscard]] Model fencer_model();

/// These two are in the frame of the grip.
[[nodiscard]] Mesh blade_mesh();
[[nodiscard]] Mesh hilt_mesh();

} // namespace marionette::sandbox
