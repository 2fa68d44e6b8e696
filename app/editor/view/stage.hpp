#pragma once

#include "app/editor/view/viewpoint.hpp"
#include "app/scenery/model_view.hpp"
#include "app/scenery/shapes.hpp"

namespace marionette::editor {

/// The rendered scene under the skeleton overlay: the meshes, and in 3D a floor with shadows.
class Stage {
public:
    explicit Stage(const std::filesystem::path& assets) : shapes_(meshes_, assets) {}

    /// Leaves the list empty if there is nothing but a flat skeleton to show. The morphs are as the document's clip has
    /// them at `frame`, or with none at rest.
    void arrange(const Document& document, const Pose& pose, std::optional<double> frame, const Viewpoint& viewpoint,
                 const Projection& projection, std::optional<int> weights_of);

    [[nodiscard]] const MeshLibrary& meshes() const { return meshes_; }
    [[nodiscard]] const DrawList& list() const { return list_; }

private:
    void add_meshes(const Document& document, std::span<const glm::dmat4> world, std::optional<double> frame,
                    const glm::dmat4& stage_from_model, std::optional<int> weights_of);

    MeshLibrary meshes_;
    scenery::Shapes shapes_;
    std::shared_ptr<const Model> shown_;
    std::optional<scenery::ModelView> view_;
    std::shared_ptr<const Rig> rig_;
    std::vector<glm::dmat4> bind_offsets_;
    DrawList list_;
};

} // namespace marionette::editor
