#pragma once

#include "app/editor/exporter.hpp"

namespace marionette::editor {

/// Shows the menu bar, and does what is picked from it or what `stroke` stands for.
void lay_out_menus(Files& files, Exporter& exporter, const KeyStroke& stroke);

} // namespace marionette::editor
