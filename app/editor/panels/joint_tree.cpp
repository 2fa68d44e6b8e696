#include "app/editor/panels/joint_tree.hpp"

#include "app/editor/panels/controls.hpp"
#include "engine/ui/joint_sliders.hpp"
#include "ik/model/tree_walk.hpp"

namespace marionette::editor {

constexpr double indent = 11;
constexpr int deepest_level = 5;
constexpr float name_width = 150;

void JointTree::list_rows() {
    const Skeleton& skeleton = rig_->skeleton;
    const std::vector<std::vector<int>> children = ik::children_of(skeleton);
    std::vector<int> levels(children.size());
    int hidden_below = no_joint;
    rows_.clear();
    for (const ik::WalkStep& step : ik::walk_tree(skeleton)) {
        if (step.leaves || hidden_below != no_joint) {
            hidden_below = step.leaves && step.joint == hidden_below ? no_joint : hidden_below;
            continue;
        }
        const int parent = skeleton[step.joint].parent;
        const bool starts_branch = parent == no_joint || children[parent].size() > 1;
        levels[step.joint] = parent == no_joint ? 0 : levels[parent] + (starts_branch ? 1 : 0);
        const bool is_leaf = children[step.joint].empty();
        rows_.push_back({step.joint, std::min(levels[step.joint], deepest_level), starts_branch && !is_leaf, is_leaf});
        if (rows_.back().folds && folded_.contains(skeleton[step.joint].name)) {
            hidden_below = step.joint;
        }
    }
}

void JointTree::lay_out_row(Workspace& work, const Row& row) {
    const std::shared_ptr<const Rig> rig = work.document().rig;
    const Joint& joint = rig->skeleton[row.joint];
    const Pen pen(*ImGui::GetWindowDrawList());
    const float height = ImGui::GetFrameHeight();
    // While a wave is open, its tick takes room from the name, so that the sliders stay where they are.
    const float width =
        name_width - (work.wave.is_open && can_wave(joint) ? height + ImGui::GetStyle().ItemSpacing.x : 0);
    const Point start = point_of(ImGui::GetCursorScreenPos());
    const Point knob = start + Point{row.level * indent + 7, height / 2};
    if (ImGui::Selectable("##row", work.document().selected == row.joint, 0, {width, height})) {
        if (row.folds && ImGui::GetIO().MousePos.x < knob.x + 8) {
            if (folded_.erase(joint.name) == 0) {
                folded_.insert(joint.name);
            }
            rig_.reset();
        } else {
            work.history.select(last_selected_ = row.joint);
        }
    }
    if (ImGui::CalcTextSize(joint.name.c_str()).x > start.x + width - knob.x - 10) {
        tooltip(joint.name.c_str());
    }
    for (int level = 0; level < row.level + (row.folds ? 0 : 1); ++level) {
        pen.box({start + Point{level * indent + 7, -2}, {1, height + 3}}, faded(ink::faint, 0.25));
    }
    if (row.folds) {
        const Point way = folded_.contains(joint.name) ? Point{4, 0} : Point{0, 4};
        const Point side{way.y, way.x};
        pen.fill(std::array{knob + way, knob - way * 0.6 + side, knob - way * 0.6 - side}, ink::faint);
    } else if (row.is_leaf) {
        pen.square(knob + Point{0.5, 0}, 3.5,
                   work.document().pins.contains(row.joint) ? ink::pin : faded(ink::effector, 0.85));
    }
    ImGui::PushClipRect(im(start), im(start + Point{width, height}), true);
    pen.text(knob + Point{10, 0}, joint.name, joint.kind == JointKind::fixed ? ink::faint : ink::text, {0, 0.5});
    ImGui::PopClipRect();
    ImGui::SameLine();
    if (work.wave.is_open && can_wave(joint)) {
        if (bool waves = std::ranges::binary_search(waving_, row.joint, {}, &WaveJoint::joint);
            ImGui::Checkbox("##waves", &waves)) {
            work.wave.toggle(work.document(), row.joint);
        }
        tooltip("Wave this joint");
        ImGui::SameLine();
    }
    if (work.mode == Mode::build) {
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("%s", row.is_leaf && joint.kind == JointKind::fixed ? "end effector"
                                                                                : name_of(joint.kind).data());
    } else if (bool pinned = work.document().pins.contains(row.joint); row.is_leaf && joint.kind == JointKind::fixed) {
        if (ImGui::Checkbox("Pin", &pinned)) {
            work.toggle_pin(row.joint);
        }
        tooltip("It stays put while you pose the rest");
    } else if (JointValues values = work.document().values[row.joint]; ui::joint_sliders(joint, values)) {
        if (!work.wave.is_open) { // The selection says which joints wave.
            work.history.select(last_selected_ = row.joint);
        }
        work.poser.turn(work.edit_pose("Turn a joint"), row.joint, values);
    }
}

void JointTree::lay_out(Workspace& work) {
    if (rig_ != work.document().rig) {
        rig_ = work.document().rig;
        list_rows();
    }
    waving_ = work.wave.is_open ? work.wave.wave(work.document()).joints : std::vector<WaveJoint>();
    ImGui::BeginChild("joints", {0, std::max(ImGui::GetContentRegionAvail().y, 50.0F)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(4, 3));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(4, 3));
    const float pitch = ImGui::GetFrameHeightWithSpacing();
    if (const int selected = work.document().selected; std::exchange(last_selected_, selected) != selected) {
        const auto row = std::ranges::find(rows_, selected, &Row::joint);
        const float top = pitch * static_cast<float>(row - rows_.begin());
        if (row != rows_.end() &&
            (top < ImGui::GetScrollY() || top + pitch > ImGui::GetScrollY() + ImGui::GetWindowHeight())) {
            ImGui::SetScrollY(top - ImGui::GetWindowHeight() / 2);
        }
    }
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(rows_.size()), pitch); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            ImGui::PushID(rows_[index].joint);
            lay_out_row(work, rows_[index]);
            ImGui::PopID();
        }
    }
    ImGui::PopStyleVar(2);
    ImGui::EndChild();
}

} // namespace marionette::editor
