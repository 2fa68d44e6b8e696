#include "app/editor/panels/side_panel.hpp"

#include "app/editor/document/rest_layout.hpp"
#include "app/editor/document/skeleton_edits.hpp"
#include "app/editor/panels/controls.hpp"
#include "ik/model/posed.hpp"

#include <fmt/format.h>

namespace marionette::editor {
namespace {

constexpr double degrees = glm::degrees(1.0);

bool lay_out_range(const char* name, Range& range, double per_unit, double step, const char* format) {
    ImGui::PushID(name);
    ui::label(name);
    bool limited = std::isfinite(range.min) || std::isfinite(range.max);
    bool changed = ImGui::Checkbox("##limited", &limited);
    if (changed) {
        range = limited ? Range{-180 * step / per_unit, 180 * step / per_unit} : Range{};
    }
    ImGui::SameLine();
    std::array ends{range.min * per_unit, range.max * per_unit};
    if (!limited) {
        ImGui::TextDisabled("None");
    } else if (number_fields("##ends", ends, step, format)) {
        const bool min_moved = std::abs(ends[0] - range.min * per_unit) > 1e-9;
        range = {std::min(ends[0], ends[min_moved ? 0 : 1]) / per_unit,
                 std::max(ends[1], ends[min_moved ? 0 : 1]) / per_unit};
        changed = true;
    }
    ImGui::PopID();
    return changed;
}

bool lay_out_limits(Joint& joint, double length_step) {
    if (joint.kind == JointKind::slider) {
        return lay_out_range("Limits", joint.limits[0], 1, length_step, "%.3f");
    }
    if (joint.kind == JointKind::hinge) {
        return lay_out_range("Limits", joint.limits[0], degrees, 0.5, "%.0f°");
    }
    bool changed = false;
    if (joint.kind == JointKind::ball && joint.cone) {
        ui::label("Swing");
        if (std::array swing{joint.cone->swing * degrees}; number_fields("##swing", swing, 0.5, "%.0f°", {0, 180})) {
            joint.cone->swing = swing[0] / degrees;
            changed = true;
        }
        return lay_out_range("Twist", joint.cone->twist, degrees, 0.5, "%.0f°") || changed;
    }
    for (std::size_t axis = 0; joint.kind == JointKind::ball && axis < 3; ++axis) {
        changed |= lay_out_range(std::array{"X limits", "Y limits", "Z limits"}[axis], joint.limits[axis], degrees, 0.5,
                                 "%.0f°");
    }
    return changed;
}

bool lay_out_axis(Joint& joint) {
    ui::label("Axis");
    const int along = joint.axis.x == 1 ? 0 : joint.axis.y == 1 ? 1 : joint.axis.z == 1 ? 2 : -1;
    if (const int chosen = ui::choice_row(std::array{"X", "Y", "Z"}, along); chosen != along) {
        joint.axis = glm::dmat3(1)[chosen];
        return true;
    }
    // The joint stores a normalised axis, so keep showing the typed numbers for as long as they give that axis.
    ImGuiStorage& kept = *ImGui::GetStateStorage();
    const std::array ids{ImGui::GetID("axis x"), ImGui::GetID("axis y"), ImGui::GetID("axis z")};
    Vec3 typed{kept.GetFloat(ids[0]), kept.GetFloat(ids[1]), kept.GetFloat(ids[2])};
    if (typed == Vec3{0} ? !ImGui::IsAnyItemActive() : glm::distance(glm::normalize(typed), joint.axis) > 1e-6) {
        typed = joint.axis;
    }
    ImGui::SetCursorPosX(ui::label_width);
    const bool changed = number_fields("##axis", {&typed.x, 3}, 0.01, "%.2f", {-1e3, 1e3});
    for (int axis = 0; axis < 3; ++axis) {
        kept.SetFloat(ids[axis], static_cast<float>(typed[axis]));
    }
    joint.axis = changed && glm::length(typed) > 1e-6 ? typed : joint.axis;
    return changed;
}

void lay_out_parent(Workspace& work) {
    const Skeleton& skeleton = work.document().skeleton();
    const int parent = skeleton[work.document().selected].parent;
    const auto name = [&](int joint) { return joint == no_joint ? "None" : skeleton[joint].name.c_str(); };
    ui::label("Parent");
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!ImGui::BeginCombo("##parent", name(parent), ImGuiComboFlags_HeightLarge)) {
        return;
    }
    const std::vector<bool> own = branch_of(skeleton, work.document().selected);
    int chosen = parent;
    for (int joint = no_joint; joint < skeleton.size(); ++joint) {
        ImGui::PushID(joint);
        if ((joint == no_joint || !own[joint]) && ImGui::Selectable(name(joint), joint == parent)) {
            chosen = joint;
        }
        ImGui::PopID();
    }
    ImGui::EndCombo();
    if (chosen != parent) {
        work.reparent_selected_joint(chosen, /*welded=*/ImGui::GetIO().KeyShift);
    }
}

void lay_out_place(Workspace& work, int index, double step) {
    const std::shared_ptr<const Rig> rig = work.document().rig;
    const Skeleton& skeleton = rig->skeleton;
    const Pose world = ik::world_pose(skeleton, rest_pose(skeleton));
    ui::label("Position");
    if (Vec3 place = world[index].position; number_fields("##place", {&place.x, 3}, step, "%.3f")) {
        move_joint(work.history.edit_from_gesture_start("Move a joint"), index, place, false);
    }
    if (const int end = link_end(skeleton, index); skeleton[end].parent != no_joint) {
        ui::label("Length");
        std::array length{glm::distance(world[end].position, world[skeleton[end].parent].position)};
        if (number_fields("##length", length, step, "%.3f", {step / 10, 1e9})) {
            set_length(work.history.edit("Set a length"), end, length[0]);
        }
    }
}

void lay_out_actions(Workspace& work) {
    ImGui::SetCursorPosX(ui::label_width);
    if (ui::choice_button("Mirror this limb", false, 122)) {
        work.mirror_selected_limb();
    }
    tooltip("Add the limb on the other side, or bring that one up to date (Ctrl+M)");
    ImGui::SameLine();
    if (ui::choice_button("Delete this joint", false, ImGui::GetContentRegionAvail().x)) {
        work.delete_selected_joint();
    }
    if (const int joint = work.document().selected;
        joint != no_joint && RestLayout(work.document().skeleton()).link_count(joint) > 1) {
        ui::label("Welded");
        if (ui::wide_button("Give each link its own joint")) {
            work.separate_selected_links();
        }
        tooltip("Several links start from this one joint, so they can only turn together");
    }
}

} // namespace

void lay_out_joint_form(Workspace& work, std::string& typed) {
    const int index = work.document().selected;
    Joint joint = work.document().skeleton()[index];
    const double step = 0.002 / work.viewpoint.stage_from_model.scale.x;
    ImGui::PushID(index);
    ui::label("Name");
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (text_field("##name", joint.name, typed)) {
        if (typed.empty() || work.document().skeleton().find(typed)) {
            work.say(typed.empty() ? "A joint needs a name." : fmt::format("Another joint is called {}.", typed), true);
        } else {
            joint.name = typed;
            change_joint(work.history.edit("Rename a joint"), index, joint);
        }
    }
    ui::label("Kind");
    if (ui::choose(std::array{"Fixed", "Hinge", "Slider", "Ball", "Free"}, joint.kind)) {
        joint.limits = {};
        joint.cone.reset();
        change_joint(work.history.edit("Change a joint's kind"), index, joint);
        work.say("Its limits are cleared, and its keys keep what the new kind can do. Ctrl+Z undoes this.");
    }
    lay_out_place(work, index, step);
    joint = work.document().skeleton()[index];
    if (value_count(joint.kind) == 1 && lay_out_axis(joint)) {
        change_joint(work.history.edit("Set an axis"), index, joint);
    }
    if (lay_out_limits(joint, step)) {
        change_joint(work.history.edit_from_gesture_start("Set limits"), index, joint);
    }
    lay_out_parent(work); // Last, because reparenting may change the joint's index.
    lay_out_actions(work);
    ImGui::PopID();
}

} // namespace marionette::editor
