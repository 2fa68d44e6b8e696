#pragma once

#include "engine/draw/mirror_layout.hpp"
#include "engine/gpu/commands.hpp"
#include "engine/render/renderer.hpp"
#include "engine/window/window_link.hpp"

namespace marionette::window {

/// Renders the desktop mirror on the headset's GPU, and passes it to the window through CPU memory. It never waits for
/// the window: while that is busy or minimised, nothing is drawn.
class Mirror {
public:
    /// `format` is that of the eyes.
    Mirror(const gpu::Gpu& gpu, render::Renderer& renderer, const render::PanelTexture& panel, VkFormat format,
           WindowLink& link);
    ~Mirror();

    /// Offers the last picture to the window, if the GPU has finished it or if told to `wait`. It always waits for the
    /// orbit view, which reads what the next Renderer::prepare overwrites.
    void deliver(bool wait);

    void warm_up() const { renderer_.warm_up(orbit_); }

    /// False while the window has yet to take the last picture.
    [[nodiscard]] bool wants_picture() const { return !undelivered_; }

    /// Call after Renderer::prepare. `eyes` is StereoTarget's copy, and may be null for the orbit view.
    void draw(const MirrorLayout& layout, const gpu::Image* eyes);

private:
    void resize(Extent size);
    void draw_eyes(VkCommandBuffer commands, const MirrorLayout& layout, const gpu::Image& eyes) const;
    void draw_overlays(VkCommandBuffer commands, const MirrorLayout& layout) const;

    const gpu::Gpu& gpu_;
    render::Renderer& renderer_;
    WindowLink& link_;
    VkFormat format_;
    gpu::Image canvas_; ///< It grows in steps and never shrinks, so that resizing the window seldom allocates.
    render::View orbit_;
    gpu::Bindings overlay_bindings_;
    gpu::RenderPass overlay_pass_;
    gpu::Owned<VkPipeline> overlay_pipeline_;
    std::array<gpu::Buffer, 2> pixels_; ///< The window reads one while the GPU writes the other.
    std::size_t writing_ = 0;
    bool drew_orbit_ = false;
    std::optional<Picture> undelivered_;
    gpu::Commands commands_;
};

} // namespace marionette::window
