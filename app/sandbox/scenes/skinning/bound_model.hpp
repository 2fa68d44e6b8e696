#pragma once

#include "app/scenery/model_view.hpp"
#include "engine/jobs/binding_job.hpp"

namespace marionette::sandbox::skinning {

/// A model and its skin weights. A mesh is bound on another thread, and shows as it was until that is done.
class BoundModel {
public:
    /// A model with no weights of its own gets smooth ones, as by `bind`. `meshes` must outlive it.
    BoundModel(std::shared_ptr<const Model> model, MeshLibrary& meshes, bool may_wait);

    /// With no `weighting`, it goes back to the model's own. Is ignored while a binding is under way. If the
    /// caller `may_wait`, a small mesh is bound before this returns, so takes are repeatable.
    void bind(std::optional<Weighting> weighting, bool may_wait);

    /// Shows the new weights, if a binding has finished.
    void step();

    [[nodiscard]] const Model& model() const { return *model_; }
    /// The model with the weights that are shown.
    [[nodiscard]] const std::shared_ptr<const Model>& weighted() const { return weighted_; }
    [[nodiscard]] const scenery::ModelView& view() const { return view_; }
    [[nodiscard]] std::span<const Bone> bones() const { return bones_; }
    [[nodiscard]] std::optional<Weighting> weighting() const { return weighting_; }
    [[nodiscard]] bool has_own_weights() const { return !model_->skins.empty(); }
    /// From 0 to 1, while a binding is under way.
    [[nodiscard]] std::optional<double> progress() const;
    /// Why the last binding failed or may be poor; empty if all is well.
    [[nodiscard]] const std::string& warning() const { return warning_; }

private:
    MeshLibrary* meshes_;
    std::shared_ptr<const Model> model_;
    std::shared_ptr<const Model> weighted_;
    std::vector<Bone> bones_;
    scenery::ModelView view_;
    std::optional<Weighting> weighting_;
    std::string warning_;
    std::optional<jobs::BindingJob> binding_;
};

} // namespace marionette::sandbox::skinning
