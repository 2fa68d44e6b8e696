#pragma once

#include "app/editor/document/rest_layout.hpp"
#include "app/editor/document/skeleton_draft.hpp"

// Giving each link of a branch a joint of its own, as a skeleton from XML has. The functions that take a draft leave
// the document's skeleton as it is, which `layout` must be of. Each new joint has the rest frame of the one that it
// stands beside, so a child can move from one to the other with its origin unchanged.
namespace marionette::editor {

/// The joint's parent. A root is first given a fixed one in its own place, so that it can have siblings.
int ensure_parent(Document& document, SkeletonDraft& draft, const RestLayout& layout, int joint);

/// Adds a fixed joint in the place of `joint`, for a new link: a sibling if `joint` moves one link, and else a child.
int add_joint_at(Document& document, SkeletonDraft& draft, const RestLayout& layout, int joint);

/// Adds a sibling with the joint's kind, limits and keys, so that a link moves the same on either. Imported clips must
/// have been converted.
int add_twin(Document& document, SkeletonDraft& draft, const RestLayout& layout, int joint);

/// Adds a joint for a link that exists, and would otherwise hang from `joint`: a twin if `joint` moves links itself,
/// and else a hinge or ball below it.
int add_link_joint(Document& document, SkeletonDraft& draft, const RestLayout& layout, int joint);

/// Gives each of the links that are welded at `joint` its own joint. Every clip plays as before; imported ones are
/// converted to keys.
/// The link to the child `keeper`, or else the first, stays with `joint`.
Result<Losses> separate_links(Document& document, int joint, int keeper = no_joint);

} // namespace marionette::editor
