#include "engine/simulator/layers.hpp"

#include <fmt/format.h>

#include <cfloat>

namespace marionette::simulator {
namespace {

bool fits(std::int64_t offset, std::int64_t extent, std::int64_t size) {
    return offset >= 0 && extent > 0 && offset + extent <= size;
}

const Swapchain& checked_image(const XrSwapchainSubImage& image, bool depth) {
    const auto& swapchain = find<Swapchain>(image.swapchain);
    const XrRect2Di& rectangle = image.imageRect;
    require(swapchain.released.has_value() && swapchain.images.hold_depth() == depth, XR_ERROR_LAYER_INVALID);
    require(image.imageArrayIndex < swapchain.info.arraySize && swapchain.info.faceCount == 1);
    require(fits(rectangle.offset.x, rectangle.extent.width, swapchain.info.width) &&
                fits(rectangle.offset.y, rectangle.extent.height, swapchain.info.height),
            XR_ERROR_SWAPCHAIN_RECT_INVALID);
    return swapchain;
}

void check_depth(const XrCompositionLayerDepthInfoKHR& depth) {
    checked_image(depth.subImage, true);
    require(depth.minDepth >= 0 && depth.minDepth <= depth.maxDepth && depth.maxDepth <= 1);
    require(depth.nearZ >= 0 && depth.farZ >= 0 && depth.nearZ != depth.farZ);
}

void add_projection(const Instance& instance, const XrCompositionLayerProjection& layer, std::vector<Layer>& layers) {
    require(layer.viewCount == view_count);
    std::size_t eye = left;
    for (const XrCompositionLayerProjectionView& view : checked_array(layer.views, layer.viewCount)) {
        require(view.type == XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW);
        layers.push_back({&checked_image(view.subImage, false),
                          view.subImage,
                          layer.layerFlags,
                          {eye == left, eye == right},
                          &find<Space>(layer.space),
                          checked_pose(view.pose),
                          view.fov});
        const auto* depth =
            find_in_chain<const XrCompositionLayerDepthInfoKHR>(view.next, XR_TYPE_COMPOSITION_LAYER_DEPTH_INFO_KHR);
        if (depth != nullptr && instance.has_extension(depth_extension)) {
            check_depth(*depth);
            if (!std::exchange(instance.world->has_seen_depth, true)) {
                instance.world->note("depth", fmt::format(R"("near": {}, "far": {})", std::min(depth->nearZ, FLT_MAX),
                                                          std::min(depth->farZ, FLT_MAX)));
            }
        }
        ++eye;
    }
}

Layer checked_quad(const XrCompositionLayerQuad& layer) {
    require(layer.eyeVisibility <= XR_EYE_VISIBILITY_RIGHT);
    return {&checked_image(layer.subImage, false),
            layer.subImage,
            layer.layerFlags,
            {layer.eyeVisibility != XR_EYE_VISIBILITY_RIGHT, layer.eyeVisibility != XR_EYE_VISIBILITY_LEFT},
            &find<Space>(layer.space),
            checked_pose(layer.pose),
            layer.size};
}

} // namespace

std::vector<Layer> checked_layers(const Instance& instance, const XrFrameEndInfo& frame) {
    const XrEnvironmentBlendMode mode = frame.environmentBlendMode;
    require(mode >= XR_ENVIRONMENT_BLEND_MODE_OPAQUE && mode <= XR_ENVIRONMENT_BLEND_MODE_ALPHA_BLEND);
    require(mode == XR_ENVIRONMENT_BLEND_MODE_OPAQUE, XR_ERROR_ENVIRONMENT_BLEND_MODE_UNSUPPORTED);
    require(frame.layerCount <= max_layer_count, XR_ERROR_LAYER_LIMIT_EXCEEDED);
    require(frame.layerCount == 0 || frame.layers != nullptr, XR_ERROR_LAYER_INVALID);
    std::vector<Layer> layers;
    for (const XrCompositionLayerBaseHeader* layer : std::span(frame.layers, frame.layerCount)) {
        const XrStructureType type = layer == nullptr ? XR_TYPE_UNKNOWN : layer->type;
        if (type == XR_TYPE_COMPOSITION_LAYER_PROJECTION) {
            add_projection(instance, *reinterpret_cast<const XrCompositionLayerProjection*>(layer), layers);
        } else if (type == XR_TYPE_COMPOSITION_LAYER_QUAD) {
            layers.push_back(checked_quad(*reinterpret_cast<const XrCompositionLayerQuad*>(layer)));
        } else {
            throw CallError{XR_ERROR_LAYER_INVALID};
        }
    }
    return layers;
}

} // namespace marionette::simulator
