#pragma once

#include "app/editor/document/document.hpp"

// Positions are in the file's space, with the skeleton at rest. Keys, clips, pins and weights follow every edit.
namespace marionette::editor {

/// Adds a fixed leaf and selects it. A `parent` that was a fixed leaf becomes a ball, or a Z hinge if `flat`.
void add_joint(Document& document, int parent, const Vec3& place, bool flat);

/// Its children move to its parent, keeping their world poses. If it has any, imported clips are converted to keys.
Result<Losses> delete_joint(Document& document, int joint);

/// For each joint, whether it is `joint` or a descendant of it.
[[nodiscard]] std::vector<bool> branch_of(const Skeleton& skeleton, int joint);

/// Reparents a joint, or makes it a root, keeping its world pose. Imported clips are converted to keys; after an error,
/// some may have been converted already.
Result<Losses> set_parent(Document& document, int joint, int parent);

/// Siblings at the same position move with it.
void move_joint(Document& document, int joint, const Vec3& place, bool with_children);

/// The joint's first child, which ends its link; or the joint itself for a leaf.
[[nodiscard]] int link_end(const Skeleton& skeleton, int joint);

/// Resizes the link that ends at `end`, whose descendants move with it.
void set_length(Document& document, int end, double length);

/// Changes the name, kind, axis or limits. The name must be unique.
void change_joint(Document& document, int index, const Joint& joint);

/// Lets the skeleton translate: a fixed root becomes free, and any other root that is not free gets a free parent.
void free_root(Document& document);

} // namespace marionette::editor
