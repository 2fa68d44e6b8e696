#pragma once

#include "app/sandbox/puppet.hpp"
#include "app/sandbox/shapes.hpp"

namespace marionette {

/// A box for each joint that has one, a cube for each target, and a line across any gap between target and effector.
void draw_puppet(const Puppet& puppet, const Shapes& shapes, DrawList& list);

/// A post from the floor up to the puppet's root.
void draw_stand(const Puppet& puppet, const Shapes& shapes, DrawList& list);

} // namespace marionette
