#pragma once

#include "engine/draw/picture.hpp"
#include "engine/render/renderer.hpp"

namespace marionette::render {

/// An onlooker's picture of each frame, kept on the GPU to be filmed.
class CameraTarget {
public:
    /// `renderer` must outlive it. Throws a Failure if the GPU cannot draw that size.
    CameraTarget(const gpu::Gpu& gpu, Renderer& renderer, Extent size);

    void warm_up() const { renderer_.warm_up(view_); }

    /// Call it after Renderer::prepare.
    void draw(VkCommandBuffer commands, const Camera& camera);

    /// The last picture, in the copy source layout; null if there is none yet.
    [[nodiscard]] const gpu::Image* image() const { return has_picture_ ? &canvas_ : nullptr; }

    /// Waits for the GPU. It is good until the next call.
    [[nodiscard]] std::optional<Picture> read();

private:
    const gpu::Gpu& gpu_;
    Renderer& renderer_;
    gpu::Image canvas_;
    View view_;
    gpu::Buffer pixels_;
    bool has_picture_ = false;
};

} // namespace marionette::render
