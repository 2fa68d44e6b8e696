#include "engine/render/renderer.hpp"

#include "engine/platform/platform.hpp"

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cassert>

namespace marionette::render {
namespace embedded {
extern const gpu::Spirv scene_vert;
extern const gpu::Spirv scene_frag;
extern const gpu::Spirv shadow_vert;
} // namespace embedded
namespace {

// These two structs and `camera_limit` must match shaders/scene.glsl and shaders/instance.glsl.
struct GpuCamera {
    glm::mat4 clip_from_world;
    glm::vec4 position;
};
struct GpuInstanceData {
    glm::mat4 world_from_mesh;
    glm::vec4 colour_and_glow; ///< For a panel, its texture rectangle instead.
};
constexpr std::uint32_t camera_limit = 12;

constexpr VkFormat shadow_format = VK_FORMAT_D16_UNORM;
constexpr float shadow_range_m = 8; // Each way from the centre along the light: always past the floor.

/// Shadows need only the first five.
constexpr std::array<VkVertexInputAttributeDescription, 7> attributes{{
    {0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(GpuVertex, position)},
    {2, 1, VK_FORMAT_R32G32B32A32_SFLOAT, 0 * sizeof(glm::vec4)},
    {3, 1, VK_FORMAT_R32G32B32A32_SFLOAT, 1 * sizeof(glm::vec4)},
    {4, 1, VK_FORMAT_R32G32B32A32_SFLOAT, 2 * sizeof(glm::vec4)},
    {5, 1, VK_FORMAT_R32G32B32A32_SFLOAT, 3 * sizeof(glm::vec4)},
    {1, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(GpuVertex, normal)},
    {6, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(GpuInstanceData, colour_and_glow)},
}};

/// Vulkan guarantees one of these two formats.
VkFormat depth_format(const gpu::Gpu& gpu) {
    VkFormatProperties properties{};
    vkGetPhysicalDeviceFormatProperties(gpu.physical(), VK_FORMAT_D32_SFLOAT, &properties);
    const bool usable = (properties.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
    return usable ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_X8_D24_UNORM_PACK32;
}

GpuCamera light_camera(const DrawList& list, int map_size) {
    const glm::vec3 to_light = glm::normalize(toward_light);
    const glm::mat4 light_from_world = glm::lookAt(glm::vec3(0), -to_light, glm::vec3(0, 0, -1));
    // Moving the map by whole texels keeps the edges of shadows from crawling.
    const float radius = list.shadow_radius;
    const float texel = 2 * radius / static_cast<float>(map_size);
    const glm::vec3 centre = glm::round(glm::vec3(light_from_world * glm::vec4(list.shadow_centre, 1)) / texel) * texel;
    const glm::mat4 clip_from_light =
        glm::orthoRH_ZO(centre.x - radius, centre.x + radius, centre.y + radius, centre.y - radius,
                        -centre.z - shadow_range_m, -centre.z + shadow_range_m);
    return {clip_from_light * light_from_world, {to_light, 0}};
}

/// A mirror's glass is blended too, but must be drawn before the room behind it, so it counts as opaque.
bool is_transparent(Shading shading) {
    return shading == Shading::panel || shading == Shading::ghost;
}

void clear_depth(VkCommandBuffer commands, const Rect& area, float depth) {
    const VkClearAttachment value{.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT, .clearValue = {.depthStencil = {depth, 0}}};
    const VkClearRect place{gpu::to_vulkan(area), 0, 1};
    vkCmdClearAttachments(commands, 1, &value, 1, &place);
}

/// What a camera sees in a mirror.
struct Reflection {
    glm::mat4 clip_from_world; ///< It reverses the winding, and clips what is behind the glass.
    Vec3 eye;                  ///< The reflected camera position.
    Rect glass;                ///< The glass's bounds in the image, from 0 to 1.
};

Rect bounds_in_image(const glm::dmat4& clip_from_glass) {
    glm::dvec2 low(1);
    glm::dvec2 high(0);
    int corners_behind = 0;
    for (const double x : {-0.5, 0.5}) {
        for (const double y : {-0.5, 0.5}) {
            const glm::dvec4 corner = clip_from_glass * glm::dvec4(x, y, 0, 1);
            const glm::dvec2 in_image = glm::clamp(glm::dvec2(corner) / corner.w / 2.0 + 0.5, 0.0, 1.0);
            low = glm::min(low, in_image);
            high = glm::max(high, in_image);
            corners_behind += corner.w <= 0 ? 1 : 0;
        }
    }
    return corners_behind == 0 ? Rect{low, high - low} : Rect{{0, 0}, glm::dvec2(corners_behind < 4 ? 1 : 0)};
}

/// The glass spans -0.5 to 0.5 in X and Y, and faces +Z. Nothing if the camera is behind it or looks away.
std::optional<Reflection> reflection_in(const glm::dmat4& world_from_glass, const Camera& camera) {
    constexpr double nearest_m = 0.01;
    const glm::dmat4 glass_from_world = glm::inverse(world_from_glass);
    glm::dvec4 plane = glm::row(glass_from_world, 2);
    plane /= glm::length(Vec3(plane));
    const glm::dvec4 eye(camera.pose.position, 1);
    const glm::dmat4 direct = clip_from_world(camera);
    const Rect glass = bounds_in_image(direct * world_from_glass);
    if (glm::dot(plane, eye) < nearest_m || !(glm::min(glass.size.x, glass.size.y) > 0)) {
        return std::nullopt;
    }
    const glm::dmat4 flip = world_from_glass * glm::scale(glm::dmat4(1), {1, 1, -1}) * glass_from_world;
    // Depth is the distance from the glass divided by the distance along the view, which makes the glass the near
    // plane. That ratio is at most 1 / cos(angle off axis), so dividing by 4 keeps it below 1 out to 75 degrees.
    return Reflection{glm::row(direct * flip, 2, plane / 4.0), flip * eye, glass};
}

} // namespace

RenderQuality quality_for(const gpu::Gpu& gpu) {
    const std::string asked = platform::environment_variable("MARIONETTE_QUALITY").value_or("");
    if (gpu.is_software() && asked == "shading") {
        return {.samples = VK_SAMPLE_COUNT_1_BIT};
    }
    if (gpu.is_software() && asked != "full") {
        // Multisampling is slow there, and Mesa 22.3 resolves every layer into the first.
        return {.samples = VK_SAMPLE_COUNT_1_BIT, .shadow_map_size = 768, .fine_shading = false};
    }
    return {};
}

Renderer::Renderer(const gpu::Gpu& gpu, const MeshLibrary& meshes, const RenderQuality& quality,
                   const PanelTexture& panel)
    : gpu_(gpu), quality_(quality), skinner_(gpu), batches_(gpu),
      cameras_(gpu, camera_limit * sizeof(GpuCamera), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, gpu::Placement::upload),
      shadow_map_(gpu, {{quality.shadow_map_size, quality.shadow_map_size},
                        shadow_format,
                        VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT}),
      shadow_sampler_(gpu::make_shadow_sampler(gpu)), bindings_(make_bindings(panel.view(), panel.sampler())),
      library_(gpu, meshes, [this](VkImageView image, VkSampler sampler) { return make_bindings(image, sampler); }),
      shadow_pass_(gpu, {.depth = shadow_format}),
      shadow_pipeline_(gpu::make_pipeline(gpu, shadow_pass_, bindings_,
                                          {.vertex_shader = embedded::shadow_vert,
                                           .vertex_stride = sizeof(GpuVertex),
                                           .instance_stride = sizeof(GpuInstanceData),
                                           .attributes = std::span(attributes).first(5)})) {
    shadow_pass_.attach(shadow_map_);
}

gpu::Bindings Renderer::make_bindings(VkImageView image, VkSampler sampler) const {
    gpu::Bindings bindings(gpu_,
                           {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                            VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
                           VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT, sizeof(std::uint32_t));
    bindings.set(0, cameras_);
    bindings.set(1, shadow_map_.view(), shadow_sampler_);
    bindings.set(2, image, sampler);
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
    for (const bool reflected : {false, true}) {
        for (std::size_t shading = 0; shading < shading_count; ++shading) {
            for (const bool textured : {false, true}) {
                std::ignore =
                    pipeline_for({view.camera_kind, &view, reflected}, static_cast<Shading>(shading), textured);
            }
        }
    }
}

VkPipeline Renderer::pipeline_for(const DrawPass& draw_pass, Shading shading, bool textured) const {
    const auto index = static_cast<std::uint32_t>(shading);
    // With no texture there is no hole to discard, which would keep a GPU from rejecting hidden pixels early.
    const bool is_plain_model = shading == Shading::model && !textured;
    gpu::Owned<VkPipeline>& pipeline =
        draw_pass.view
            ->pipelines[(is_plain_model ? shading_count : index) + (draw_pass.reflected ? shading_count + 1 : 0)];
    if (pipeline == VK_NULL_HANDLE) {
        const std::array constants{index, quality_.fine_shading ? VK_TRUE : VK_FALSE,
                                   is_plain_model ? VK_FALSE : VK_TRUE};
        const gpu::Sides front = draw_pass.reflected ? gpu::Sides::clockwise : gpu::Sides::anticlockwise;
        pipeline = gpu::make_pipeline(gpu_, draw_pass.view->pass, bindings_,
                                      {.vertex_shader = embedded::scene_vert,
                                       .fragment_shader = embedded::scene_frag,
                                       .constants = constants,
                                       .vertex_stride = sizeof(GpuVertex),
                                       .instance_stride = sizeof(GpuInstanceData),
                                       .attributes = attributes,
                                       .blend = is_transparent(shading) || shading == Shading::mirror,
                                       .sides = shading == Shading::model ? gpu::Sides::both : front});
    }
    return pipeline;
}

void Renderer::prepare(VkCommandBuffer commands, const DrawList& list, const gpu::GpuTimer* timer) {
    library_.update(commands, list);
    list_ = &list;
    store_instances();
    batches_.gather(list, library_.meshes());
    cameras_.mapped<GpuCamera>()[0] = light_camera(list, quality_.shadow_map_size);
    cameras_used_ = 1;
    skinner_.record(commands, library_.meshes(), list);
    if (timer != nullptr) {
        timer->end(commands, timing::GpuStage::skin);
    }

    gpu::barrier(commands, shadow_map_, gpu::use::discarded, gpu::use::depth_target);
    shadow_pass_.begin(commands);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, shadow_pipeline_);
    draw_items(commands, {seen_by::light}, false);
    vkCmdEndRenderPass(commands);
    gpu::barrier(commands, shadow_map_, gpu::use::depth_target, gpu::use::sampled);
}

void Renderer::draw(VkCommandBuffer commands, const View& view, std::size_t output, std::span<const Camera> cameras,
                    const Visible* only, const std::function<void()>& first) {
    assert(cameras.size() == view.pass.spec().views);
    const Rect area = only != nullptr ? only->area : Rect{{0, 0}, {view.pass.size().width, view.pass.size().height}};
    view.pass.begin(commands, output, area);
    draw_reflection(commands, view, cameras, area);
    if (first) {
        first();
    }
    for (const Rect& hole : only != nullptr ? std::span<const Rect>(only->holes) : std::span<const Rect>()) {
        if (hole.size.x >= 1 && hole.size.y >= 1) {
            clear_depth(commands, hole, 0); // Depth 0 rejects every fragment there before shading.
        }
    }
    bindings_.push(commands, cameras_used_);
    for (const Camera& camera : cameras) {
        add_camera(clip_from_world(camera), camera.pose.position);
    }
    draw_items(commands, {view.camera_kind, &view}, false);
    draw_items(commands, {view.camera_kind, &view}, true);
    vkCmdEndRenderPass(commands);
}

/// The reflection is drawn first. The glass's depth then keeps the room from covering it.
void Renderer::draw_reflection(VkCommandBuffer commands, const View& view, std::span<const Camera> cameras,
                               const Rect& area) {
    const std::span<const Batch> batches = batches_.all();
    const auto glass = std::find_if(batches.begin(), batches.end(),
                                    [](const Batch& batch) { return batch.first_item->shading == Shading::mirror; });
    if (glass == batches.end()) {
        return;
    }
    const glm::dvec2 pixels(view.pass.size().width, view.pass.size().height);
    glm::dvec2 low = pixels;
    glm::dvec2 high(0);
    bindings_.push(commands, cameras_used_);
    for (const Camera& camera : cameras) {
        const std::optional<Reflection> seen = reflection_in(glass->first_item->world_from_mesh, camera);
        add_camera(seen ? seen->clip_from_world : glm::mat4(0), seen ? seen->eye : Vec3(0));
        if (seen) {
            low = glm::min(low, glm::floor(seen->glass.corner * pixels));
            high = glm::max(high, glm::ceil((seen->glass.corner + seen->glass.size) * pixels));
        }
    }
    low = glm::max(low, area.corner);
    const Rect covered{low, glm::min(high, area.corner + area.size) - low};
    if (covered.size.x >= 1 && covered.size.y >= 1) {
        gpu::set_scissor(commands, covered);
        draw_items(commands, {seen_by::onlooker, &view, true}, false);
        draw_items(commands, {seen_by::onlooker, &view, true}, true);
        clear_depth(commands, covered, 1);
        gpu::set_scissor(commands, area);
    }
}

void Renderer::add_camera(const glm::mat4& clip_from_world, const Vec3& position) {
    assert(cameras_used_ + 1 < camera_limit); // The vertex shader reads one past its own.
    cameras_.mapped<GpuCamera>()[cameras_used_++] = {clip_from_world, glm::vec4(position, 1)};
}

void Renderer::store_instances() {
    gpu::reserve(instances_, gpu_, list_->items.capacity() * sizeof(GpuInstanceData), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
                 gpu::Placement::upload);
    auto instance = instances_.mapped<GpuInstanceData>().begin();
    for (const DrawItem& item : list_->items) {
        *instance++ = {item.world_from_mesh,
                       item.shading == Shading::panel ? item.panel_part : glm::vec4(item.colour, item.glow)};
    }
}

void Renderer::draw_items(VkCommandBuffer commands, const DrawPass& draw_pass, bool transparent) const {
    const gpu::Bindings* bound = &bindings_;
    bound->bind(commands);
    gpu::bind_vertices(commands, instances_, 1);
    vkCmdBindIndexBuffer(commands, library_.meshes().indices, 0, VK_INDEX_TYPE_UINT32);
    VkPipeline bound_pipeline = VK_NULL_HANDLE;
    VkBuffer bound_vertices = VK_NULL_HANDLE;
    for (const Batch& batch : batches_.all()) {
        const DrawItem& item = *batch.first_item;
        if ((item.cameras & draw_pass.camera_kind) == 0 || is_transparent(item.shading) != transparent ||
            (draw_pass.reflected && item.shading == Shading::mirror)) {
            continue;
        }
        if (draw_pass.view != nullptr) {
            VkPipeline pipeline = pipeline_for(draw_pass, item.shading, item.texture.has_value());
            if (std::exchange(bound_pipeline, pipeline) != pipeline) {
                vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
            }
        }
        if (item.shading == Shading::model) {
            const gpu::Bindings& textured = library_.bindings(item.texture);
            if (std::exchange(bound, &textured) != &textured) {
                textured.bind(commands);
            }
        }
        VkBuffer vertices = item.first_joint ? skinner_.posed() : library_.meshes().vertices;
        if (std::exchange(bound_vertices, vertices) != vertices) {
            gpu::bind_vertices(commands, vertices);
        }
        batches_.draw(commands, batch);
    }
}

} // namespace marionette::render
