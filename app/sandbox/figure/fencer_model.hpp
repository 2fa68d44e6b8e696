#pragma once

#include <marionette/model.hpp>

namespace marionette::figure {

/// A masked fencer 1.75 m tall, skinned, with hanging arms and closed fists. It faces -Z, and its first part is the
/// jacket.
[[nodiscard]] Model fencer_model();

} // namespace marionette::figure
