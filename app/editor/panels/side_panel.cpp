#include "app/editor/panels/side_panel.hpp"

#include "app/editor/document/skeleton_edits.hpp"
#include "app/editor/panels/controls.hpp"
#include "app/editor/panels/joint_form.hpp"

namespace marionette::editor {
namespace {

void lay_out_chain_length(PosingOptions& options) {
    const ui::LowGrips grips;
    ui::label("Chain");
    ImGui::SetNextItemWidth(-FLT_MIN);
    constexpr int longest = 9; // The slider's last position means all joints.
    int length = options.chain_length == 0 ? longest : options.chain_length;
    ImGui::SliderInt("##chain", &length, 1, longest,
                     length == longest ? "All joints move"
                     : length == 1     ? "1 joint moves"
                                       : "%d joints move",
                     ImGuiSliderFlags_NoInput);
    tooltip("How far up the skeleton a drag reaches");
    options.chain_length = length % longest;
}

void lay_out_posing(Workspace& work) {
    PosingOptions& options = work.poser.options;
    section("Inverse kinematics");
    ui::label("Solver");
    ui::choose(std::array{"Auto", "Analytic", "CCD", "FABRIK", "Jacobian"}, options.solver);
    ui::label("Root");
    if (ui::choose(std::array{"Fixed", "Free to travel"}, options.root_is_free) && options.root_is_free) {
        Document freed = work.document();
        if (free_root(freed); freed.rig != work.document().rig) {
            work.history.edit("Free the root") = std::move(freed);
        }
    }
    lay_out_chain_length(options);

    if (section("Joints", "Rest pose")) {
        work.return_to_rest();
    }
    if (const int joint = work.document().selected;
        joint != no_joint && work.document().skeleton()[joint].kind == JointKind::free) {
        ui::label("Travel");
        if (JointValues values = work.document().values[joint]; number_fields(
                "##travel", std::span(values).first(3), 0.003 / work.viewpoint.stage_from_model.scale.x, "%.3f")) {
            work.poser.turn(work.edit_pose("Move the root"), joint, values);
        }
    }
}

} // namespace

bool SidePanel::lay_out(Workspace& work, const Rect& area) {
    mesh_.update_binding(work);
    begin_pane("side", area);
    ImGui::PushFont(&ui::font_of(ui::TextSize::normal));
    if (Mode mode = work.mode; ui::choose(std::array{"Pose and animate", "Build"}, mode)) {
        work.set_mode(mode);
    }
    ImGui::PopFont();
    bool import = false;
    if (work.mode == Mode::pose) {
        lay_out_posing(work);
    } else {
        import = mesh_.lay_out(work);
        section("Skeleton");
        ui::label("A click");
        ui::choose(std::array{"Selects and moves", "Adds a joint"}, work.adding_joints);
        if (work.document().selected != no_joint) {
            lay_out_joint_form(work, typed_name_);
        }
        section("Joints");
    }
    tree_.lay_out(work);
    ImGui::End();
    return import;
}

} // namespace marionette::editor
