#pragma once

#include "app/editor/document/document.hpp"

namespace marionette::editor {

/// Bakes the current, imported clip into a key on every frame, from its start to its end. If its samples are denser
/// than its frames, the rate is raised, and the current frame keeps its time. Fails, with no change, if it is too long.
Result<Losses> convert_to_keys(Document& document);

} // namespace marionette::editor
