#pragma once

#include "app/editor/workspace.hpp"

namespace marionette::editor {

/// The selected joint's name, kind, place, length, axis, limits and parent.
/// `typed` keeps a name while it is being typed.
void lay_out_joint_form(Workspace& work, std::string& typed);

} // namespace marionette::editor
