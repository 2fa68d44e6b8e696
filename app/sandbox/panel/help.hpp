#pragma once

#include "app/sandbox/panel/panel.hpp"

namespace marionette::sandbox {

/// Lists, in the current ImGui window, the controls that work in this run.
void lay_out_help(const ViewSettings& view, const Sandbox& sandbox);

} // namespace marionette::sandbox
