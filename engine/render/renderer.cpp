#include "engine/render/renderer.hpp"

#include "engine/platform/platform.hpp"
#include "engine/render/reflection.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cassert>

namespace marionette::render {
namespace {

constexpr VkFormat shadow_format = VK_FORMAT_D16_UNORM;
constexpr float shadow_range_m = 8; // Each way from the centre along the light: always past the floor.

/// Vulkan guarantees one of these two formats.
VkFormat depth_format(const gpu::Gpu& gpu) {
    VkFormatProperties properties{};
    vkGetPhysicalDeviceFormatProperties(gpu.physical(), VK_FORMAT_D32_SFLOAT, &properties);
    const bool usable = (properties.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
    return usable ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_X8_D24_UNORM_PACK32;
}

GpuCamera light_camera(const DrawList& list, const glm::vec3& toward_sun, int map_size) {
    const glm::vec3 up = std::abs(toward_sun.y) < 0.99F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -1);
    const glm::mat4 light_from_world = glm::lookAt(glm::vec3(0), -toward_sun, up);
    // Moving the map by whole texels keeps the edges of shadows from crawling.
    const float radius = list.shadow_radius;
    const float texel = 2 * radius / static_cast<float>(map_size);
    const glm::vec3 centre = glm::round(glm::vec3(light_from_world * glm::vec4(list.shadow_centre, 1)) / texel) * texel;
    const glm::mat4 clip_from_light =
        glm::orthoRH_ZO(centre.x - radius, centre.x + radius, centre.y + radius, centre.y - radius,
                        -centre.z - shadow_range_m, -centre.z + shadow_range_m);
    return {clip_from_light * light_from_world, {toward_sun, 0}};
}

/// Depth 0 rejects every fragment there before shading.
void mask_out(VkCommandBuffer commands, const Rect& area) {
    const VkClearAttachment value{.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT, .clearValue = {.depthStencil = {0, 0}}};
    const VkClearRect place{gpu::to_vulkan(area), 0, 1};
    vkCmdClearAttachments(commands, 1, &value, 1, &place);
}

/// Like `clip_from_world`, but w is `distance` for every point, so that nothing shrinks with depth.
glm::mat4 orthographic_clip_from_world(const Camera& camera, double distance) {
    const FieldOfView& fov = camera.fov;
    glm::dmat4 clip_from_eye{0};
    clip_from_eye[0][0] = 2 / (fov.right - fov.left);
    clip_from_eye[1][1] = 2 / (fov.down - fov.up);
    clip_from_eye[2][2] = distance / (near_m - far_m);
    clip_from_eye[3] = distance * glm::dvec4{(fov.right + fov.left) / (fov.left - fov.right),
                                             (fov.up + fov.down) / (fov.up - fov.down), near_m / (near_m - far_m), 1};
    return clip_from_eye * matrix_of(inverse(camera.pose));
}

} // namespace

RenderQuality quality_for(const gpu::Gpu& gpu) {
    if (!gpu.is_software()) {
        return {};
    }
    const std::string asked = platform::environment_variable("MARIONETTE_QUALITY").value_or("");
    if (asked == "shading" || asked == "full") {
        return {.samples = asked == "full" ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT, .specialised = true};
    }
    // Multisampling is slow there, and Mesa 22.3 resolves every layer into the first.
    return {.samples = VK_SAMPLE_COUNT_1_BIT, .shadow_map_size = 768, .fine_shading = false, .specialised = true};
}

Renderer::Renderer(const gpu::Gpu& gpu, const MeshLibrary& meshes, const RenderQuality& quality,
                   const PanelTexture& panel)
    : gpu_(gpu), quality_(quality), skinner_(gpu), batches_(gpu),
      frame_(gpu, sizeof(FrameUniforms), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, gpu::Placement::upload),
      shadow_map_(gpu, {{quality.shadow_map_size, quality.shadow_map_size},
                        shadow_format,
                        VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT}),
      shadow_sampler_(gpu::make_shadow_sampler(gpu)), environment_(gpu), bindings_(make_bindings()),
      library_(gpu, meshes), materials_(gpu, [this] { return make_bindings(); }),
      pipelines_(gpu, bindings_, quality), shadow_{gpu::RenderPass(gpu, {.depth = shadow_format}), seen_by::light} {
    // Only the first map is read, but Mesa's software driver crashes on a binding that was left empty.
    bindings_.set(binding::material, frame_);
    for (std::uint32_t map = 0; map < binding::map_count; ++map) {
        bindings_.set(binding::first_map + map, panel.view(), panel.sampler());
    }
    shadow_.pass.attach(shadow_map_);
}

gpu::Bindings Renderer::make_bindings() const {
    constexpr VkDescriptorType numbers = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    constexpr VkDescriptorType map = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    gpu::Bindings bindings(gpu_, {numbers, map, map, map, numbers, map, map, map, map, map, map, map, map, map},
                           VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT, sizeof(DrawConstants));
    bindings.set(binding::frame, frame_);
    bindings.set(binding::shadow_map, shadow_map_.view(), shadow_sampler_);
    environment_.add_to(bindings);
    return bindings;
}

View Renderer::make_view(VkFormat format, std::uint32_t layers, unsigned camera_kind,
                         std::optional<VkFormat> kept_depth) const {
    return {gpu::RenderPass(gpu_, {.colour = format,
                                   .depth = kept_depth.value_or(depth_format(gpu_)),
                                   .samples = quality_.samples,
                                   .views = layers,
                                   .keeps_depth = kept_depth.has_value()}),
            camera_kind};
}

void Renderer::warm_up(const View& view) const {
    pipelines_.warm_up(shadow_);
    pipelines_.warm_up(view);
}

void Renderer::prepare(VkCommandBuffer commands, const DrawList& list, const gpu::GpuTimer* timer) {
    library_.update(commands, list);
    materials_.update(library_, list);
    batches_.gather(list, library_.meshes(), materials_);
    const auto glass = std::ranges::find(batches_.opaque(), Shading::mirror,
                                         [](const Batch& batch) { return batch.first_item->shading; });
    glass_ = glass == batches_.opaque().end() ? nullptr : glass->first_item;

    const Lighting& lighting = list.lighting != nullptr ? *list.lighting : studio_lighting();
    environment_.use(lighting, frame());
    frame().toward_sun = {lighting.toward_sun, list.seconds};
    frame().cameras[0] = light_camera(list, lighting.toward_sun, quality_.shadow_map_size);
    cameras_used_ = 1;
    skinner_.record(commands, library_.meshes(), list);
    if (timer != nullptr) {
        timer->end(commands, timing::GpuStage::skin);
    }

    gpu::barrier(commands, shadow_map_, gpu::use::discarded, gpu::use::depth_target);
    shadow_.pass.begin(commands);
    draw_items(commands, {shadow_, seen_by::light});
    vkCmdEndRenderPass(commands);
    gpu::barrier(commands, shadow_map_, gpu::use::depth_target, gpu::use::sampled);
}

void Renderer::draw(VkCommandBuffer commands, const View& view, std::size_t output, std::span<const Camera> cameras,
                    const Visible* only, const std::function<void()>& first,
                    std::optional<double> orthographic_distance) {
    assert(cameras.size() == view.pass.spec().views);
    const Rect area = only != nullptr ? only->area : Rect{{0, 0}, {view.pass.size().width, view.pass.size().height}};
    view.pass.begin(commands, output, area);
    for (const Rect& hole : only != nullptr ? std::span<const Rect>(only->holes) : std::span<const Rect>()) {
        if (hole.size.x >= 1 && hole.size.y >= 1) {
            mask_out(commands, hole);
        }
    }
    draw_reflection(commands, view, cameras, area);
    if (first) {
        first();
    }
    DrawPass direct{view, view.camera_kind, cameras_used_, cameras.front().pose.position};
    if (view.camera_kind == seen_by::third_person && glass_ != nullptr &&
        (glm::inverse(glass_->world_from_mesh) * glm::vec4(direct.eye, 1)).z > 0) {
        direct.camera_kinds |= seen_by::third_person_in_front;
    }
    for (const Camera& camera : cameras) {
        add_camera(orthographic_distance ? orthographic_clip_from_world(camera, *orthographic_distance)
                                         : clip_from_world(camera),
                   camera.pose.position, camera.fov);
    }
    draw_items(commands, direct);
    vkCmdEndRenderPass(commands);
}

/// The reflection is drawn first. The glass's depth then keeps the room from covering it.
void Renderer::draw_reflection(VkCommandBuffer commands, const View& view, std::span<const Camera> cameras,
                               const Rect& area) {
    if (glass_ == nullptr) {
        return;
    }
    const glm::dvec2 pixels(view.pass.size().width, view.pass.size().height);
    glm::dvec2 low = pixels;
    glm::dvec2 high(0);
    DrawPass reflected{view, seen_by::mirror, cameras_used_, {}, true};
    for (const Camera& camera : cameras) {
        const std::optional<Reflection> seen = reflection_in(glass_->world_from_mesh, camera);
        add_camera(seen ? seen->clip_from_world : glm::mat4(0), seen ? seen->eye : Vec3(0), camera.fov);
        if (seen) {
            reflected.eye = seen->eye;
            low = glm::min(low, glm::floor(seen->glass.corner * pixels));
            high = glm::max(high, glm::ceil((seen->glass.corner + seen->glass.size) * pixels));
        }
    }
    low = glm::max(low, area.corner);
    const Rect covered{low, glm::min(high, area.corner + area.size) - low};
    if (covered.size.x >= 1 && covered.size.y >= 1) {
        gpu::set_scissor(commands, covered);
        draw_items(commands, reflected);
        // Not vkCmdClearAttachments, for which a software renderer first waits for all that was drawn.
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.depth_reset(view));
        vkCmdDraw(commands, 3, 1, 0, 0);
        gpu::set_scissor(commands, area);
    }
}

void Renderer::add_camera(const glm::mat4& clip_from_world, const Vec3& position, const FieldOfView& fov) {
    assert(cameras_used_ + 1 < frame().cameras.size()); // The vertex shader reads one past its own.
    frame().cameras[cameras_used_++] = {clip_from_world, glm::vec4(position, fov.up - fov.down)};
}

void Renderer::draw_items(VkCommandBuffer commands, const DrawPass& draw_pass) {
    BoundState bound{.bindings = &bindings_};
    bindings_.bind(commands);
    bindings_.push(commands, DrawConstants{draw_pass.first_camera});
    gpu::bind_vertices(commands, batches_.instances(), 1);
    vkCmdBindIndexBuffer(commands, library_.meshes().indices, 0, VK_INDEX_TYPE_UINT32);
    for (const std::span<const Batch> batches : {batches_.opaque(), batches_.transparent(draw_pass.eye)}) {
        for (const Batch& batch : batches) {
            const DrawItem& item = *batch.first_item;
            if ((item.cameras & draw_pass.camera_kinds) != 0 && (!draw_pass.reflected || &item != glass_)) {
                draw_batch(commands, draw_pass, batch, bound);
            }
        }
    }
}

void Renderer::draw_batch(VkCommandBuffer commands, const DrawPass& draw_pass, const Batch& batch,
                          BoundState& bound) const {
    const DrawItem& item = *batch.first_item;
    const gpu::Bindings* bindings = batch.material != nullptr ? &batch.material->bindings : &bindings_;
    if (std::exchange(bound.bindings, bindings) != bindings) {
        bindings->bind(commands);
    }
    VkBuffer vertices = item.is_posed() ? skinner_.posed() : library_.meshes().vertices;
    if (std::exchange(bound.vertices, vertices) != vertices) {
        gpu::bind_vertices(commands, vertices);
    }
    if (batch.material != nullptr || batch.details_offset > 0) {
        gpu::bind_vertices(commands, vertices, 2, batch.details_offset); // With no details, what is there is ignored.
    }
    for (const PipelineKey& key : layers_of(batch, draw_pass.view, draw_pass.reflected)) {
        VkPipeline pipeline = pipelines_.find(draw_pass.view, key);
        if (std::exchange(bound.pipeline, pipeline) != pipeline) {
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        }
        if (key.features) {
            bindings->push(commands, DrawConstants{draw_pass.first_camera, *key.features});
        }
        batches_.draw(commands, batch);
    }
}

} // namespace marionette::render
