#include "app/editor/panels/side_panel.hpp"

#include "app/editor/document/skeleton_edits.hpp"
#include "app/editor/panels/controls.hpp"
#include "app/editor/panels/joint_form.hpp"

#include <marionette/model.hpp>

namespace marionette {
namespace {

void section(const char* title) {
    ImGui::Spacing();
    ImGui::Separator();
    heading(title);
}

/// True if the button at the end of its heading was pressed.
bool section(const char* title, const char* button) {
    constexpr float width = 84;
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    section(title);
    ImGui::SameLine(right - width);
    return ImGui::Button(button, {width, 0});
}

void lay_out_chain_length(PosingOptions& options) {
    const LowGrips grips;
    label("Chain");
    ImGui::SetNextItemWidth(-FLT_MIN);
    constexpr int longest = 9; // Which stands for all.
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
    label("Solver");
    choose(std::array{"Auto", "Analytic", "CCD", "FABRIK", "Jacobian"}, options.solver);
    label("Root");
    if (choose(std::array{"Fixed", "Free to travel"}, options.root_is_free) && options.root_is_free) {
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
        label("Travel");
        if (JointValues values = work.document().values[joint]; number_fields(
                "##travel", std::span(values).first(3), 0.003 / work.viewpoint.stage_from_model.scale.x, "%.3f")) {
            work.poser.turn(work.edit_pose("Move the root"), joint, values);
        }
    }
}

} // namespace

void SidePanel::start_binding(const Document& document) {
    binding_to_ = document.rig;
    progress_ = 0;
    binding_ = std::async(std::launch::async, [this, document, method = weighting_] {
        const Model shapes = model_of(document);
        Model rig = shapes;
        rig.parts.clear(); // Else joints that have no weights yet would get none.
        return bind_model(shapes, rig, method, [&](double share) { progress_ = share; });
    });
}

void SidePanel::take_up_binding(Workspace& work) {
    work.has_more_to_do = true;
    if (binding_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        return;
    }
    Result<Model> bound = binding_.get();
    if (!bound || binding_to_ != work.document().rig) {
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

bool SidePanel::lay_out_mesh(Workspace& work) {
    const Model& shapes = *work.document().shapes;
    const bool import = section("Mesh", "Import...");
    if (shapes.parts.empty()) {
        ImGui::TextDisabled("Import a mesh to place joints inside it.");
        return import;
    }
    label("Weights");
    choose(std::array{"Rigid", "Distance", "Smooth"}, weighting_);
    ImGui::Checkbox("Show", &work.layers.weights);
    tooltip("Colour the mesh by how much the selected joint moves it");
    ImGui::SameLine(label_width);
    const bool is_stale = shapes.skins.empty() || shapes.skeleton.size() != work.document().skeleton().size();
    if (binding_.valid()) {
        ImGui::ProgressBar(static_cast<float>(progress_), {-FLT_MIN, 0}, "Binding");
    } else if (choice_button(shapes.skins.empty() ? "Bind to the skeleton" : "Bind again",
                             is_stale && work.document().skeleton().size() > 1, ImGui::GetContentRegionAvail().x)) {
        work.wants_binding = true;
    }
    return import;
}

bool SidePanel::lay_out(Workspace& work, const Rect& area) {
    if (std::exchange(work.wants_binding, false) && !binding_.valid()) {
        work.adding_joints = work.adding_joints && work.document().skeleton().size() == 0;
        start_binding(work.document());
    }
    if (binding_.valid()) {
        take_up_binding(work);
    }
    begin_pane("side", area);
    ImGui::PushFont(&font_of(TextSize::normal));
    if (Mode mode = work.mode; choose(std::array{"Pose and animate", "Build"}, mode)) {
        work.set_mode(mode);
    }
    ImGui::PopFont();
    bool import = false;
    if (work.mode == Mode::pose) {
        lay_out_posing(work);
    } else {
        import = lay_out_mesh(work);
        section("Skeleton");
        label("A click");
        choose(std::array{"Selects and moves", "Adds a joint"}, work.adding_joints);
        if (work.document().selected != no_joint) {
            lay_out_joint_form(work, typed_name_);
        }
        section("Joints");
    }
    tree_.lay_out(work);
    ImGui::End();
    return import;
}

} // namespace marionette
