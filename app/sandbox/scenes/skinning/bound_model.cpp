#include "app/sandbox/scenes/skinning/bound_model.hpp"

#include "ik/model/binding.hpp"

namespace marionette::sandbox::skinning {

constexpr std::size_t most_vertices_to_wait_for = 6000;

BoundModel::BoundModel(std::shared_ptr<const Model> model, MeshLibrary& meshes, bool may_wait)
    : meshes_(&meshes), model_(std::move(model)), weighted_(model_), bones_(ik::deforming_bones(*model_)),
      view_(*model_, meshes) {
    if (!has_own_weights()) {
        bind(Weighting::smooth, may_wait);
    }
}

void BoundModel::bind(std::optional<Weighting> weighting, bool may_wait) {
    if (binding_ || weighting == weighting_) {
        return;
    }
    weighting_ = weighting;
    warning_.clear();
    if (!weighting) {
        weighted_ = model_;
        view_ = scenery::ModelView(*model_, *meshes_);
        return;
    }
    std::size_t vertices = 0;
    for (const Part& part : model_->parts) {
        vertices += part.mesh.positions.size();
    }
    binding_.emplace(model_, model_, *weighting,
                     may_wait && vertices <= most_vertices_to_wait_for ? std::launch::deferred : std::launch::async);
    step();
}

void BoundModel::step() {
    std::optional<Result<Model>> outcome = binding_ ? binding_->take() : std::nullopt;
    if (!outcome) {
        return;
    }
    binding_.reset();
    Result<Model>& bound = *outcome;
    if (!bound) {
        warning_ = bound.error().message;
        return;
    }
    view_ = scenery::ModelView(*bound, *meshes_);
    warning_ = bound->warnings.empty() ? "" : bound->warnings.front();
    weighted_ = std::make_shared<const Model>(std::move(*bound));
}

std::optional<double> BoundModel::progress() const {
    return binding_ ? std::optional(binding_->progress()) : std::nullopt;
}

} // namespace marionette::sandbox::skinning
