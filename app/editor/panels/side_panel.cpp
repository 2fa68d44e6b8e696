#include "app/editor/panels/side_panel.hpp"

#include "app/editor/document/skeleton_edits.hpp"
#include "app/editor/panels/controls.hpp"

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
}

void lay_out_pose_tools(Workspace& work) {
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    section("Joints");
    ImGui::SameLine(right - 250);
    if (ui::choice_button("Wave", work.wave.is_open, 50)) {
        work.toggle_wave();
    }
    tooltip("Run a sine wave along the joints, and bake it to keys (8)");
    ImGui::SameLine();
    if (ui::choice_button("Mirror", false, 56)) {
        work.mirror_selected_limb();
    }
    tooltip("Copy the selected limb's pose to the other side (Ctrl+M)");
    ImGui::SameLine();
    if (ui::choice_button("Flip", false, 42)) {
        work.flip_pose();
    }
    tooltip("Mirror the whole pose, left for right (Ctrl+Shift+M)");
    ImGui::SameLine();
    if (ui::wide_button("Rest pose")) {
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

void MeshSection::update_binding(Workspace& work) {
    if (std::exchange(work.wants_binding, false) && !job_) {
        const Document& document = work.document();
        work.adding_joints = work.adding_joints && document.skeleton().size() == 0;
        bound_to_ = document.rig;
        const auto shapes = std::make_shared<const Model>(model_of(document));
        const auto rig = std::make_shared<Model>(*shapes);
        rig->parts.clear(); // Otherwise joints that have no weights yet would get no bone.
        job_.emplace(shapes, rig, weighting_);
    }
    if (job_) {
        work.needs_another_frame = true;
        if (std::optional<Result<Model>> bound = job_->take()) {
            job_.reset();
            apply_binding(work, std::move(*bound));
        }
    }
}

void MeshSection::apply_binding(Workspace& work, Result<Model> bound) const {
    if (!bound || bound_to_ != work.document().rig) {
        work.say(bound ? "The skeleton changed while the mesh was being bound. Bind it again." : bound.error().message,
                 true);
        return;
    }
    const bool fits = bound->warnings.empty();
    work.say(fits ? "The mesh is bound. Go to Pose, and drag an end effector to try it."
                  : "Bound, but " + bound->warnings.front(),
             !fits);
    set_shapes(work.history.edit("Bind the mesh"), std::move(*bound));
}

bool MeshSection::lay_out(Workspace& work) {
    const Model& shapes = *work.document().shapes;
    const bool import = section("Mesh", "Import...");
    if (shapes.parts.empty()) {
        ImGui::TextDisabled("Import a mesh to place joints inside it.");
        return import;
    }
    ui::label("Weights");
    ui::choose(std::array{"Rigid", "Distance", "Smooth"}, weighting_);
    ImGui::Checkbox("Show", &work.layers.weights);
    tooltip("Colour the mesh by how much the selected joint moves it");
    ImGui::SameLine(ui::label_width);
    const bool is_stale = shapes.skins.empty() || shapes.skeleton.size() != work.document().skeleton().size();
    if (job_) {
        ImGui::ProgressBar(static_cast<float>(job_->progress()), {-FLT_MIN, 0}, "Binding");
    } else if (ui::choice_button(shapes.skins.empty() ? "Bind to the skeleton" : "Bind again",
                                 is_stale && work.document().skeleton().size() > 1, ImGui::GetContentRegionAvail().x)) {
        work.wants_binding = true;
    }
    return import;
}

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
        work.wave.is_open ? lay_out_wave_section(work) : lay_out_posing(work);
        lay_out_pose_tools(work);
    } else {
        import = mesh_.lay_out(work);
        section("Skeleton");
        ui::label("A click");
        ui::choose(std::array{"Selects and moves", "Adds a joint"}, work.adding_joints);
        if (work.adding_joints) {
            ui::label("Adds");
            if (bool balls = !work.adds_hinges(); ui::choose(std::array{"Hinges", "Balls"}, balls)) {
                work.chose_hinges = !balls;
            }
        }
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
