#include "app/editor/panels/mesh_section.hpp"

#include "app/editor/panels/controls.hpp"

namespace marionette::editor {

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

} // namespace marionette::editor
