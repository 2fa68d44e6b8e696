#include "engine/simulator/headset.hpp"

#include "engine/simulator/instance.hpp"

#include <cmath>

namespace marionette::simulator {
namespace {

constexpr XrSystemId headset_id = 1;

const Headset& find_headset(XrInstance instance, XrSystemId system) {
    const Headset& headset = find<Instance>(instance).settings.headset;
    check_system(system);
    return headset;
}

XrResult xrGetSystem(XrInstance instance, const XrSystemGetInfo* info, XrSystemId* system) {
    find<Instance>(instance);
    const XrFormFactor form = checked(info, XR_TYPE_SYSTEM_GET_INFO).formFactor;
    require(form == XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY, XR_ERROR_FORM_FACTOR_UNSUPPORTED);
    checked(system) = headset_id;
    return XR_SUCCESS;
}

XrResult xrGetSystemProperties(XrInstance instance, XrSystemId system, XrSystemProperties* output) {
    find_headset(instance, system);
    XrSystemProperties& properties = checked(output, XR_TYPE_SYSTEM_PROPERTIES);
    properties.systemId = system;
    properties.vendorId = 0;
    fill_field(properties.systemName, "Simulated headset");
    properties.graphicsProperties = {max_image_size, max_image_size, max_layer_count};
    properties.trackingProperties = {.orientationTracking = XR_TRUE, .positionTracking = XR_TRUE};
    return XR_SUCCESS;
}

XrResult xrEnumerateViewConfigurations(XrInstance instance, XrSystemId system, std::uint32_t capacity,
                                       std::uint32_t* count, XrViewConfigurationType* types) {
    find_headset(instance, system);
    return write_array({XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO}, capacity, count, types);
}

XrResult xrGetViewConfigurationProperties(XrInstance instance, XrSystemId system, XrViewConfigurationType type,
                                          XrViewConfigurationProperties* output) {
    find_headset(instance, system);
    check_view_configuration(type);
    XrViewConfigurationProperties& properties = checked(output, XR_TYPE_VIEW_CONFIGURATION_PROPERTIES);
    properties.viewConfigurationType = type;
    properties.fovMutable = XR_TRUE;
    return XR_SUCCESS;
}

XrResult xrEnumerateViewConfigurationViews(XrInstance instance, XrSystemId system, XrViewConfigurationType type,
                                           std::uint32_t capacity, std::uint32_t* count,
                                           XrViewConfigurationView* views) {
    const Headset& headset = find_headset(instance, system);
    check_view_configuration(type);
    for (XrViewConfigurationView& view : output_array(view_count, capacity, count, views)) {
        require(view.type == XR_TYPE_VIEW_CONFIGURATION_VIEW);
        view.recommendedImageRectWidth = headset.eye_width;
        view.recommendedImageRectHeight = headset.eye_height;
        view.maxImageRectWidth = view.maxImageRectHeight = max_image_size;
        view.recommendedSwapchainSampleCount = view.maxSwapchainSampleCount = 1;
    }
    return XR_SUCCESS;
}

XrResult xrEnumerateEnvironmentBlendModes(XrInstance instance, XrSystemId system, XrViewConfigurationType type,
                                          std::uint32_t capacity, std::uint32_t* count, XrEnvironmentBlendMode* modes) {
    find_headset(instance, system);
    check_view_configuration(type);
    return write_array({XR_ENVIRONMENT_BLEND_MODE_OPAQUE}, capacity, count, modes);
}

} // namespace

Rigid Headset::head_from_eye(std::size_t side) const {
    return {.position = {(side == left ? -0.5 : 0.5) * eye_distance, 0, 0}};
}

XrFovf Headset::field_of_view(std::size_t side) const {
    constexpr double tangent_up = 0.72;
    constexpr double tangent_down = 0.98;
    constexpr double outward_share = 0.54;
    const double span = (tangent_up + tangent_down) * eye_width / eye_height;
    const double left_share = side == left ? outward_share : 1 - outward_share;
    const auto angle = [](double tangent) { return static_cast<float>(std::atan(tangent)); };
    return {angle(-span * left_share), angle(span * (1 - left_share)), angle(tangent_up), angle(-tangent_down)};
}

void check_system(XrSystemId system) {
    require(system == headset_id, XR_ERROR_SYSTEM_INVALID);
}

void check_view_configuration(XrViewConfigurationType type) {
    require(type == XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, XR_ERROR_VIEW_CONFIGURATION_TYPE_UNSUPPORTED);
}

Commands headset_commands() {
    return {SIMULATOR_COMMAND(xrGetSystem),
            SIMULATOR_COMMAND(xrGetSystemProperties),
            SIMULATOR_COMMAND(xrEnumerateViewConfigurations),
            SIMULATOR_COMMAND(xrGetViewConfigurationProperties),
            SIMULATOR_COMMAND(xrEnumerateViewConfigurationViews),
            SIMULATOR_COMMAND(xrEnumerateEnvironmentBlendModes)};
}

} // namespace marionette::simulator
