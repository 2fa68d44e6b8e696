#include "engine/render/environment_maps.hpp"

#include "engine/draw/picture.hpp"
#include "engine/render/texture_store.hpp"

#include <glm/gtc/packing.hpp>
#include <glm/packing.hpp>

namespace marionette::render {
namespace {

constexpr std::uint32_t cube_faces = 6;

gpu::Image upload_specular_albedos(const gpu::Gpu& gpu) {
    constexpr int side = 32;
    const auto centre = [](int texel) { return (static_cast<float>(texel) + 0.5F) / side; };
    std::vector<std::uint32_t> texels(std::size_t{side} * side);
    for (int texel = 0; texel < side * side; ++texel) {
        texels[texel] = glm::packHalf2x16(specular_albedo(centre(texel % side), centre(texel / side)));
    }
    return upload_image(gpu, {reinterpret_cast<const std::uint8_t*>(texels.data()), byte_count({side, side})},
                        {side, side}, VK_FORMAT_R16G16_SFLOAT, 1);
}

} // namespace

EnvironmentMaps::EnvironmentMaps(const gpu::Gpu& gpu)
    : gpu_(gpu), reflections_(gpu, {.size = {Lighting::cube_side, Lighting::cube_side},
                                    .format = VK_FORMAT_R16G16B16A16_SFLOAT,
                                    .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                    .layers = cube_faces,
                                    .levels = Lighting::cube_levels,
                                    .flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT}),
      specular_albedos_(upload_specular_albedos(gpu)), sampler_(gpu::make_sampler(gpu)) {}

void EnvironmentMaps::use(const Lighting& lighting, FrameUniforms& frame) {
    if (std::exchange(uploaded_, &lighting) == &lighting) {
        return;
    }
    upload(lighting);
    frame.sunlight = {lighting.sunlight, 0};
    for (std::size_t term = 0; term < frame.irradiance.size(); ++term) {
        frame.irradiance[term] = {lighting.irradiance[term], 0};
    }
    const glm::vec3 up = ambient_light(lighting, {0, 1, 0});
    frame.ambient_up = {up, 0};
    frame.ambient_even = {(up + ambient_light(lighting, {0, -1, 0})) / 2.0F, 0};
}

void EnvironmentMaps::add_to(const gpu::Bindings& bindings) const {
    bindings.set(binding::reflections, reflections_.view(), sampler_);
    bindings.set(binding::specular_albedos, specular_albedos_.view(), sampler_);
}

void EnvironmentMaps::upload(const Lighting& lighting) const {
    constexpr std::size_t texels = 2 * std::size_t{cube_faces} * Lighting::cube_side * Lighting::cube_side;
    const gpu::Buffer staging(gpu_, texels * sizeof(std::uint64_t), VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                              gpu::Placement::upload);
    std::array<VkBufferImageCopy, Lighting::cube_levels> copies{};
    std::size_t written = 0;
    for (std::uint32_t level = 0; level < copies.size(); ++level) {
        const CubeMap& cube = lighting.reflections[level];
        copies[level] = {.bufferOffset = written * sizeof(std::uint64_t),
                         .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, cube_faces},
                         .imageExtent = gpu::to_vulkan_3d({cube.side, cube.side})};
        for (const glm::vec3& texel : cube.texels) {
            staging.mapped<std::uint64_t>()[written++] = glm::packHalf4x16({texel, 1});
        }
    }
    const auto record = [&](VkCommandBuffer commands) {
        gpu::barrier(commands, reflections_, gpu::use::discarded, gpu::use::copy_target);
        vkCmdCopyBufferToImage(commands, staging, reflections_, gpu::use::copy_target.layout, gpu::count_of(copies),
                               copies.data());
        gpu::barrier(commands, reflections_, gpu::use::copy_target, gpu::use::sampled);
    };
    gpu::run_once(gpu_, std::cref(record));
}

} // namespace marionette::render
