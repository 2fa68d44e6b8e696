#pragma once

#include "engine/gpu/bindings.hpp"
#include "engine/gpu/render_pass.hpp"

#include <span>

namespace marionette::gpu {

using Spirv = std::span<const std::uint32_t>;

/// Which side of a triangle is drawn, where the pass has depth.
enum class Sides : std::uint8_t { front, back, both };

/// A pipeline of triangles. It tests depth if its pass has any.
struct PipelineSpec {
    Spirv vertex_shader;
    Spirv fragment_shader; ///< Empty to write only depth. A pass with no colour gets a shadow map's bias.
    std::span<const std::uint32_t> constants; ///< Specialisation constants, by id.
    std::uint32_t vertex_stride = 0;
    std::uint32_t instance_stride = 0; ///< Of binding 1, if there is one.
    std::uint32_t detail_stride = 0;   ///< Of binding 2, a second stream of vertices, if there is one.
    std::span<const VkVertexInputAttributeDescription> attributes;
    bool blend = false; ///< With premultiplied alpha.
    Sides sides = Sides::front;
    bool clockwise = false; ///< The front's winding, as in a mirror.
    bool writes_depth = true;
    bool always_passes = false; ///< The depth test.
};

[[nodiscard]] Owned<VkPipeline> make_pipeline(const Gpu& gpu, const RenderPass& pass, const Bindings& bindings,
                                              const PipelineSpec& spec);

[[nodiscard]] Owned<VkPipeline> make_compute_pipeline(const Gpu& gpu, const Bindings& bindings, Spirv shader,
                                                      std::span<const std::uint32_t> constants);

} // namespace marionette::gpu
