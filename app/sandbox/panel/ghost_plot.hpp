#pragma once

#include "app/sandbox/ghost.hpp"

namespace marionette::sandbox {

/// Fills the current ImGui window with a plot of how far each solved joint has been from the performer's.
void lay_out_ghost_plot(const Ghost& ghost);

} // namespace marionette::sandbox
