#include "app/editor/document/skeleton_edits.hpp"

#include "app/editor/document/forks.hpp"
#include "ik/model/binding.hpp"
#include "ik/model/posed.hpp"

#include <fmt/format.h>

namespace marionette::editor {
namespace {

/// The origin that keeps a joint's rest pose unchanged in the world when it is reparented to `parent`.
Transform origin_under(const Skeleton& skeleton, int joint, int parent) {
    const Pose world = ik::world_pose(skeleton, rest_pose(skeleton));
    const auto frame = [&](int index) { return index == no_joint ? Transform{} : world[index]; };
    const Transform origin = frame(skeleton[joint].parent) * skeleton[joint].origin;
    const Transform above = frame(parent);
    return {RestLayout(skeleton).in_frame_of(parent, origin.position),
            glm::conjugate(above.orientation) * origin.orientation,
            origin.scale / glm::mix(above.scale, Vec3{1}, glm::equal(above.scale, Vec3{0}))};
}

/// If `joint` is all that hangs from a joint at a fork, removes that one, which would be left with nothing to move.
bool remove_idle_parent(const Document& document, SkeletonDraft& draft, const RestLayout& layout, int joint) {
    const int parent = layout.skeleton()[joint].parent;
    const bool moves_mesh = !is_unbound(*document.shapes) && std::ranges::count(document.rig->joint_map, parent) > 0;
    return parent != no_joint && layout.children(parent).size() == 1 && layout.is_at_fork(parent) && !moves_mesh &&
           draft.removed.insert(parent).second;
}

/// Siblings at the same place move too, and so do descendants that are there.
void move_with_siblings(Document& document, int joint, const Vec3& place, bool with_children) {
    const std::shared_ptr<const Rig> rig = document.rig;
    const RestLayout layout(rig->skeleton);
    std::vector<Joint> joints = SkeletonDraft(document).joints;
    std::vector<bool> moves(joints.size());
    for (int index = 0; index < std::ssize(joints); ++index) {
        const int parent = joints[index].parent;
        const bool parent_moves = parent != no_joint && moves[parent];
        const bool at_point = layout.coincide(index, joint);
        moves[index] = parent_moves ? with_children || at_point : at_point && parent == joints[joint].parent;
        if (moves[index] != parent_moves) {
            const Vec3 shift = layout.in_frame_of(parent, place) - layout.in_frame_of(parent, layout.place(joint));
            joints[index].origin.position += parent_moves ? -shift : shift;
            shift_imported_clips(document, index, parent_moves ? -shift : shift);
        }
    }
    document.rig = std::make_shared<const Rig>(Rig{Skeleton(std::move(joints)), rig->joint_map, rig->deleted});
    show_pose(document, std::vector(document.values));
}

} // namespace

void add_joint(Document& document, int parent, const Vec3& place, const NewLink& link) {
    const RestLayout layout(document.skeleton());
    SkeletonDraft draft(document);
    int owner = parent;
    if (parent != no_joint) {
        const bool is_leaf = layout.children(parent).empty();
        if (!is_leaf && !link.welded) {
            owner = add_joint_at(document, draft, layout, parent);
        }
        if (Joint& start = draft.joints[owner]; start.kind == JointKind::fixed && (is_leaf || !link.welded)) {
            start.kind = link.hinge_axis ? JointKind::hinge : JointKind::ball;
            start.axis = layout.direction_in_frame_of(parent, link.hinge_axis.value_or(Vec3{0, 0, 1}));
        }
    }
    document.selected = draft.add({.parent = owner, .origin = {layout.in_frame_of(parent, place)}, .axis = {0, 0, 1}});
    apply_draft(document, draft);
}

Result<Losses> delete_joint(Document& document, int joint) {
    const RestLayout layout(document.skeleton());
    Result<Losses> losses = layout.children(joint).empty() ? Losses() : convert_imported_clips(document);
    if (!losses) {
        return losses;
    }
    if (document.skeleton().size() == 1) { // No joint is left for the meshes, so bake them.
        const Model resting = model_of(document);
        document = document_of(ik::flattened(resting, rest_pose(resting.skeleton)));
        return losses;
    }
    SkeletonDraft draft(document);
    const Joint gone = draft.joints[joint];
    draft.removed = {joint};
    if (layout.children(joint).empty()) {
        remove_idle_parent(document, draft, layout, joint);
    }
    // Children that shared a joint go on sharing one, but are not welded to the parent's own link.
    const auto is_in_its_place = [&](int child) { return layout.coincide(child, joint); };
    const bool may_weld =
        gone.parent != no_joint && layout.is_link_joint(gone.parent) &&
        (layout.link_count(gone.parent, joint) == 1 || std::ranges::any_of(layout.children(joint), is_in_its_place));
    std::optional<int> twin;
    for (const int child : layout.children(joint)) {
        const bool would_weld = may_weld && layout.starts_new_link(gone.parent, child);
        if (would_weld && !twin) {
            twin = add_twin(document, draft, layout, gone.parent);
        }
        draft.joints[child].origin = local_transform(gone, gone.rest) * draft.joints[child].origin;
        draft.joints[child].parent = would_weld ? *twin : gone.parent;
    }
    document.selected =
        draft.removed.contains(gone.parent) ? draft.joints[gone.parent].parent : twin.value_or(gone.parent);
    apply_draft(document, draft);
    return losses;
}

std::vector<bool> branch_of(const Skeleton& skeleton, int joint) {
    std::vector<bool> within(skeleton.joints().size());
    for (int index = joint; index < skeleton.size(); ++index) {
        within[index] = index == joint || (skeleton[index].parent != no_joint && within[skeleton[index].parent]);
    }
    return within;
}

Result<Losses> set_parent(Document& document, int joint, int parent, bool welded) {
    if (parent != no_joint && branch_of(document.skeleton(), joint)[parent]) {
        return Error{"A joint cannot hang from itself, or from one that hangs from it."};
    }
    Result<Losses> losses = convert_imported_clips(document);
    if (!losses || parent == document.skeleton()[joint].parent) {
        return losses;
    }
    const RestLayout layout(document.skeleton());
    SkeletonDraft draft(document);
    int owner = parent;
    if (!welded && parent != no_joint && !layout.children(parent).empty() && layout.link_count(parent) < 2 &&
        layout.starts_new_link(parent, joint)) {
        owner = add_link_joint(document, draft, layout, parent);
    }
    if (remove_idle_parent(document, draft, layout, joint)) {
        losses->insert(
            fmt::format("{} had no link left, so it is deleted.", draft.joints[*draft.removed.begin()].name));
    }
    draft.joints[joint].origin = origin_under(document.skeleton(), joint, parent);
    draft.joints[joint].parent = owner;
    apply_draft(document, draft);
    return losses;
}

void move_joint(Document& document, int joint, const Vec3& place, bool with_children) {
    const Skeleton& skeleton = document.skeleton();
    const RestLayout layout(skeleton);
    while (skeleton[joint].parent != no_joint && layout.coincide(joint, skeleton[joint].parent)) {
        joint = skeleton[joint].parent;
    }
    move_with_siblings(document, joint, place, with_children);
}

int link_end(const Skeleton& skeleton, int joint) {
    for (int child = joint + 1; child < skeleton.size(); ++child) {
        if (skeleton[child].parent == joint) {
            return child;
        }
    }
    return joint;
}

void set_length(Document& document, int end, double length) {
    const Pose world = ik::world_pose(document.skeleton(), rest_pose(document.skeleton()));
    const Vec3 start = world[document.skeleton()[end].parent].position;
    const Vec3 along = world[end].position - start;
    move_with_siblings(document, end, start + length * (along == Vec3{0} ? Vec3{0, 1, 0} : glm::normalize(along)),
                       true);
}

void change_joint(Document& document, int index, const Joint& joint) {
    SkeletonDraft draft(document);
    const Joint old = std::exchange(draft.joints[index], joint);
    if (old.kind != joint.kind) {
        draft.joints[index].rest = values_of(joint, local_transform(old, old.rest), {});
    }
    apply_draft(document, draft);
}

void free_root(Document& document) {
    SkeletonDraft draft(document);
    std::vector<Joint>& joints = draft.joints;
    const auto moving =
        std::find_if(joints.begin(), joints.end(), [](const Joint& joint) { return joint.kind != JointKind::fixed; });
    if (joints.empty() || (moving != joints.end() && moving->kind == JointKind::free)) {
        return;
    }
    if (joints[0].kind == JointKind::fixed) {
        joints[0].kind = JointKind::free;
    } else {
        // Imported tracks store the old root's absolute position, so its new parent must be at the origin.
        const Vec3 start = is_all_keyed(document) ? joints[0].origin.position : Vec3{0};
        const int travel = draft.add({.name = draft.unused_name("travel"), .kind = JointKind::free, .origin = {start}});
        joints[0].parent = travel;
        joints[0].origin.position -= start;
    }
    apply_draft(document, draft);
}

} // namespace marionette::editor
