#include "app/sandbox/scenes/skinning/bound_model.hpp"

#include "ik/model/binding.hpp"

namespace marionette::sandbox::skinning {

constexpr std::size_t most_vertices_in_a_frame =
    6000; // A smaller mesh is bound within the frame, so takes are repeatable.

BoundModel::BoundModel(Model model, MeshLibrary& meshes)
    : meshes_(&meshes), model_(std::make_shared<const Model>(std::move(model))), bones_(ik::deforming_bones(*model_)),
      view_(*model_, meshes) {
    if (!has_own_weights()) {
        bind(Weighting::smooth);
    }
}

void BoundModel::bind(std::optional<Weighting> weighting) {
    if (binding_ || weighting == weighting_) {
        return;
    }
    weighting_ = weighting;
    warning_.clear();
    if (!weighting) {
        view_ = scenery::ModelView(*model_, *meshes_);
        return;
    }
    std::size_t vertices = 0;
    for (const Part& part : model_->parts) {
        vertices += part.mesh.positions.size();
    }
    binding_.emplace(model_, model_, *weighting,
                     vertices > most_vertices_in_a_frame ? std::launch::async : std::launch::deferred);
    step();
}

void BoundModel::step() {
    const std::optional<Result<Model>> outcome = binding_ ? binding_->take() : std::nullopt;
    if (!outcome) {
        return;
    }
    binding_.reset();
    const Result<Model>& bound = *outcome;
    if (!bound) {
        warning_ = bound.error().message;
        return;
    }
    view_ = scenery::ModelView(*bound, *meshes_);
    warning_ = bound->warnings.empty() ? "" : bound->warnings.front();
}

std::optional<double> BoundModel::progress() const {
    return binding_ ? std::optional(binding_->progress()) : std::nullopt;
}

} // namespace marionette::sandbox::skinning
