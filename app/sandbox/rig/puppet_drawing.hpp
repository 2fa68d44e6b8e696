#pragma once

#include "app/sandbox/rig/puppet.hpp"

namespace marionette::sandbox {

/// Over a puppet that has been drawn: its pins, a light on each part that is held or in range, and a line to a hand
/// that it cannot reach. `model_items` are the items that `ModelView` gave for `model`, or none.
void draw_handling(const Puppet& puppet, const Model& model, std::span<DrawItem> model_items,
                   const scenery::Shapes& shapes, DrawList& list);

} // namespace marionette::sandbox
