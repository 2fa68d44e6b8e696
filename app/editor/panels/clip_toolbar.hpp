#pragma once

#include "app/editor/workspace.hpp"

namespace marionette::editor {

/// The toolbar for playback, keying and choosing clips. `typed` holds a name or rate while it is being edited.
void lay_out_clip_toolbar(Workspace& work, std::string& typed);

} // namespace marionette::editor
