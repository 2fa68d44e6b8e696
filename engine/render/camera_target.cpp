#include "engine/render/camera_target.hpp"

#include <marionette/result.hpp>

#include <fmt/format.h>

namespace marionette::render {
namespace {

constexpr VkFormat format = VK_FORMAT_R8G8B8A8_SRGB;

Extent checked_size(const gpu::Gpu& gpu, Extent size) {
    const std::uint32_t largest = std::min(gpu.limits().maxFramebufferWidth, gpu.limits().maxFramebufferHeight);
    if (std::cmp_greater(std::max(size.width, size.height), largest)) {
        throw Failure(fmt::format("a picture of {}x{} is more than the {} a side that {} allows", size.width,
                                  size.height, largest, gpu.name()));
    }
    return size;
}

} // namespace

CameraTarget::CameraTarget(const gpu::Gpu& gpu, Renderer& renderer, Extent size)
    : gpu_(gpu), renderer_(renderer), canvas_(gpu::make_canvas(gpu, checked_size(gpu, size), format)),
      view_(renderer.make_view(format, 1, seen_by::third_person)) {
    view_.pass.attach(canvas_);
}

void CameraTarget::draw(VkCommandBuffer commands, const Camera& camera) {
    gpu::barrier(commands, canvas_, gpu::use::discarded, gpu::use::colour_target);
    renderer_.draw(commands, view_, 0, std::span(&camera, 1));
    gpu::barrier(commands, canvas_, gpu::use::colour_target, gpu::use::copy_source);
    has_picture_ = true;
}

std::optional<Picture> CameraTarget::read() {
    if (!has_picture_) {
        return std::nullopt;
    }
    Picture picture{canvas_.spec().size};
    gpu::run_once(gpu_, [&](VkCommandBuffer commands) {
        gpu::barrier(commands, canvas_, gpu::use::copy_source, gpu::use::colour_target);
        picture.bytes = gpu::read_back(gpu_, commands, canvas_, picture.size, pixels_);
    });
    return picture;
}

} // namespace marionette::render
