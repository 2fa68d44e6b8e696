#pragma once

#include "app/editor/document/document.hpp"

// Positions are in the file's space, with the skeleton at rest. Keys, clips, pins and weights follow every edit.
namespace marionette::editor {

struct NewLink {
    std::optional<Vec3> hinge_axis; ///< Of the joint that turns it. With none, that is a ball.
    bool welded = false;            ///< It turns with the parent's other links, and gets no joint of its own.
};

/// Adds a link from `parent` to a new fixed leaf, and selects that. A `parent` that was a fixed leaf becomes the link's
/// joint. At any other, the link gets a new joint in the same place.
void add_joint(Document& document, int parent, const Vec3& place, const NewLink& link = {});

/// Its children move to its parent, keeping their world poses, or to a twin of the parent if that turns another link.
/// If it has any, imported clips are converted to keys. A joint at a fork goes with the last joint of its link.
Result<Losses> delete_joint(Document& document, int joint);

/// For each joint, whether it is `joint` or a descendant of it.
[[nodiscard]] std::vector<bool> branch_of(const Skeleton& skeleton, int joint);

/// Reparents a joint, or makes it a root, keeping its world pose. Imported clips are converted to keys; after an error,
/// some may have been converted already. Unless it is `welded`, a second link from `parent` gets a joint of its own.
Result<Losses> set_parent(Document& document, int joint, int parent, bool welded = false);

/// All the joints of a fork move together.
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
