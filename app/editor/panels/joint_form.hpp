#pragma once

#include "app/editor/workspace.hpp"

namespace marionette::editor {

/// Edits the selected joint. `typed` holds its name while that is being edited.
void lay_out_joint_form(Workspace& work, std::string& typed);

} // namespace marionette::editor
