#pragma once

#include "engine/draw/picture.hpp"
#include "engine/gpu/commands.hpp"
#include "engine/render/renderer.hpp"

namespace marionette::render {

/// One camera's view of a scene, within part of a picture.
struct Shot {
    const DrawList* list = nullptr;              ///< If null or empty, only ImGui's output is drawn.
    Camera camera;                               ///< Its field of view spans the whole picture.
    Rect area;                                   ///< In pixels.
    std::optional<double> orthographic_distance; ///< As for Renderer::draw.
};

/// Renders a scene with Dear ImGui's output over it into CPU memory, for a window or a film.
class FlatTarget {
public:
    /// `meshes` must outlive it.
    FlatTarget(const gpu::Gpu& gpu, const MeshLibrary& meshes, ImFontAtlas& fonts);
    ~FlatTarget();

    /// Draws, and waits for the GPU. Returns false without drawing if the picture would not change.
    bool draw(Extent size, const Shot& shot, const ImDrawData& overlay);

    /// The last picture. It is double-buffered, so its pixels stay valid through one more new picture.
    [[nodiscard]] const Picture& picture() const { return picture_; }

private:
    [[nodiscard]] std::size_t hash_of(const Shot& shot) const;
    void resize(Extent size);

    const gpu::Gpu& gpu_;
    const MeshLibrary& meshes_;
    PanelTexture no_panel_; ///< The renderer needs one, though nothing here shows it.
    Renderer renderer_;
    gpu::Image canvas_;
    View view_;
    gpu::RenderPass overlay_pass_;
    PanelPainter painter_;
    std::array<gpu::Buffer, 2> pixels_;
    std::size_t writing_ = 0;
    Picture picture_;
    std::size_t drawn_ = 0;
    gpu::Commands commands_;
};

} // namespace marionette::render
