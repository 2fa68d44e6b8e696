#pragma once

#include "engine/simulator/spaces.hpp"
#include "engine/simulator/swapchain.hpp"

namespace marionette::simulator {

/// A quad, or one view of a projection.
struct Layer {
    const Swapchain* swapchain = nullptr;
    XrSwapchainSubImage part{};
    XrCompositionLayerFlags flags = 0;
    std::array<bool, 2> seen_by{}; ///< Each eye.
    const Space* space = nullptr;
    Rigid pose;                              ///< In that space.
    std::variant<XrFovf, XrExtent2Df> shape; ///< A view's angles, or a quad's size.
};

/// The frame's layers, from back to front. Refuses a frame that a compositor could not show.
[[nodiscard]] std::vector<Layer> checked_layers(const Instance& instance, const XrFrameEndInfo& frame);

} // namespace marionette::simulator
