#pragma once

#include "app/editor/workspace.hpp"

namespace marionette::editor {

/// The line of buttons that play, key and choose clips. `typed` keeps a name or a rate while it is being typed.
void lay_out_clip_toolbar(Workspace& work, std::string& typed);

} // namespace marionette::editor
