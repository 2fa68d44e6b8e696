#pragma once

#include "app/editor/document/document.hpp"
#include "engine/platform/status.hpp"

// Places are in the file's space, with the skeleton at rest. Keys, clips, pins and weights follow every edit.
namespace marionette::editor {

/// Adds a tip and selects it. A tip that it grows from becomes a joint: a hinge about Z if `flat`, and else a ball.
void add_joint(Document& document, int parent, const Vec3& place, bool flat);

/// Its children go to its parent, and stay where they are. If it has any, imported clips become keys, as below.
Status delete_joint(Document& document, int joint);

/// For each joint, whether it is `joint` or hangs below it.
[[nodiscard]] std::vector<bool> branch_of(const Skeleton& skeleton, int joint);

/// Hangs a joint's branch from another joint, or from none, and leaves it where it is. Imported clips become keys.
/// After an error, some may have done so already.
Status set_parent(Document& document, int joint, int parent);

/// Siblings that start at the same point go with it.
void move_joint(Document& document, int joint, const Vec3& place, bool with_children);

/// The far end of the link that a joint turns; for a tip, the tip.
[[nodiscard]] int link_end(const Skeleton& skeleton, int joint);

/// Of the link that ends at `end`. What lies beyond moves along.
void set_length(Document& document, int end, double length);

/// Takes another name, kind, axis or limits. The name must be no other joint's.
void change_joint(Document& document, int index, const Joint& joint);

/// Lets the skeleton travel: a fixed root becomes free, and any other that is not free gets a free parent.
void free_root(Document& document);

} // namespace marionette::editor
