#include "engine/simulator/layers.hpp"

#include "engine/simulator/enum_names.hpp"

#include <fmt/format.h>

#include <cfloat>
#include <cmath>

namespace marionette::simulator {
namespace {

bool fits(std::int64_t offset, std::int64_t extent, std::int64_t size) {
    return offset >= 0 && extent > 0 && offset + extent <= size;
}

const Swapchain& checked_image(const XrSwapchainSubImage& image, bool depth, std::uint32_t faces = 1) {
    const auto& swapchain = find<Swapchain>(image.swapchain);
    const XrRect2Di& rectangle = image.imageRect;
    require(swapchain.released.has_value() && swapchain.images->hold_depth() == depth, XR_ERROR_LAYER_INVALID);
    require(image.imageArrayIndex < swapchain.info.arraySize && swapchain.info.faceCount == faces);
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
                          ViewShape{tangents_of(view.fov)}});
        const auto* depth =
            find_in_chain<const XrCompositionLayerDepthInfoKHR>(view.next, XR_TYPE_COMPOSITION_LAYER_DEPTH_INFO_KHR);
        if (depth != nullptr && instance.has_extension(XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME)) {
            check_depth(*depth);
            if (!std::exchange(instance.world->has_seen_depth, true)) {
                instance.world->note("depth", fmt::format(R"("near": {}, "far": {})", std::min(depth->nearZ, FLT_MAX),
                                                          std::min(depth->farZ, FLT_MAX)));
            }
        }
        ++eye;
    }
}

/// For any layer that is an object in the world.
template <typename Given>
Layer placed(const Given& layer, const XrSwapchainSubImage& image, const XrPosef& pose, const LayerShape& shape) {
    require(layer.eyeVisibility <= XR_EYE_VISIBILITY_RIGHT);
    return {&checked_image(image, false, std::holds_alternative<CubeShape>(shape) ? cube_faces : 1),
            image,
            layer.layerFlags,
            {layer.eyeVisibility != XR_EYE_VISIBILITY_RIGHT, layer.eyeVisibility != XR_EYE_VISIBILITY_LEFT},
            &find<Space>(layer.space),
            checked_pose(pose),
            shape};
}

double checked_radius(float radius) {
    require(radius >= 0);
    return radius;
}

Layer checked_layer(const XrCompositionLayerQuad& layer) {
    return placed(layer, layer.subImage, layer.pose, QuadShape{{layer.size.width, layer.size.height}});
}

Layer checked_layer(const XrCompositionLayerCylinderKHR& layer) {
    return placed(layer, layer.subImage, layer.pose,
                  CylinderShape{checked_radius(layer.radius), layer.centralAngle, layer.aspectRatio});
}

Layer checked_layer(const XrCompositionLayerEquirectKHR& layer) {
    return placed(
        layer, layer.subImage, layer.pose,
        SphereShape{checked_radius(layer.radius), {layer.scale.x, layer.scale.y}, {layer.bias.x, layer.bias.y}});
}

Layer checked_layer(const XrCompositionLayerEquirect2KHR& layer) {
    return placed(layer, layer.subImage, layer.pose,
                  SphereShape::spanning(checked_radius(layer.radius), layer.centralHorizontalAngle,
                                        layer.upperVerticalAngle, layer.lowerVerticalAngle));
}

Layer checked_layer(const XrCompositionLayerCubeKHR& layer) {
    const auto side = static_cast<std::int32_t>(find<Swapchain>(layer.swapchain).info.width);
    return placed(layer, {layer.swapchain, {{0, 0}, {side, side}}, layer.imageArrayIndex}, {layer.orientation, {}},
                  CubeShape{});
}

template <typename Given>
Layer checked_as(const Instance& instance, const XrCompositionLayerBaseHeader& header, const Needs& needs) {
    if (!instance.meets(needs)) {
        refuse(XR_ERROR_LAYER_INVALID, name_of(header.type) + unmet(needs));
    }
    return checked_layer(reinterpret_cast<const Given&>(header));
}

Layer checked_object(const Instance& instance, const XrCompositionLayerBaseHeader& header) {
    switch (header.type) {
    case XR_TYPE_COMPOSITION_LAYER_QUAD:
        return checked_as<XrCompositionLayerQuad>(instance, header, {});
    case XR_TYPE_COMPOSITION_LAYER_CYLINDER_KHR:
        return checked_as<XrCompositionLayerCylinderKHR>(instance, header,
                                                         {XR_KHR_COMPOSITION_LAYER_CYLINDER_EXTENSION_NAME});
    case XR_TYPE_COMPOSITION_LAYER_EQUIRECT_KHR:
        return checked_as<XrCompositionLayerEquirectKHR>(instance, header,
                                                         {XR_KHR_COMPOSITION_LAYER_EQUIRECT_EXTENSION_NAME});
    case XR_TYPE_COMPOSITION_LAYER_EQUIRECT2_KHR:
        return checked_as<XrCompositionLayerEquirect2KHR>(instance, header,
                                                          {XR_KHR_COMPOSITION_LAYER_EQUIRECT2_EXTENSION_NAME});
    case XR_TYPE_COMPOSITION_LAYER_CUBE_KHR:
        return checked_as<XrCompositionLayerCubeKHR>(instance, header, {XR_KHR_COMPOSITION_LAYER_CUBE_EXTENSION_NAME});
    default:
        refuse(XR_ERROR_LAYER_INVALID, "a layer of " + name_of(header.type));
    }
}

void apply_tint(const Instance& instance, const void* chain, std::span<Layer> layers) {
    const auto* tint =
        find_in_chain<const XrCompositionLayerColorScaleBiasKHR>(chain, XR_TYPE_COMPOSITION_LAYER_COLOR_SCALE_BIAS_KHR);
    if (tint == nullptr || !instance.has_extension(XR_KHR_COMPOSITION_LAYER_COLOR_SCALE_BIAS_EXTENSION_NAME)) {
        return;
    }
    const auto vector_of = [](const XrColor4f& colour) { return glm::vec4(colour.r, colour.g, colour.b, colour.a); };
    for (Layer& layer : layers) {
        layer.colour_scale = vector_of(tint->colorScale);
        layer.colour_bias = vector_of(tint->colorBias);
    }
}

} // namespace

FieldOfView tangents_of(const XrFovf& fov) {
    return {std::tan(fov.angleLeft), std::tan(fov.angleRight), std::tan(fov.angleUp), std::tan(fov.angleDown)};
}

EndedFrame checked_frame(const Instance& instance, const XrFrameEndInfo& frame) {
    const XrEnvironmentBlendMode mode = frame.environmentBlendMode;
    require(mode >= XR_ENVIRONMENT_BLEND_MODE_OPAQUE && mode <= XR_ENVIRONMENT_BLEND_MODE_ALPHA_BLEND);
    if (mode != XR_ENVIRONMENT_BLEND_MODE_OPAQUE) {
        refuse(XR_ERROR_ENVIRONMENT_BLEND_MODE_UNSUPPORTED, name_of(mode) + "; the display is opaque");
    }
    if (frame.layerCount > max_layer_count) {
        refuse(XR_ERROR_LAYER_LIMIT_EXCEEDED, fmt::format("more than {} layers", max_layer_count));
    }
    require(frame.layerCount == 0 || frame.layers != nullptr, XR_ERROR_LAYER_INVALID);
    std::vector<Layer> layers;
    for (const XrCompositionLayerBaseHeader* given : std::span(frame.layers, frame.layerCount)) {
        const XrCompositionLayerBaseHeader& header = checked(given, XR_ERROR_LAYER_INVALID);
        const std::size_t first = layers.size();
        if (header.type == XR_TYPE_COMPOSITION_LAYER_PROJECTION) {
            add_projection(instance, reinterpret_cast<const XrCompositionLayerProjection&>(header), layers);
        } else {
            layers.push_back(checked_object(instance, header));
        }
        apply_tint(instance, header.next, std::span(layers).subspan(first));
    }
    return {std::move(layers), frame.layerCount};
}

} // namespace marionette::simulator
