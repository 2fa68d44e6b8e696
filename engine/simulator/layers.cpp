#include "engine/simulator/layers.hpp"

#include "engine/simulator/spaces.hpp"
#include "engine/simulator/swapchain.hpp"

namespace marionette::simulator {
namespace {

bool fits(std::int64_t offset, std::int64_t extent, std::int64_t size) {
    return offset >= 0 && extent > 0 && offset + extent <= size;
}

void check_image(const XrSwapchainSubImage& image) {
    const auto& swapchain = find<Swapchain>(image.swapchain);
    const XrRect2Di& rectangle = image.imageRect;
    require(swapchain.released.has_value(), XR_ERROR_LAYER_INVALID);
    require(image.imageArrayIndex < swapchain.info.arraySize && swapchain.info.faceCount == 1);
    require(fits(rectangle.offset.x, rectangle.extent.width, swapchain.info.width) &&
                fits(rectangle.offset.y, rectangle.extent.height, swapchain.info.height),
            XR_ERROR_SWAPCHAIN_RECT_INVALID);
}

void check_projection(const XrCompositionLayerProjection& layer) {
    require(layer.viewCount == view_count);
    for (const XrCompositionLayerProjectionView& view : checked_array(layer.views, layer.viewCount)) {
        require(view.type == XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW);
        checked_pose(view.pose);
        check_image(view.subImage);
    }
}

void check_quad(const XrCompositionLayerQuad& layer) {
    require(layer.eyeVisibility <= XR_EYE_VISIBILITY_RIGHT);
    checked_pose(layer.pose);
    check_image(layer.subImage);
}

} // namespace

void check_layers(const XrFrameEndInfo& frame) {
    const XrEnvironmentBlendMode mode = frame.environmentBlendMode;
    require(mode >= XR_ENVIRONMENT_BLEND_MODE_OPAQUE && mode <= XR_ENVIRONMENT_BLEND_MODE_ALPHA_BLEND);
    require(mode == XR_ENVIRONMENT_BLEND_MODE_OPAQUE, XR_ERROR_ENVIRONMENT_BLEND_MODE_UNSUPPORTED);
    require(frame.layerCount <= max_layer_count, XR_ERROR_LAYER_LIMIT_EXCEEDED);
    require(frame.layerCount == 0 || frame.layers != nullptr, XR_ERROR_LAYER_INVALID);
    for (const XrCompositionLayerBaseHeader* layer : std::span(frame.layers, frame.layerCount)) {
        const XrStructureType type = layer == nullptr ? XR_TYPE_UNKNOWN : layer->type;
        if (type == XR_TYPE_COMPOSITION_LAYER_PROJECTION) {
            check_projection(*reinterpret_cast<const XrCompositionLayerProjection*>(layer));
        } else if (type == XR_TYPE_COMPOSITION_LAYER_QUAD) {
            check_quad(*reinterpret_cast<const XrCompositionLayerQuad*>(layer));
        } else {
            throw Refusal{XR_ERROR_LAYER_INVALID};
        }
        find<Space>(layer->space);
    }
}

} // namespace marionette::simulator
