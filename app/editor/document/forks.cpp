#include "app/editor/document/forks.hpp"

#include <fmt/format.h>

namespace marionette::editor {

int ensure_parent(Document& document, SkeletonDraft& draft, const RestLayout& layout, int joint) {
    if (draft.joints[joint].parent == no_joint) {
        const Vec3 place = draft.joints[joint].origin.position;
        const int parent = draft.add({.name = draft.unused_name("root"), .origin = {place}, .axis = {0, 0, 1}});
        for (const int root : layout.children(no_joint)) {
            if (layout.coincide(root, joint)) {
                draft.joints[root].parent = parent;
                draft.joints[root].origin.position -= place;
                shift_imported_clips(document, root, -place);
            }
        }
    }
    return draft.joints[joint].parent;
}

int add_joint_at(Document& document, SkeletonDraft& draft, const RestLayout& layout, int joint) {
    if (!layout.is_link_joint(joint)) {
        return draft.add({.parent = joint});
    }
    const int parent = ensure_parent(document, draft, layout, joint);
    const Joint& beside = draft.joints[joint];
    const JointValues rest =
        beside.mimic ? JointValues{beside.mimic->follow(draft.joints[beside.mimic->source].rest[0])} : beside.rest;
    return draft.add({.parent = parent, .origin = local_transform(beside, rest)});
}

int add_twin(Document& document, SkeletonDraft& draft, const RestLayout& layout, int joint) {
    ensure_parent(document, draft, layout, joint);
    Joint twin = draft.joints[joint];
    twin.name = draft.unused_name(twin.name);
    twin.box.reset();
    const int index = draft.add(std::move(twin));
    draft.copies[index] = joint;
    return index;
}

int add_link_joint(Document& document, SkeletonDraft& draft, const RestLayout& layout, int joint) {
    if (is_articulated(draft.joints[joint]) && layout.link_count(joint) > 0) {
        return add_twin(document, draft, layout, joint);
    }
    return draft.add({.parent = joint,
                      .kind = is_planar(layout.skeleton()) ? JointKind::hinge : JointKind::ball,
                      .axis = layout.direction_in_frame_of(joint, {0, 0, 1})});
}

Result<Losses> separate_links(Document& document, int joint, int keeper) {
    const RestLayout layout(document.skeleton());
    if (layout.link_count(joint) < 2) {
        return Error{fmt::format("No links are welded at {}.", document.skeleton()[joint].name)};
    }
    Result<Losses> losses = convert_imported_clips(document);
    if (!losses) {
        return losses;
    }
    SkeletonDraft draft(document);
    std::vector<int> children(layout.children(joint).begin(), layout.children(joint).end());
    std::stable_partition(children.begin(), children.end(), [&](int child) { return child == keeper; });
    std::vector<int> ends; // A child for each link that has its joint.
    for (const int child : children) {
        const auto shared = std::ranges::find_if(ends, [&](int end) { return layout.coincide(end, child); });
        if (shared != ends.end()) {
            draft.joints[child].parent = draft.joints[*shared].parent;
        } else if (!layout.coincide(child, joint)) {
            const bool keeps_joint = ends.empty() && is_articulated(draft.joints[joint]);
            const int owner = keeps_joint ? joint : add_link_joint(document, draft, layout, joint);
            draft.joints[child].parent = owner;
            ends.push_back(child);
        }
    }
    apply_draft(document, draft);
    return losses;
}

} // namespace marionette::editor
