#pragma once

#include "engine/simulator/layer_shapes.hpp"
#include "engine/simulator/spaces.hpp"
#include "engine/simulator/swapchain.hpp"

namespace marionette::simulator {

/// A layer with one image: each view of a projection is one of its own.
struct Layer {
    const Swapchain* swapchain = nullptr;
    XrSwapchainSubImage part{};
    XrCompositionLayerFlags flags = 0;
    std::array<bool, 2> seen_by{}; ///< Each eye.
    const Space* space = nullptr;
    Rigid pose; ///< In that space.
    LayerShape shape;
    glm::vec4 colour_scale{1};
    glm::vec4 colour_bias{0};
};

/// What the program gave to xrEndFrame.
struct EndedFrame {
    std::vector<Layer> layers;     ///< From back to front.
    std::uint32_t layer_count = 0; ///< As the program counts them: a projection is one.
    bool trails = false; ///< It was kept from before the latest frame, and has a picture in place of its layers.
    std::optional<protocol::ShownFrame> picture; ///< Nothing if there was no layer, or none that could be read.
};

[[nodiscard]] FieldOfView tangents_of(const XrFovf& fov);

/// Refuses a frame that a compositor could not show.
[[nodiscard]] EndedFrame checked_frame(const Instance& instance, const XrFrameEndInfo& frame);

} // namespace marionette::simulator
