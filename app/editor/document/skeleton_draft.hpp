#pragma once

#include "app/editor/document/document.hpp"

// How an edit of the joints is carried through to the keys, clips, pins and weights that refer to them.
namespace marionette::editor {

/// A document's joints while they are edited. Each keeps its index until the draft is applied, so a parent may come
/// after its child.
struct SkeletonDraft {
    explicit SkeletonDraft(const Document& document);

    /// Returns its index.
    int add(Joint joint);
    /// `wanted`, with `_2`, `_3`... if a joint has that name.
    [[nodiscard]] std::string unused_name(const std::string& wanted) const;

    std::vector<Joint> joints;
    std::set<int> removed;     ///< No joint that is kept may hang from one.
    std::map<int, int> copies; ///< New joints, each with the old one of the same kind whose keys it gets.
};

/// Replaces the skeleton. `document.selected` is an index into the draft, and follows its joint.
void apply_draft(Document& document, const SkeletonDraft& draft);

/// Samples the clip again after the skeleton has changed. An unkeyed pose gets `values`.
void show_pose(Document& document, const std::vector<JointValues>& values);

/// Call it when a joint's origin moves by `shift`, as an imported clip may store the old position.
void shift_imported_clips(Document& document, int joint, const Vec3& shift);

/// Needed before reparenting: imported clips store a joint relative to its old parent, and keys relative to its origin.
Result<Losses> convert_imported_clips(Document& document);

} // namespace marionette::editor
