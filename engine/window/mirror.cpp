#include "engine/window/mirror.hpp"

#include <algorithm>

namespace marionette::window {
namespace embedded {
extern const gpu::Spirv overlay_vert;
extern const gpu::Spirv overlay_frag;
} // namespace embedded
namespace {

struct Quad {
    glm::vec4 in_texture;
    glm::vec4 on_screen;
};

VkOffset3D offset(const glm::dvec2& point, int z = 0) {
    return {static_cast<int>(point.x), static_cast<int>(point.y), z};
}

int with_room_to_grow(int pixels) {
    constexpr int step = 256;
    return (pixels + step - 1) / step * step;
}

} // namespace

Mirror::Mirror(const gpu::Gpu& gpu, render::Renderer& renderer, const render::PanelTexture& panel, VkFormat format,
               WindowLink& link)
    : gpu_(gpu), renderer_(renderer), link_(link), format_(format),
      orbit_(renderer.make_view(format, 1, seen_by::third_person)),
      overlay_bindings_(gpu, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
                        VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT, sizeof(Quad)),
      overlay_pass_(gpu, {.colour = gpu::as_unorm(format), .load = VK_ATTACHMENT_LOAD_OP_LOAD}),
      overlay_pipeline_(gpu::make_pipeline(
          gpu, overlay_pass_, overlay_bindings_,
          {.vertex_shader = embedded::overlay_vert, .fragment_shader = embedded::overlay_frag, .blend = true})),
      commands_(gpu) {
    overlay_bindings_.set(0, panel.view(), panel.sampler());
}

Mirror::~Mirror() {
    link_.withdraw();
}

void Mirror::deliver(bool wait) {
    if (!wait && !drew_orbit_ && !commands_.is_done()) {
        return;
    }
    commands_.wait();
    if (undelivered_ && link_.offer(*undelivered_)) {
        undelivered_.reset();
        writing_ = 1 - writing_;
    }
}

void Mirror::draw(const MirrorLayout& layout, const gpu::Image* eyes) {
    VkCommandBuffer commands = commands_.begin();
    resize(layout.window);
    drew_orbit_ = layout.mode == MirrorMode::orbit;
    if (drew_orbit_) {
        gpu::barrier(commands, canvas_, gpu::use::discarded, gpu::use::colour_target);
        renderer_.draw(commands, orbit_, 0, std::span(&layout.panes().front().camera, 1));
    } else {
        draw_eyes(commands, layout, *eyes);
    }
    draw_overlays(commands, layout);
    undelivered_ = {layout.window, gpu::read_back(gpu_, commands, canvas_, layout.window, pixels_[writing_]),
                    format_ == VK_FORMAT_B8G8R8A8_SRGB};
    commands_.submit();
}

void Mirror::resize(Extent size) {
    const Extent has = canvas_.spec().size;
    if (size.width > has.width || size.height > has.height) {
        const Extent grown{std::max(has.width, with_room_to_grow(size.width)),
                           std::max(has.height, with_room_to_grow(size.height))};
        gpu::Image canvas = gpu::make_canvas(gpu_, grown, format_);
        orbit_.pass.attach(canvas);
        overlay_pass_.attach(canvas);
        canvas_ = std::move(canvas);
    }
    orbit_.pass.set_draw_size(size);
    overlay_pass_.set_draw_size(size);
}

void Mirror::draw_eyes(VkCommandBuffer commands, const MirrorLayout& layout, const gpu::Image& eyes) const {
    gpu::barrier(commands, canvas_, gpu::use::discarded, gpu::use::copy_target);
    for (const Pane& pane : layout.panes()) {
        const Rect& from = pane.in_eye;
        const Rect& to = pane.in_window;
        const VkImageBlit blit{gpu::colour_layer(pane.eye),
                               {offset(from.corner), offset(from.corner + from.size, 1)},
                               gpu::colour_layer(0),
                               {offset(to.corner), offset(to.corner + to.size, 1)}};
        vkCmdBlitImage(commands, eyes, gpu::use::copy_source.layout, canvas_, gpu::use::copy_target.layout, 1, &blit,
                       from.size == to.size ? VK_FILTER_NEAREST : VK_FILTER_LINEAR);
        gpu::barrier(commands, gpu::use::copy_target, gpu::use::copy_target);
    }
    gpu::barrier(commands, canvas_, gpu::use::copy_target, gpu::use::colour_target);
}

void Mirror::draw_overlays(VkCommandBuffer commands, const MirrorLayout& layout) const {
    const glm::dvec2 window(layout.window.width, layout.window.height);
    overlay_pass_.begin(commands);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, overlay_pipeline_);
    overlay_bindings_.bind(commands);
    for (const auto& [in_canvas, in_window] : layout.overlays) {
        overlay_bindings_.push(commands, Quad{glm::dvec4(in_canvas.corner, in_canvas.size),
                                              glm::dvec4(in_window.corner / window, in_window.size / window)});
        vkCmdDraw(commands, 6, 1, 0, 0);
    }
    vkCmdEndRenderPass(commands);
}

} // namespace marionette::window
